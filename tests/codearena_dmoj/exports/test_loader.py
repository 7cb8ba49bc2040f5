import codecs
import datetime
import json
import shutil
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.test import override_settings
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from codearena_dmoj.accounts import add_account, change_account
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ranking import bounded_ranking, ranking
from codearena_dmoj.board.refresh import refresh
from codearena_dmoj.exports import records
from codearena_dmoj.hosts.standalone.home import HOME
from codearena_dmoj.models import Account, Run, StoredProblem, Submission, Transcript
from codearena_dmoj.problems.lookup import bundle_of
from codearena_dmoj.submissions.queue import judge_until_done
from judge_executors.problem import Case
from tests.arena import SUM
from tests.codearena_dmoj.exports.helpers import (
    FAR_OFF,
    POINTS,
    edit_manifest,
    edit_row,
    empty_arena,
    fill_arena,
    reseal,
    rows_of,
)
from tests.codearena_dmoj.helpers import add_problem, add_result, board, evaluate

FIXTURES = Path(__file__).parents[2] / "fixtures" / "format-1"


def points(run):
    return {name: row["points"] for name, row in board(run).items()}


@pytest.fixture
def export(empty_home, tmp_path):
    """Of `fill_arena`, beside an empty arena."""
    return Path(shutil.copytree(FIXTURES / "jsonl", tmp_path / "export"))


@pytest.mark.parametrize("file_type", ["parquet", "jsonl"])
def test_exports_of_the_first_release_load(run, file_type):
    ran = run("import", "export", FIXTURES / file_type, "--json")
    report = json.loads(ran.stdout)
    assert (report["imported"], report["held_out"]) == (3, [])
    assert "take no new submissions: 1." in ran.stderr
    assert points(run) == POINTS
    assert Transcript.objects.get(reasoning="Easy.").submission.run.settings == {"temperature": 0.7}
    assert not Submission.objects.filter(run=None, account__is_human=False).exists()


def test_bundles_of_the_first_release_load(run):
    run("import", "bundle", FIXTURES / "bundles")
    plain, twice = (bundle_of(problem) for problem in StoredProblem.objects.order_by("task_id"))
    assert plain.cases == (Case("1 2\n", "3\n", ("3.0\n",)), Case("5 7\r\n", "12\n"))
    assert (twice.signature.function.name, twice.cases[0].provenance.seed) == ("twice", 7)


def test_its_report_has_the_keys_of_other_imports(run, export):
    reports = (
        run("import", *each, "--json") for each in [("export", export), ("bundle", FIXTURES / "bundles")]
    )
    assert len({tuple(json.loads(ran.stdout)) for ran in reports}) == 1


@pytest.mark.parametrize("file_type", ["parquet", "jsonl"])
def test_a_loaded_export_exports_the_same_rows(run, tmp_path, file_type):
    fill_arena()
    StoredProblem.objects.update(embargo_until=None)
    hashes = list(StoredProblem.objects.values_list("code", "tests_hash"))
    run("export", tmp_path / "first", "--format", file_type)
    empty_arena()
    assert "not the one" not in run("import", "export", tmp_path / "first").stderr
    run("export", tmp_path / "second", "--format", file_type)
    assert list(StoredProblem.objects.values_list("code", "tests_hash")) == hashes
    for table in ("problems", "tests", "accounts", "jobs", "ranking"):
        assert rows_of(tmp_path / "second", table) == rows_of(tmp_path / "first", table)


def test_loading_adds_only_what_is_new_even_at_home(run, tmp_path):
    fill_arena()
    run("export", tmp_path / "old")
    assert "Added 0 jobs" in run("import", "export", tmp_path / "old").stderr
    later = add_result("org/model", StoredProblem.objects.first())
    Run.objects.get().submissions.add(later)
    run("export", tmp_path / "new")
    empty_arena()
    for name, imported, jobs in [("old", 3, 6), ("old", 0, 6), ("new", 0, 7), ("new", 0, 7)]:
        report = json.loads(run("import", "export", tmp_path / name, "--json").stdout)
        assert (report["imported"], report["unchanged"]) == (imported, 3 - imported)
        assert (Submission.objects.count(), Run.objects.count()) == (jobs, 1)


def test_loaded_accounts_cannot_sign_in(run, export):
    run("import", "export", export)
    assert {(each.token_digest, each.user.has_usable_password()) for each in Account.objects.all()} == {
        ("", False)
    }


def test_a_new_model_joins_the_loaded_field(run, export, tmp_path):
    run("import", "export", export)
    samples = [{"task_id": 1, "solution": SUM}, {"task_id": 2, "solution": SUM}]
    opened, closed = evaluate(run, tmp_path, "newcomer", samples)
    assert (opened["verdict"], closed["verdict"]) == ("AC", None)
    assert "withheld its tests" in closed["cause"]


def test_the_api_shows_a_problem_that_came_without_tests(run, export, client):
    run("import", "export", export)
    token = json.loads(run("account", "add", "curator", "--role", "curator", "--json").stdout)["token"]

    def get(route):
        return client.get(f"/api/{route}", headers={"authorization": f"Bearer {token}"})

    assert [get(route).status_code for route in ("problem/apps2", "v2/problem/apps2")] == [200, 200]
    for part in ("case", "bundle"):
        assert "withheld" in get(f"problem/apps2/{part}").json()["error"]["message"]


def test_what_is_withheld_stays_so_and_keeps_its_result(run, export, tmp_path):
    run("import", "export", export)
    StoredProblem.objects.update(embargo_until=None)
    add_problem(2)  # tests for it, which would have its submissions judged again
    assert not Submission.objects.filter(verdict=None).exists()
    run("export", tmp_path / "again")
    job = rows_of(tmp_path / "again", "jobs")[-1]
    assert (job["verdict"], job["source"], job["withheld"]) == ("AC", None, records.PRIVATE_JOB)


def test_a_waiting_job_without_its_code_ends_as_a_fault_not_a_failure(run, export):
    edit_row(export, "jobs", 1, verdict=None, is_solved=None, source=None)
    reseal(export)
    assert "wait for a verdict" in run("import", "export", export).stderr
    judge_until_done(Submission.objects.all(), jobs=1)
    assert Submission.objects.order_by("id").first().verdict == "IE"


def test_other_scoring_settings_are_pointed_out(run, export):
    with override_settings(CODEARENA={"challenge": "shared"}):
        assert 'settings were {"challenge": "equation"' in run("import", "export", export).stderr


def test_a_ranking_that_does_not_follow_from_the_jobs_is_pointed_out(run, tmp_path):
    fill_arena()
    run("export", tmp_path / "out", "--format", "jsonl")
    edit_row(tmp_path / "out", "ranking", 2, points=99)
    reseal(tmp_path / "out")
    empty_arena()
    assert "is not the one that" in run("import", "export", tmp_path / "out").stderr
    assert points(run) == POINTS


def test_files_saved_on_windows_load(run, export):
    for path in export.iterdir():
        path.write_bytes(codecs.BOM_UTF8 + path.read_bytes().replace(b"\n", b"\r\n\r\n"))
    run("import", "export", export)
    assert points(run) == POINTS


def test_ids_and_names_are_no_paths(run, export):
    edit_row(export, "problems", 2, id="../../out", dataset="../..", task_id="../out")
    edit_row(export, "tests", 3, problem="../../out")
    for number in (4, 5):
        edit_row(export, "jobs", number, problem="../../out")
    reseal(export)
    run("import", "export", export)
    assert sorted(path.name for path in (HOME / "problems").iterdir()) == ["apps1", "out"]


def row(table, number, **values):
    return lambda folder: edit_row(folder, table, number, **values)


def manifest(**values):
    return lambda folder: edit_manifest(folder, lambda fields: fields.update(values))


def content(name, change):
    return lambda folder: (folder / name).write_bytes(change((folder / name).read_bytes()))


DAMAGES = [
    (shutil.rmtree, "there is no such file or folder"),
    (lambda folder: (folder / "export.json").unlink(), "this is not an export"),
    (lambda folder: (folder / "jobs.jsonl").unlink(), "jobs.jsonl: this file of the export is missing"),
    (manifest(format=2, tables=None), "export format 2 needs a newer CodeArena"),
    (manifest(file_type="../x"), "does not describe an export"),
    (manifest(tables={}), "lists no table"),
    (content("export.json", lambda _: b"[]"), "does not describe an export"),
    (content("jobs.jsonl", lambda lines: lines[:-20]), "jobs.jsonl, line 6: broken JSON"),
    (content("jobs.jsonl", lambda lines: lines.partition(b"\n")[2]), "5 rows, but was exported with 6"),
    (row("jobs", 3, cpu_ms=1), "jobs.jsonl: it was changed"),
    (row("tests", 1, output="4\n"), "tests.jsonl: it was changed"),
    (row("tests", 1, output="\ud800"), "line 1"),
    (row("tests", 4, problem="other"), "tests.jsonl, line 4: this test's problem is not in the export"),
    (row("jobs", 2, is_solved=True), 'line 2: "is_solved" contradicts'),
    (row("jobs", 2, verdict="OK"), '"verdict"'),
    (row("jobs", 2, cpu_ms=float("nan")), '"cpu_ms"'),
    (row("jobs", 2, passed=2**70), '"passed"'),
    (row("jobs", 2, created_at="0001-01-01T00:00:00+05:00"), "out of range"),
    (row("jobs", 2, metadata="[" * 100_000), "nested too deeply"),
    (row("jobs", 2, metadata="3"), "must hold a JSON object"),
    (row("jobs", 2, account="nobody"), 'the export has no account "nobody"'),
    (row("accounts", 1, role="curator"), '"role"'),
    (row("accounts", 1, name="\x1b[2J"), "accounts.jsonl, line 1: An account's name"),
    (row("problems", 3, id="apps1"), "is used twice"),
    (row("problems", 3, points=-1), "not negative"),
    (row("problems", 2, judging='{"checker": {"name": "../os"}}'), "problems.jsonl, line 2"),
    (row("problems", 2, judging='{"custom_judge": "x.py"}'), "'custom_judge'"),
]


@pytest.mark.parametrize(("damage", "message"), DAMAGES, ids=[message for _, message in DAMAGES])
def test_a_damaged_export_is_refused_and_leaves_nothing(run, export, damage, message):
    damage(export)
    assert message in run("import", "export", export, status=2).stderr
    assert not any(model.objects.exists() for model in (StoredProblem, Account, User, Submission, Run))
    assert list((HOME / "problems").iterdir()) == []


def test_a_broken_parquet_file_is_named(run, tmp_path):
    export = Path(shutil.copytree(FIXTURES / "parquet", tmp_path / "export"))
    content("jobs.parquet", lambda data: data[:-100])(export)
    assert "jobs.parquet: it cannot be read" in run("import", "export", export, status=2).stderr


@pytest.mark.parametrize(
    ("fill", "message"),
    [
        (lambda: add_problem(1), "has apps/1 with other tests"),
        (lambda: add_problem(2, statement="Print the product."), "has apps/2 with another statement"),
        (lambda: add_account("org/MODEL", is_human=True), '"org/MODEL" is a person'),
    ],
)
def test_results_are_not_mixed_with_anothers_of_the_same_name(run, export, fill, message):
    fill()
    before = sorted(HOME.glob("problems/*/*"))
    assert message in run("import", "export", export, status=2).stderr
    assert (sorted(HOME.glob("problems/*/*")), Submission.objects.count()) == (before, 0)


def test_an_empty_arena_makes_the_round_trip(run, tmp_path):
    run("export", tmp_path / "out")
    assert json.loads(run("import", "export", tmp_path / "out", "--json").stdout)["imported"] == 0


DAYS = [None, datetime.date(2023, 1, 1), datetime.date(2025, 1, 1)]
FILTERS = [
    *({}, {"language": "python"}, {"language": "cpp"}, {"dataset": "a"}, {"dataset": "b"}, {"tag": "dp"}),
    *({"difficulty": "hard"}, {"since": "2024-01-01"}, {"until": "2024-01-01", "language": "python"}),
]
TIMES = st.sampled_from([1.0, 10.1, 10.7, 1 / 3 + 50, 400.0])
PROBLEMS = st.fixed_dictionaries(
    {
        "dataset": st.sampled_from("ab"),
        "url": st.sampled_from(["", "https://leetcode.com/problems/made-up/"]),
        "points": st.sampled_from([5, 0.1, 30]),
        "tags": st.sampled_from([(), ("DP",)]),
        "difficulty": st.sampled_from(["", "Hard"]),
        "date": st.sampled_from(DAYS),
    }
)
STATES = st.sampled_from([{}, {}, {"held_out": "broken"}, {"embargo_until": FAR_OFF}, {"is_enrolled": True}])
RESULTS = st.fixed_dictionaries(
    {
        "model": st.sampled_from(["a", "b", "c", "person", "person", "unranked"]),
        "verdict": st.sampled_from(["AC", "AC", "AC", "AC", "WA", "NC", "IE", None]),
        "language": st.sampled_from(["python", "cpp"]),
        "cpu_ms": TIMES | st.none(),
        "wall_ms": TIMES,
        "time_method": st.sampled_from(["", "", "median"]),
        "not_counted": st.sampled_from([""] * 7 + ["voided"]),
        "is_hidden": st.sampled_from([False] * 7 + [True]),
        # Neither distinct nor in order.
        "created_at": st.sampled_from(
            [datetime.datetime(2025, 1, n, tzinfo=datetime.timezone.utc) for n in (1, 2)]
        ),
    }
)


def boards():
    refresh()
    return [ranking(Filters(**filters)) for filters in FILTERS]


@pytest.mark.slow
@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(
    problems=st.lists(st.tuples(PROBLEMS, STATES), min_size=2, max_size=4),
    results=st.lists(st.tuples(st.integers(0, 11), RESULTS), min_size=15, max_size=30),
    site_order=st.none() | st.permutations(range(30)),
    file_type=st.sampled_from(["parquet", "jsonl"]),
)
def test_every_board_survives_the_round_trip(
    run, tmp_path_factory, monkeypatch, problems, results, site_order, file_type
):
    monkeypatch.setattr(records, "JOBS_AT_ONCE", 7)
    monkeypatch.setattr("codearena_dmoj.exports.job_loader.JOBS_AT_ONCE", 4)
    empty_arena()
    add_account("person", is_human=True)
    change_account(add_account("unranked"), is_ranked=False)
    stored = [add_problem(number, **fields) for number, (fields, _) in enumerate(problems)]
    for problem, (_, state) in zip(stored, problems, strict=True):
        StoredProblem.objects.filter(pk=problem.pk).update(**state)
    for number, (choice, fields) in enumerate(results):
        add_result(problem=stored[choice % len(stored)], site_id=site_order and site_order[number], **fields)
    before, out = boards(), tmp_path_factory.mktemp("export")

    run("export", out, "--format", file_type)
    rated = zip(before[0], bounded_ranking(Filters()), strict=True)
    assert rows_of(out, "ranking") == [
        vars(row) | {"rating": own.rating, "rating_low": own.rating_low, "rating_high": own.rating_high}
        for row, own in rated
    ]
    empty_arena()
    for _ in range(2):
        run("import", "export", out)
        assert Submission.objects.count() == sum(not fields["is_hidden"] for _, fields in results)
    assert boards() == before
