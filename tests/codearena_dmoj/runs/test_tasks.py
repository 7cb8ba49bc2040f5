import json
import shutil

import pytest

from judge_executors.results import CaseResult, Result, Verdict
from tests.arena import write_lines
from tests.contracts.task import TaskContract
from tests.judge_executors.tasks.making import task


@pytest.mark.slow
class TestStandalone(TaskContract):
    pass


def test_a_new_task_is_sound_and_can_be_imported_and_solved(run, tmp_path):
    folder = tmp_path / "clamp"
    run("task", "new", folder)
    assert "exists already" in run("task", "new", folder, status=2).stderr
    assert run("task", "check", folder, "-j1").stdout == "clamp: ok\n"
    from codearena_dmoj.models import StoredProblem

    run("import", "tasks", folder)
    assert "unchanged 1" in run("import", "tasks", folder).stdout
    statement = StoredProblem.objects.get().statement
    assert "return min(value, high)" in statement
    assert "test_value_inside_the_range_is_kept" in statement
    assert "test_empty_range_is_refused" not in statement
    sample = {"task_id": "clamp", "solution": (folder / "wrong/accepts_empty_range.py").read_text()}
    ran = run("evaluate", write_lines(tmp_path / "samples.jsonl", [sample]), "--model", "m", "--json")
    line = json.loads(ran.stdout)
    assert (line["verdict"], line["passed"], line["total"], line["failure"]) == (
        "WA",
        2,
        3,
        "missed_edge_case",
    )


@pytest.mark.slow
def test_check_names_each_flaw(run, tmp_path):
    folder = tmp_path / "clamp"
    run("task", "new", folder)
    shutil.copy(folder / "reference/clamp.py", folder / "starter/clamp.py")
    shutil.move(folder / "wrong/accepts_empty_range.py", folder / "reference/clamp.py")
    shutil.copy(folder / "starter/clamp.py", folder / "wrong/accepts_empty_range.py")
    (folder / "wrong/broken.py").write_text("import absent")
    with (folder / "task.yml").open("a") as settings:
        settings.write("  broken: test_empty_range_is_refused\n")
    flaws = json.loads(run("task", "check", folder, "--json", "-j1", status=1).stdout)["flaws"]
    assert flaws[0].startswith("the reference fails test_hidden.py::test_empty_range_is_refused (WA)")
    assert "DID NOT RAISE" in flaws[0]
    assert flaws[1] == "the starter passes every test"
    assert flaws[2].startswith("the known-wrong solution accepts_empty_range passes")
    assert flaws[3].startswith("the known-wrong solution broken does not reach")


@pytest.mark.parametrize(
    ("categories", "failure"),
    [
        (["edge_case", "race", "deadlock"], "deadlock"),
        (["edge_case", "race"], "race"),
        (["retry", "paging"], "wrong_retry_behaviour"),
        (["edge_case"], "missed_edge_case"),
        (["paging"], "wrong_on_hidden_only"),
        (["behaviour", "race"], "wrong_on_hidden_only"),
    ],
)
def test_failure_class_follows_the_categories(categories, failure):
    from codearena_dmoj.submissions.failures import Answer, failure_of
    from judge_executors.problem import Problem, Task

    result = Result.of_cases([CaseResult(Verdict.WA, feedback=each) for each in categories])
    task = Problem("t", "Do it.", (), "task", task=Task({}, {}, {}, {}))
    assert failure_of(result, Answer("python", "", task)).name == failure


def test_the_score_is_weighted_and_only_public_tests_show_their_output(run, client, tmp_path):
    from codearena_dmoj.core.host import current_host
    from codearena_dmoj.models import Showing, Submission
    from codearena_dmoj.problems.storage import store_problem
    from tests.codearena_dmoj.caller import Caller

    public = "@graded(weight=3)\ndef test_one(): assert answer.f(1)\ndef test_two(): assert answer.f(2) == 5"
    hidden = '@graded("edge_case", weight=6)\ndef test_secret(): assert answer.f(4242)'
    store_problem("tasks", task(public, hidden), "hash")
    sample = {"task_id": "t", "solution": "def f(n): print('got', n); return n"}
    command = "evaluate", write_lines(tmp_path / "samples.jsonl", [sample]), "--model", "m", "-j1"
    printed = run(*command, "--json").stdout
    line = json.loads(printed)
    assert [(test["name"], test["weight"], test["verdict"], test["output"]) for test in line["tests"]] == [
        ("test_p.py::test_one", 3, "AC", "got 1\n"),
        ("test_p.py::test_two", 1, "WA", "got 2\n"),
        (None, 6, "AC", None),
    ]
    assert "4242" not in printed and "secret" not in printed
    assert run(*command).stdout.splitlines()[2].split()[:5] == ["t", "WA", "9/10", "1/2", "1/1"]

    submission = Submission.objects.get()
    owner = {"authorization": f"Bearer {current_host().new_token(submission.account)}"}
    own = client.get(f"/api/submission/{submission.pk}", headers=owner).json()["task"]
    assert own == {name: line[name] for name in own} and own["score"] == 9
    unasked = Caller("reader").read(f"submission/{submission.pk}?reveal=false")
    assert [test["output"] for test in unasked["task"]["tests"]] == [None] * 3
    assert not Showing.objects.exists()
