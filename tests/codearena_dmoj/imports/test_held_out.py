"""A problem that can refuse a right answer is judged, but gives no points and no reward."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from codearena_dmoj.models import StoredProblem
from codearena_dmoj.problems.curation import change_problems
from codearena_dmoj.rewards import Reward, load_problems
from judge_executors.bundle import read_bundle, write_bundle
from judge_executors.cross_check import REFERENCES_DISAGREE
from judge_executors.problem import Case
from problem_importers.review import INTERACTIVE, SEVERAL_ANSWERS
from tests.arena import SUM, WRONG, Arena, apps_row, write_lines
from tests.codearena_dmoj.conftest import COMMAND
from tests.codearena_dmoj.helpers import board, evaluate
from tests.codearena_dmoj.hosts.test_old_home import FIXTURE

ANY_PAIR = "Print two numbers with this sum. If there are several pairs, print any."
PAIR_CASES = [("4\n", "1 3\n")]
ROWS = [apps_row(1), apps_row(2, ANY_PAIR, PAIR_CASES), apps_row(3, "This is an interactive problem.")]
SAMPLES = [{"task_id": 1, "solution": SUM}, {"task_id": 2, "solution": "print(2, 2)"}]


@pytest.fixture
def import_rows(run, tmp_path):
    def import_rows(rows, *options):
        path = write_lines(tmp_path / "rows.jsonl", rows)
        return json.loads(run("import", "apps", path, "--json", *options).stdout)

    return import_rows


def test_the_import_lists_them_each_time_and_they_give_no_points(run, import_rows, tmp_path):
    held_out = [{"id": "2", "reason": SEVERAL_ANSWERS}, {"id": "3", "reason": INTERACTIVE}]
    assert import_rows(ROWS)["held_out"] == import_rows(ROWS)["held_out"] == held_out
    lines = evaluate(run, tmp_path, "m", SAMPLES)
    assert [(each["verdict"], each.get("held_out")) for each in lines] == [
        ("AC", None),
        ("WA", SEVERAL_ANSWERS),
    ]
    assert (board(run)["m"]["solved"], board(run)["m"]["attempted"]) == (1, 1)


def test_evaluate_and_report_give_both_figures(run, import_rows, tmp_path):
    import_rows(ROWS)
    summary = run("evaluate", write_lines(tmp_path / "samples.jsonl", SAMPLES), "--model", "m").stdout
    assert "over the sound problems: 1 of 1 samples accepted (1 AC)\n  pass@1 100.0%" in summary
    assert "harness counts: 1 of 2 samples accepted (1 AC, 1 WA)\n  pass@1 50.0%" in summary
    report = json.loads(run("report", "--json").stdout)
    [over_all] = report["models"][0]["all_problems"]["pass_at_k"]
    assert (report["overall"]["pass_rate"], over_all["rate"], over_all["problems"]) == (1, 0.5, 2)
    assert "apps (all problems) python 2 50.0%" in " ".join(run("report").stdout.split())


@pytest.mark.parametrize(
    ("stored", "printed", "reason"),
    [
        ("1 3", ["1 3", "2 2"], REFERENCES_DISAGREE),
        ("2", ["2", "2", "2", "3", "5"], REFERENCES_DISAGREE),
        ("1 3", ["1 3", "1 3", "1 3", "2 2"], ""),
        ("2", ["2", "3"], ""),
        ("1 3", ["1 3", None, None], ""),
    ],
)
def test_references_that_print_other_answers_hold_it_out(import_rows, stored, printed, reason):
    sources = [f"print({each!r})" if each else "1 / 0" for each in printed]
    import_rows([apps_row(1, "Split it.", [("4", stored)], solutions=json.dumps(sources))])
    assert StoredProblem.objects.get().held_out == reason


@pytest.mark.parametrize(("stored", "printed"), [("YES", "yes"), ("0.33333", "0.3333333")])
def test_references_show_what_the_statement_leaves_unsaid(run, import_rows, tmp_path, stored, printed):
    sources = [f"print({each!r})" for each in (stored, printed)]
    assert not import_rows([apps_row(1, "Say.", [("4", stored)], solutions=json.dumps(sources))])["held_out"]
    lines = evaluate(run, tmp_path, "m", [{"task_id": 1, "solution": each} for each in (sources[1], WRONG)])
    assert [line["verdict"] for line in lines] == ["AC", "WA"]


def test_a_curators_word_outlasts_new_tests_and_travels_in_a_bundle(run, import_rows, tmp_path):
    import_rows(ROWS[:2])
    change_problems(StoredProblem.objects.filter(task_id="1"), held_out="unclear")
    change_problems(StoredProblem.objects.filter(task_id="2"), held_out="")
    changed = [apps_row(1, cases=[("1 1", "2")]), apps_row(2, ANY_PAIR, [("5", "1 4")], solutions='["0"]')]
    assert import_rows(changed, "--verify")["held_out"] == [{"id": "1", "reason": "unclear"}]

    run("export", tmp_path / "out", "--format", "bundle")
    assert list(load_problems("bundle", tmp_path / "out")) == ["2"]
    run("import", "bundle", tmp_path / "out", "--dataset", "moved")
    assert import_rows(changed, "--dataset", "moved")["held_out"] == [{"id": "1", "reason": "unclear"}]
    # It was about that statement.
    assert import_rows([apps_row(2, f"{ANY_PAIR} Now.", PAIR_CASES)], "--update")["held_out"]


def test_rewards_leave_them_out_and_say_so(tmp_path, caplog):
    disputed = apps_row(4, "Split it.", PAIR_CASES, solutions='["print(1, 3)", "print(3, 1)"]')
    problems = load_problems("apps", write_lines(tmp_path / "rows.jsonl", [*ROWS, disputed]))
    assert list(problems) == ["1"]
    assert "3 problems are held out" in caplog.text and REFERENCES_DISAGREE in caplog.text
    with pytest.raises(ValueError, match="held out"):
        Reward({"1": replace(problems["1"], held_out="unclear")})(completions=[SUM], task_id=["1"])


def test_a_sample_for_a_skipped_problem_gets_the_reason(run, import_rows, tmp_path):
    import_rows([apps_row(1), apps_row(2, cases=())])
    samples = write_lines(tmp_path / "samples.jsonl", [{"task_id": 2, "solution": SUM}])
    message = run("evaluate", samples, "--model", "m", status=2).stderr
    assert 'the import skipped "2": it has no tests' in message
    assert "none of its samples could be judged" in message


def test_a_remote_arena_lists_them_and_keeps_the_reasons_for_skips(arena, tmp_path):
    remote = "--url", arena.url, "--token", arena.new_account(role="curator")["token"]
    rows = write_lines(tmp_path / "rows.jsonl", [*ROWS[:2], apps_row(9, cases=())])
    assert [each["id"] for each in arena.json_lines("import", "apps", rows, *remote)[0]["held_out"]] == ["2"]
    samples = write_lines(tmp_path / "samples.jsonl", [SAMPLES[1], {"task_id": 9, "solution": SUM}])
    held_out, skipped = arena.json_lines("evaluate", samples, "--model", "m", *remote)
    assert held_out["held_out"] == SEVERAL_ANSWERS and "it has no tests" in skipped["cause"]


def old_home(tmp_path, statement, sql="", **fields):
    """The first release's home, as if its stdio problem had been imported with this statement."""
    home = shutil.copytree(FIXTURE / "home", tmp_path / "home")
    folder = home / "problems" / "apps1"
    write_bundle(replace(read_bundle(folder), statement=statement, **fields), folder)
    with closing(sqlite3.connect(home / "arena.sqlite3")) as database:
        database.executescript(sql)
    return Arena(COMMAND, "", "", tmp_path, {**os.environ, "CODEARENA_HOME": str(home)})


def stored(arena, query):
    with closing(sqlite3.connect(arena.scratch / "home" / "arena.sqlite3")) as database:
        return database.execute(query).fetchall()


RELEASED = """
CREATE TABLE django_admin_log (action_time, object_id, object_repr, action_flag, change_message,
    content_type_id, user_id);
INSERT INTO django_admin_log (action_time, object_id, object_repr, action_flag, change_message,
    content_type_id, user_id)
SELECT '2026-01-01', problem.id, '', 2, 'Ranked.', kind.id, (SELECT min(id) FROM auth_user)
FROM codearena_problem problem, django_content_type kind WHERE kind.model = 'problem';
"""
WARNED = "UPDATE codearena_problem SET warning = 'Several are right.' WHERE code = 'apps1';"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("statement", "sql", "reason"),
    [
        (ANY_PAIR, "", SEVERAL_ANSWERS),
        ("Add.", WARNED, "Several are right."),
        (ANY_PAIR, "UPDATE codearena_problem SET held_out = 'unclear' WHERE code = 'apps1';", "unclear"),
        (ANY_PAIR, WARNED + RELEASED, ""),
    ],
)
def test_an_upgrade_reviews_stored_problems_unless_a_curator_has_decided(tmp_path, statement, sql, reason):
    arena = old_home(tmp_path, statement, sql)
    assert bool(arena.json_lines("ranking", "--dataset", "apps")[0]) == (not reason)
    assert stored(arena, "SELECT held_out FROM codearena_problem WHERE code = 'apps1'") == [(reason,)]


@pytest.mark.slow
def test_an_upgrade_judges_wrong_answers_again_with_the_checker_that_the_statement_calls_for(tmp_path):
    of_problem = "problem_id = (SELECT id FROM codearena_problem WHERE code = 'apps1')"
    sql = f"UPDATE codearena_submission SET source = 'print(\"yes\")', verdict = 'WA' WHERE {of_problem};"
    arena = old_home(tmp_path, "You may print it in any case.", sql, cases=(Case("", "YES"),))
    arena.run("ranking")
    assert set(stored(arena, f"SELECT verdict FROM codearena_submission WHERE {of_problem}")) == {("AC",)}
