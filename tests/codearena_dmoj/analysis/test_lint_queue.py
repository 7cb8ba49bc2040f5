import pytest

from codearena_dmoj.models import Analysis, StoredLintFinding, StoredProblem
from judge_executors.problem import Case
from judge_executors.signature import Function, Parameter, Signature
from tests.codearena_dmoj.caller import Caller
from tests.codearena_dmoj.helpers import add_problem, add_result
from tests.contracts.analysis import AnalysisContract
from tests.contracts.task import COUNTER


@pytest.mark.slow
class TestStandalone(AnalysisContract):
    pass


def test_the_command_stores_findings_once_and_says_what_it_left(run):
    problem = add_problem(1)
    submissions = [
        add_result("a", problem, source="print(1)"),
        add_result("a", problem, source="import secret_name"),
        add_result("a", problem, "NC"),
        add_result("a", problem, None, source="print(1)"),
        add_result("a", problem, source="object A", language="scala"),
    ]
    for options in ([], [], ["--again"]):
        ran = run("lint", *options)
        assert (ran.stdout, StoredLintFinding.objects.count()) == ("2 of 5 submissions are analysed.\n", 1)
    assert "scala: not analysed" in ran.stderr

    caller = Caller("reader")
    shown = [caller.read(f"submission/{each.pk}?reveal=false")["explanation"] for each in submissions]
    assert [each["lint_status"] for each in shown] == ["clean", "flagged", *["not analysed"] * 3]
    assert shown[1]["findings"] == [{"rule": "F401", "severity": "warning", "line": 1, "message": None}]
    assert (
        "secret_name"
        in caller.read(f"submission/{submissions[1].pk}?reveal=true")["explanation"]["findings"][0]["message"]
    )


def test_names_that_the_judge_supplies_are_not_undefined(run):
    signature = Signature(Function("f", (Parameter("a", "int"),), "int"))
    function = add_problem(1, kind="function", signature=signature, cases=(Case("[1]", "1"),))
    for problem in (function, add_problem(2)):
        add_result("a", problem, source="def f(a: List[int]):\n    return b\n")
    run("lint")
    assert list(Analysis.objects.order_by("pk").values_list("finding_count", flat=True)) == [1, 2]


def test_a_tasks_files_are_linted_apart(run):
    run("import", "tasks", COUNTER)
    add_result(
        "a", StoredProblem.objects.get(), source="# file: counter.py\nx = 1\n# file: more.py\nimport os\n"
    )
    run("lint")
    assert list(StoredLintFinding.objects.values_list("line", "message")) == [
        (1, "more.py: `os` imported but unused")
    ]
