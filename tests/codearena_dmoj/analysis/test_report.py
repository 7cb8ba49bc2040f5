import datetime
import json

import pytest

from codearena_dmoj.accounts import model_account
from codearena_dmoj.models import Account, Analysis, StoredLintFinding, StoredProblem
from tests.codearena_dmoj.caller import Caller
from tests.codearena_dmoj.helpers import add_problem, add_result


def report(run, *options):
    return json.loads(run("report", "--json", *options).stdout)


def counts(slices):
    return [(*each["values"], each["problems"], each["solved"], each["attempts"]) for each in slices]


@pytest.fixture
def field(empty_home):
    easy = add_problem(1, difficulty="Easy", tags=("Array", "Greedy"), human_acceptance=0.8)
    hard = add_problem(2, difficulty="hard", tags=("array",), human_acceptance=0.2)
    plain = add_problem(3, "other")
    add_problem(4)
    add_result("a", easy)
    add_result("a", easy, "WA", failure="wrong_on_examples")
    add_result("a", hard, "IR", failure="exception", exception="IndexError")
    add_result("a", plain, language="go")
    add_result("b", hard, "IR", failure="exception", exception="KeyError", language="go")
    # None of these is an attempt.
    add_result("a", hard, "IE", failure="judge_fault")
    add_result("a", hard, None)
    add_result("a", hard, not_counted="voided")
    add_result("a", hard, is_hidden=True)
    add_result("a", add_problem(5, held_out="suspect"))


def test_slices_count_attempts_by_each_dimension(run, field):
    slices = report(run)["slices"]
    assert counts(slices["model"]) == [("a", 3, 2, 4), ("b", 1, 0, 1)]
    assert counts(slices["language"]) == [("go", 2, 1, 2), ("python", 2, 1, 3)]
    assert counts(slices["difficulty"]) == [("easy", 1, 1, 2), ("hard", 1, 0, 2), ("", 1, 1, 1)]
    assert counts(slices["family"]) == [("array", 2, 1, 4), ("greedy", 1, 1, 2), ("", 1, 1, 1)]
    assert counts(slices["dataset"]) == [("apps", 2, 1, 4), ("other", 1, 1, 1)]
    assert [each["human_acceptance"] for each in slices["family"]] == [pytest.approx(0.5), 0.8, None]


def test_any_two_dimensions_cross(run, field):
    crossed = report(run, "--cross", "family", "model", "--language", "Golang")["crossed"]
    assert counts(crossed) == [("array", "b", 1, 0, 1), ("", "a", 1, 1, 1)]
    assert "two different" in run("report", "--cross", "model", "model", status=2).stderr


def test_the_interval_counts_problems_and_not_their_samples(run):
    for number in range(10):
        problem = add_problem(number)
        for _ in range(3):
            add_result("a", problem, "AC" if number < 8 else "WA")
    overall = report(run)["overall"]
    assert (overall["low"], overall["high"]) == pytest.approx((0.4902, 0.9433), abs=1e-4)  # Wilson, 8 of 10


def test_a_models_report_has_pass_at_k_coverage_and_failures(run, field):
    found = report(run, "--model", "a")
    assert [
        (
            row["model"],
            row["dataset"],
            row["language"],
            row["coverage"],
            [at["rate"] for at in row["pass_at_k"]],
        )
        for row in found["models"]
    ] == [("a", "apps", "python", 2 / 3, [0.25]), ("a", "other", "go", 1, [1])]
    assert [(each["failure"], each["share"], each["exceptions"]) for each in found["failures"]] == [
        ("exception", 0.5, {"IndexError": 1}),
        ("wrong_on_examples", 0.5, {}),
    ]


def test_an_unranked_account_shows_only_in_its_own_report(run, field):
    Account.objects.filter(name="b").update(is_ranked=False)
    assert counts(report(run)["slices"]["model"]) == [("a", 3, 2, 4)]
    assert counts(report(run, "--model", "b")["slices"]["model"]) == [("b", 1, 0, 1)]


def test_empty_and_misspelt(run):
    model_account("a")
    assert run("report").stdout == "Nothing is judged yet.\n"
    assert report(run, "--model", "a")["overall"] is None
    assert "nobody" in run("report", "--model", "nobody", status=2).stderr


def test_a_message_is_quoted_only_if_it_recurs_on_open_problems(run):
    problems = [add_problem(number) for number in range(2)]
    for problem in problems:
        add_result("a", problem, "IR", failure="exception", failure_message="KeyError: N")
        add_result("a", problems[0], "IR", failure="exception", failure_message="Exception: hidden input")
    [message] = report(run)["messages"]
    assert (message["model"], message["message"], message["count"]) == ("a", "KeyError: N", 2)
    assert "KeyError: N" in run("report").stdout

    StoredProblem.objects.filter(pk=problems[1].pk).update(embargo_until=datetime.date(9999, 1, 1))
    assert report(run)["messages"] == []
    assert Caller("reader").read("report")["messages"] == []
    assert len(Caller("curator").read("report")["messages"]) == 1


def test_findings_are_set_against_correctness(run):
    problem = add_problem(1)
    for verdict, rules in [("AC", []), ("AC", ["F401"]), ("WA", ["F401", "F401"]), ("WA", None)]:
        count = None if rules is None else len(rules)
        submission = add_result("a", problem, verdict)
        analysis = Analysis.objects.create(submission=submission, linter="ruff", finding_count=count)
        for rule in rules or []:
            StoredLintFinding.objects.create(analysis=analysis, rule=rule, severity="warning", line=1)
    add_result("a", problem, language="scala")
    python, scala = report(run)["lint"]
    assert (python["status"], python["not_analysed"]) == ("partly analysed", 1)
    assert (python["clean"]["pass_rate"], python["flagged"]["pass_rate"]) == (1, 0.5)
    assert python["rules"] == [
        {"rule": "F401", "severity": "warning", "findings": 3, "attempts": 2, "solved": 1, "pass_rate": 0.5}
    ]
    assert (scala["status"], scala["findings"], scala["clean"]["attempts"]) == ("not analysed", None, 0)


def test_the_api_gives_the_same_report_and_slices(run, field):
    caller = Caller("reader")
    assert caller.read("report?model=a") == report(run, "--model", "a")
    page = caller.read("report/slices?by=dataset&cross=model")
    assert counts(page["items"]) == [("apps", "a", 2, 1, 3), ("apps", "b", 1, 0, 1), ("other", "a", 1, 1, 1)]
    caller.call("GET", "report?model=nobody", status=404)


def test_evidence_from_a_hidden_case_costs_as_its_output_does(empty_home):
    caller = Caller("generator")
    problem = add_problem(1, example_count=1)
    columns = {"failure": "exception", "failure_evidence": "Exception: 5 7", "cases": [{"verdict": "IR"}] * 2}
    on_example, on_hidden = (
        add_result(caller.account.name, problem, "IR", failure_case=case, **columns) for case in (0, 1)
    )

    def evidence(submission, query=""):
        return caller.read(f"submission/{submission.pk}{query}")["explanation"]["evidence"]

    assert (evidence(on_example), evidence(on_hidden)) == ("Exception: 5 7", None)
    assert not caller.account.showings.exists()
    assert evidence(on_hidden, "?reveal=true") == "Exception: 5 7"
    assert caller.account.showings.exists()
