"""Each run has one figure, whichever command is asked."""

import json

import pytest

from codearena_dmoj.models import Run, Submission
from tests.arena import SUM, WRONG, write_lines
from tests.codearena_dmoj.caller import Caller
from tests.codearena_dmoj.helpers import add_problem, add_result, board


@pytest.fixture
def evaluate(run, tmp_path):
    def evaluate(name, codes, *options, model="m"):
        samples = [{"task_id": number, "solution": code} for number, code in enumerate(codes, 1)]
        return run("evaluate", write_lines(tmp_path / f"{name}.jsonl", samples), "--model", model, *options)

    for number in (1, 2):
        add_problem(number)
    return evaluate


def printed(run, *arguments):
    return json.loads(run(*arguments, "--json").stdout)


def rates(rows):
    return {(row["run_label"], row["dataset"]): [at["rate"] for at in row["pass_at_k"]] for row in rows}


def test_a_corrected_file_is_a_whole_run_and_the_board_keeps_the_first(run, evaluate):
    first, fixed = evaluate("first", [SUM, WRONG]), evaluate("fixed", [SUM, SUM])
    assert "pass@1 50.0%, over 2 problems" in first.stdout and "board keeps" not in first.stderr
    assert "m@fixed on apps in python: 2 of 2" in fixed.stdout and "pass@1 100.0%" in fixed.stdout
    assert all(words in fixed.stderr for words in ("on 2 of these problems", "from m@first", "--replace"))

    report = printed(run, "report")
    expected = {("m@first", "apps"): [0.5], ("m@fixed", "apps"): [1]}
    assert rates(printed(run, "pass-at-k")) == rates(report["models"]) == expected
    assert (board(run)["m"]["solved"], report["overall"]["pass_rate"]) == (1, 0.5)
    assert printed(run, "report", "--run", "fixed")["overall"]["pass_rate"] == 1

    for names in (("m@first", "M@Fixed"), ("first", Run.objects.last().pk)):
        found = printed(run, "compare", *names)
        assert (found["only_first_ids"], found["only_second_ids"], found["gap"]) == ([], ["2"], -0.5)

    assert "void: 2" in evaluate("fixed", [SUM, SUM], "--replace").stderr
    assert (board(run)["m"]["solved"], Submission.objects.count()) == (2, 4)
    assert rates(printed(run, "pass-at-k")) == {("m@fixed", "apps"): [1]}
    assert Run.objects.first().voided.endswith(f"Replaced by run {Run.objects.last().pk}.")


def test_replacing_touches_only_this_models_samples_for_these_problems(run, evaluate):
    evaluate("all", [WRONG, SUM])
    evaluate("all", [WRONG, SUM], model="other")
    evaluate("all", [SUM], "--replace")
    assert [row["solved"] for row in board(run).values()] == [2, 1]
    assert [(str(each), each.voided) for each in Run.objects.order_by("id")] == [
        ("m@all", ""),
        ("other@all", ""),
        ("m@all-2", ""),
    ]
    assert "Several runs are named" in run("report", "--run", "all", status=2).stderr


def test_a_file_goes_on_as_the_same_run_once_its_other_problems_are_there(run, evaluate):
    evaluate("a", [SUM] * 3)
    add_problem(3)
    evaluate("renamed", [SUM] * 3)
    assert (Run.objects.get().name, Submission.objects.count()) == ("a", 3)


def test_data_sets_and_languages_are_never_pooled(run):
    one, other = add_problem(1), add_problem(1, "mbpp")
    add_result("m", one), add_result("m", other, "WA"), add_result("m", other, language="c")
    rows = printed(run, "pass-at-k")
    assert [(row["dataset"], row["language"], row["pass_at_k"][0]["rate"]) for row in rows] == [
        ("apps", "python", 1),
        ("mbpp", "c", 1),
        ("mbpp", "python", 0),
    ]


def test_every_command_weighs_problems_alike_when_their_samples_differ_in_number(run, tmp_path):
    add_problem(1), add_problem(2)
    samples = [{"task_id": 1, "solution": SUM}] + [{"task_id": 2, "solution": WRONG}] * 2
    said = run("evaluate", write_lines(tmp_path / "s.jsonl", samples), "--model", "m").stdout
    assert "pass@1 50.0%, over 2 problems" in said
    assert rates(printed(run, "pass-at-k")) == {("m@s", "apps"): [0.5]}
    assert printed(run, "report")["overall"]["pass_rate"] == 0.5


def test_a_third_model_moves_no_comparison(run):
    problems = [add_problem(number) for number in range(8)]
    for number, problem in enumerate(problems):
        (
            add_result("a", problem, "AC" if number else "WA"),
            add_result("b", problem, "WA" if number > 1 else "AC"),
        )
    add_result("b", problems[5])  # not its first
    before = printed(run, "compare", "a", "b")
    for problem in problems[:4]:
        add_result("c", problem)
    assert printed(run, "compare", "a", "b") == before
    assert (before["only_first_ids"], before["only_second_ids"]) == (list("234567"), ["0"])
    assert (before["p_value"], before["leader"]) == (pytest.approx(16 / 128), None)
    assert before["gap_low"] < 0 < before["gap"] == 5 / 8


def test_two_accounts_are_compared_on_shared_problems(run):
    for number in range(9):
        add_result("org/A", problem := add_problem(number))
        if number:
            add_result("b", problem, "WA")
    found = printed(run, "compare", "b", "ORG/a")
    assert (found["problems"], found["gap"], found["leader"]) == (8, -1, "org/A")
    assert Caller("reader").read("comparison?first=b&second=org/A&dataset=apps") == found
    assert "org/A is ahead.\nOnly org/A solved: 1, 2, 3," in run("compare", "b", "org/A").stdout
    assert "no account or run" in run("compare", "b", "c", status=2).stderr
    assert "no problem in common" in run("compare", "b", "org/A", "--language", "c").stdout


def test_pass_at_k_takes_only_judged_samples_and_is_the_same_in_the_api(run):
    problem = add_problem(1)
    for verdict in ("WA", "AC", "WA", "NC", "IE", None):
        add_result("m", problem, verdict)
    rows = printed(run, "pass-at-k", "-k", 2, "-k", 5)
    assert rates(rows) == {("m", "apps"): [0.5]}
    assert Caller("reader").read("pass-at-k?k=2&k=5")["items"] == rows
    assert "m apps python 1 25.0% 50.0%" in " ".join(run("pass-at-k").stdout.split())
