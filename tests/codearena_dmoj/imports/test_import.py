import json
import os

import pytest

from codearena_dmoj.arenas.local import LocalArena
from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.imports.verification import verify
from codearena_dmoj.models import StoredProblem
from codearena_dmoj.problems.curation import add_cases
from codearena_dmoj.problems.lookup import bundle_of, summary_of
from judge_executors.problem import Case, Checker, Provenance, Reference
from tests.arena import SUM, WRONG, apps_row, write_lines
from tests.codearena_dmoj.helpers import add_problem, add_result, board, evaluate


@pytest.fixture
def import_rows(run, tmp_path):
    def import_rows(rows, *options, status=0, form="apps"):
        ran = run(
            "import", form, write_lines(tmp_path / "rows.jsonl", rows), "--json", *options, status=status
        )
        return ran.stderr if status else json.loads(ran.stdout)

    return import_rows


def test_a_broken_line_leaves_nothing_half_imported(run, tmp_path):
    path = tmp_path / "rows.jsonl"
    path.write_text(json.dumps(apps_row(1)) + '\n{"problem_id": 2, "question": \n')
    assert f"{path}, line 2: " in run("import", "apps", path, status=2).stderr
    assert not StoredProblem.objects.exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "no such file"), ("", "empty"), ('{"task_id": 1, "solution": ""}', "line 1")],
)
def test_unusable_input_names_the_file_and_the_cause(run, tmp_path, content, cause):
    path = tmp_path / "rows.jsonl"
    if content is not None:
        path.write_text(content)
    message = run("import", "apps", path, status=2).stderr
    assert str(path) in message
    assert cause in message


def test_a_pipe_is_refused_with_the_cause(run, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert "not a pipe" in run("import", "apps", tmp_path / "pipe", status=2).stderr


def test_another_statement_under_an_existing_name_is_refused(import_rows):
    import_rows([apps_row(1)])
    other = [apps_row(2), apps_row(1, "Print the product.")]
    message = import_rows(other, status=2)
    assert "--dataset" in message
    assert "--update" in message
    assert StoredProblem.objects.count() == 1

    assert import_rows(other, "--dataset", "apps-test")["imported"] == 2
    report = import_rows(other, "--update")
    assert (report["imported"], report["updated"]) == (1, 1)


def test_one_id_twice_in_the_input(import_rows):
    assert "two different problems" in import_rows([apps_row(1), apps_row(1, "Other.")], status=2)
    report = import_rows([apps_row(1), apps_row(1)])
    assert (report["imported"], len(report["skipped"])) == (1, 1)


def test_verify_holds_out_a_problem_that_no_reference_passes(run, import_rows, tmp_path):
    rows = [
        apps_row(1, solutions=json.dumps([WRONG, SUM])),
        apps_row(2, solutions=json.dumps([WRONG])),
        apps_row(3),
    ]
    report = import_rows(rows, "--verify")
    assert (report["verified"], report["unverified"]) == (1, 1)
    assert report["suspect"] == [{"id": "2", "reason": "no reference solution passes its tests (1 WA)"}]

    evaluate(run, tmp_path, "m", [{"task_id": number, "solution": SUM} for number in (1, 2, 3)])
    assert import_rows(rows)["unchanged"] == 3
    assert board(run)["m"]["attempted"] == 2

    rows[1]["solutions"] = json.dumps([SUM])
    assert import_rows(rows, "--verify")["suspect"] == []
    assert board(run)["m"]["attempted"] == 3


def verified(problems, pool):
    bundles = {problem.code: bundle_of(problem) for problem in problems}
    return verify(LocalArena(), list(map(summary_of, problems)), lambda each: bundles[each.id], pool)


def test_verify_goes_on_past_a_fault_and_fails_only_if_nothing_could_be_judged(empty_home, pool, capsys):
    references = (Reference("python", SUM),)
    broken = add_problem(1, references=references, checker=Checker("own", source="raise KeyError"))
    found = verified([broken, add_problem(2, references=references)], pool)
    assert (found.verified, found.suspect, found.unverified) == (1, [], 1)
    assert "The judge failed while it verified apps/1" in capsys.readouterr().err
    with pytest.raises(BadSetUp, match="apps/1"):
        verified([broken], pool)


def test_importing_again_finishes_the_judging_of_an_import_that_was_stopped(run, import_rows):
    import_rows([apps_row(1)])
    add_result("m", StoredProblem.objects.get(), None, source=WRONG)
    assert import_rows([apps_row(1)])["unchanged"] == 1
    assert board(run)["m"]["attempted"] == 1


def test_a_plus_version_takes_its_answers_from_the_reference_once(run, import_rows, tmp_path):
    row = {
        "task_id": "HumanEval/0",
        "prompt": "def double(x):\n",
        "entry_point": "double",
        "canonical_solution": "    return 2 * x\n",
        "contract": "    assert x >= 0\n",
        "test": "def check(candidate):\n    assert candidate(1) == 2\n",
        "base_input": [[1]],
        "plus_input": [[-1], [21]],
        "atol": 0,
    }
    assert import_rows([row], form="humaneval")["imported"] == 1
    assert import_rows([row], form="humaneval")["unchanged"] == 1
    samples = [{"task_id": "HumanEval/0", "completion": f"    return {body}\n"} for body in ("x + x", "2")]
    lines = evaluate(run, tmp_path, "m", samples)
    assert [(line["verdict"], line["passed"], line["total"]) for line in lines] == [
        ("AC", 3, 3),
        ("WA", 1, 3),
    ]


def test_codes_fit_a_site_and_never_collide(empty_home):
    names = [
        ("apps", 12),
        ("apps1", 2),
        ("humaneval", "HumanEval/3"),
        ("leetcode", "a" * 40),
        ("\u6570", "\u636e"),
    ]
    codes = [add_problem(task_id, dataset).code for dataset, task_id in names]
    assert (codes[0], codes[2]) == ("apps12", "humaneval3")
    assert len(set(codes)) == len(names)
    assert all(code.isascii() and code.isalnum() and len(code) <= 20 for code in codes)


def test_a_data_set_name_in_another_encoding_is_only_unknown(run, tmp_path):
    samples = write_lines(tmp_path / "samples.jsonl", [{"task_id": 1, "solution": SUM}])
    ran = run("evaluate", samples, "--model", "m", "--dataset", "caf\udce9", status=2)
    assert "There is no data set" in ran.stderr


def test_added_cases_outlast_an_import_that_leaves_the_sources_own_alone(run, import_rows, tmp_path):
    import_rows([apps_row(1)])
    add_cases(
        "apps1", [Case("0 0\n", "0\n"), Case("1 1\n", "2\n", provenance=Provenance("offline", "", "", 0))]
    )
    assert import_rows([apps_row(1, difficulty="hard")])["updated"] == 1
    assert StoredProblem.objects.get().case_count == 4

    corrected = write_lines(tmp_path / "corrected.jsonl", [apps_row(1, cases=[("2 2\n", "4\n")])])
    assert "1 generated cases are dropped" in run("import", "apps", corrected).stderr
    assert StoredProblem.objects.get().case_count == 1


def test_a_case_that_the_source_has_dropped_goes(import_rows):
    import_rows([apps_row(1)])
    import_rows([apps_row(1, cases=[("1 2\n", "3\n")])])
    assert StoredProblem.objects.get().case_count == 1


def test_a_dry_run_stores_nothing_and_verify_checks_what_is_stored(run, tmp_path):
    rows = [apps_row(number, solutions=json.dumps([code])) for number, code in enumerate([SUM, WRONG], 1)]
    importing = "import", "apps", write_lines(tmp_path / "rows.jsonl", rows)
    assert "would report:\nImported 2," in run(*importing, "--dry-run").stdout
    assert not StoredProblem.objects.exists()
    run(*importing)
    assert json.loads(run("verify", "--json").stdout)["verified"] == 1
    assert [each.task_id for each in StoredProblem.objects.exclude(held_out="")] == ["2"]
