"""From an import and the real sandbox to the case that shows a failure."""

from dataclasses import replace

import pytest

from codearena_dmoj.imports.upgrade import review_stored
from codearena_dmoj.models import StoredProblem, Submission
from codearena_dmoj.problems.lookup import bundle_of
from codearena_dmoj.problems.storage import store_problem
from codearena_dmoj.submissions.failed_case import failed_case
from judge_executors.problem import Case
from tests.codearena_dmoj.helpers import evaluate
from tests.judge_executors.problems import function, script, stdio
from tests.judge_executors.tasks.making import task

ANSWERS = {"wrong": "x + 7", "hidden": "2", "crash": "1 // (x - 1)"}
PROBLEMS = {
    "stdio": stdio(("1", "2"), ("5", "10"), example_count=1),
    "function": function(("[1]", "2"), ("[5]", "10"), example_count=1),
    "script": script(
        "assert candidate(5) == 10", "assert f(1) == 2", stated_examples=(Case("assert f(1) == 2"),)
    ),
}


def failures(run, folder, bundle, sources):
    store_problem("own", bundle, "hash")
    evaluate(run, folder, "model", [{"task_id": bundle.task_id, "solution": each} for each in sources])
    return list(Submission.objects.order_by("pk"))


@pytest.mark.parametrize(("kind", "form"), [("stdio", "{}"), ("function", "[{}]"), ("script", "f({})")])
def test_a_failure_has_its_input_both_values_and_the_traceback(run, tmp_path, kind, form):
    code = "x = int(input())\nprint({})" if kind == "stdio" else "def f(x):\n    return {}"
    wrong, hidden, crash = failures(run, tmp_path, PROBLEMS[kind], map(code.format, ANSWERS.values()))

    def told(submission):
        case = failed_case(submission)
        return case.is_example, case.input, case.expected, case.actual.strip()

    assert told(wrong) == (True, form.format(1), "2", "8") and wrong.failure == "wrong_on_examples"
    assert told(hidden) == (False, form.format(5), "10", "2")
    assert failed_case(hidden, shows_hidden=False) is None
    traceback = failed_case(crash, shows_hidden=False).traceback
    assert "line 2" in traceback and "1 // (x - 1)" in traceback and "ZeroDivisionError" in traceback


def test_a_tasks_failure_has_its_test_and_what_that_compared(run, tmp_path):
    test = "from answer import f\n\ndef test_{}():\n    assert f({}) == {}\n"
    bundle = task(test.format("shown", 1, 2), test.format("closed", 5, 10))
    wrong, hidden = failures(run, tmp_path, bundle, ["def f(x): return 8", "def f(x): return 2"])
    assert "assert f(1) == 2" in failed_case(wrong).input and "8 == 2" in failed_case(wrong).traceback
    assert "assert f(5) == 10" in failed_case(hidden).input and "2 == 10" in failed_case(hidden).traceback
    assert failed_case(hidden, shows_hidden=False) is None


def test_an_upgrade_gives_a_stored_problem_its_examples_and_judges_nothing_again(run, tmp_path):
    bundle = replace(script("assert f(5) == 10"), statement=">>> f(1)\n2")
    (before,) = failures(run, tmp_path, bundle, ["def f(x): return 0"])
    StoredProblem.objects.update(is_reviewed=False)
    review_stored(waits_for_verdicts=False)
    assert bundle_of(StoredProblem.objects.get()).examples == (Case("assert f(1) == 2"),)
    assert Submission.objects.get().cases == before.cases
