"""`list`, `show`, `rename` and `remove`."""

import json

import pytest

from codearena_dmoj.accounts import add_account
from codearena_dmoj.core.host import current_host
from codearena_dmoj.models import Account, Run, StoredProblem, Submission
from codearena_dmoj.problems.lookup import bundle_of, forget_bundles
from tests.arena import SUM
from tests.codearena_dmoj.helpers import add_problem, add_result, board, evaluate


@pytest.fixture
def field(empty_home):
    """`a` solves apps/1 in its first run, and other/1 in its second. `b` fails apps/1, and then solves it."""
    one, other = add_problem(1), add_problem(1, "other")
    for model, problem, verdict, name in (
        ("a", one, "AC", "x"),
        ("a", other, "AC", "y"),
        ("b", one, "WA", "x"),
    ):
        sent = add_result(model, problem, verdict)
        Run.objects.create(account=sent.account, name=name).submissions.add(sent)
    add_result("b", one)


def listed(run, key, *arguments):
    return [row[key] for row in json.loads(run("list", *arguments, "--json").stdout)]


def test_each_kind_is_listed_and_narrowed_and_shown(run, field):
    assert listed(run, "submissions", "datasets") == [3, 1]
    assert listed(run, "name", "Models", "--dataset", "other") == ["a"]
    assert listed(run, "name", "runs") == ["a@x", "a@y", "b@x"]
    assert listed(run, "id", "problems", "--run", "y") == ["other1"]
    assert (
        listed(run, "account", "submissions", "--failed")
        == listed(run, "name", "accounts", "--verdict", "wa")
        == ["b"]
    )
    assert "b@x apps python 1 0" in " ".join(
        word for word in run("list", "runs").stdout.split() if "-" not in word
    )
    for kind, name, words in (
        ("dataset", "APPS", "100.0%"),
        ("model", "a", "a@y"),
        ("run", "b@x", "WA"),
        ("problem", "apps1", "the sum"),
    ):
        assert words in run("show", kind, name).stdout
        assert json.loads(run("show", kind, name, "--json").stdout)
    assert "ambiguous" in run("show", "problem", 1, status=2).stderr
    assert "no submission" in run("show", "submission", "9" * 30, status=2).stderr


def test_a_failure_is_shown_with_its_code_case_values_and_traceback(run, tmp_path):
    add_problem(1)
    code = "a, b = map(int, input().split())\nprint(3)\n1 / (a - 5)  # \x1b[2J"
    (line,) = evaluate(run, tmp_path, "m", [{"task_id": 1, "solution": code}])
    shown = json.loads(run("show", "submission", line["submission"], "--json").stdout)
    assert [shown[key] for key in ("code", "input", "expected", "actual")] == [code, "5 7\n", "12\n", "3\n"]
    assert "line 3" in shown["traceback"] and "ZeroDivisionError" in shown["traceback"]
    text = run("show", "submission", line["submission"]).stdout
    assert "Expected: 12" in " ".join(text.split()) and "\x1b" not in text


def test_renaming_changes_no_score_and_takes_no_name_that_is_in_use(run, field, tmp_path):
    before = board(run)["a"]["points"]
    for names in (("dataset", "apps", "OTHER"), ("model", "a", "B"), ("run", "y", "x")):
        assert "already" in run("rename", *names, status=2).stderr
    assert "no number" in run("rename", "run", "y", "12", status=2).stderr
    for names in (
        ("dataset", "apps", "Mine"),
        ("model", "a", "org/A"),
        ("run", "y", "z"),
        ("problem", "apps1", "sum"),
    ):
        run("rename", *names)
    assert board(run)["org/A"]["points"] == before
    assert listed(run, "name", "runs", "--model", "org/a") == ["org/A@x", "org/A@z"]
    assert current_host().read_bundle("apps1").task_id == "sum"
    assert (
        evaluate(run, tmp_path, "c", [{"task_id": "sum", "solution": SUM}], "--dataset", "mine")[0]["verdict"]
        == "AC"
    )


def test_nothing_is_removed_unasked_or_if_one_name_is_wrong(run, field):
    assert "with 3 submissions, for good. Add --yes" in run("remove", "dataset", "apps", status=2).stderr
    run("remove", "dataset", "apps", "nope", "--yes", status=2)
    run("remove", "dataset", "", "--yes", status=2)
    add_account("boss", "curator")
    assert "curator" in run("remove", "model", "boss", "--yes", status=2).stderr
    assert Submission.objects.count() == 4


def test_the_board_follows_each_removal(run, field):
    def points():
        return {name: row["points"] for name, row in board(run).items()}

    assert points() == {"a": 4.5, "b": 0}
    run("remove", "submission", Submission.objects.get(verdict="WA").pk, "--yes")
    assert (points(), Run.objects.count()) == ({"a": 2, "b": 1}, 2)
    run("remove", "run", "a@x", "--yes")
    assert points() == {"a": 1, "b": 1}
    run("remove", "dataset", "other", "--yes")
    assert (points(), Run.objects.count()) == ({"b": 1}, 0)
    assert not current_host().bundle_folder("other1").exists()
    run("remove", "model", "b", "--yes")
    assert (points(), Account.objects.get().name) == ({}, "a")
    run("remove", "problem", 1, "--yes")
    assert not StoredProblem.objects.exists()


def test_a_problem_whose_cases_stay_on_disk_can_be_renamed(run, monkeypatch):
    monkeypatch.setattr("judge_executors.bundle.LOADED_BYTES", 0)
    add_problem(1)
    forget_bundles()
    run("rename", "problem", "1", "sum")
    renamed = bundle_of(StoredProblem.objects.get())
    assert (renamed.task_id, renamed.cases[0].input) == ("sum", "1 2\n")
