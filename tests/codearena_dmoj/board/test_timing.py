import json
import platform
from concurrent.futures import Future
from dataclasses import replace

import pytest

from codearena_dmoj.board.scores import rebuild, rescore_changed
from codearena_dmoj.core.host import current_host
from codearena_dmoj.models import Account, StoredProblem, Submission, TimeState
from codearena_dmoj.submissions.queue import judge_until_done
from judge_executors.jobs import Retiming
from judge_executors.pool import Pool
from judge_executors.results import TIME_METHOD, Timing
from tests.arena import SUM, WRONG, apps_row, eventually
from tests.codearena_dmoj.helpers import add_problem, add_result, board, evaluate

BUSY = f"sum(range(10**6))\n{SUM}"


@pytest.fixture
def retimed(monkeypatch):
    """The sources that are run again, each with the verdicts that were stored by then."""
    sources, submit = {}, Pool.submit

    def watched(pool, request):
        if isinstance(request, Retiming):
            sources[request.job.source] = list(Submission.objects.values_list("verdict", flat=True))
        return submit(pool, request)

    monkeypatch.setattr(Pool, "submit", watched)
    return sources


def rival(problem, cpu_ms):
    add_result("rival", problem, cpu_ms=cpu_ms, time_method=TIME_METHOD, is_withheld=True)


def test_only_a_solution_whose_time_can_change_a_score_is_run_again(run, tmp_path, retimed):
    problems = [add_problem(task_id) for task_id in range(1, 6)]
    solutions = (1, BUSY), (1, f"{BUSY} # later"), (2, f"{BUSY} # alone"), (3, f"{BUSY}\n{WRONG}")
    solutions += (4, f"{BUSY} # far ahead"), (5, f"{BUSY} # to come")
    samples = [{"task_id": task, "solution": code} for task, code in solutions]
    rival(problems[3], 90_000)
    evaluate(run, tmp_path, "m", samples)
    assert not retimed

    rival(problems[0], Submission.objects.get(source=BUSY).cpu_ms)
    rebuild()
    lines = evaluate(run, tmp_path, "m", samples)
    assert list(retimed) == [BUSY]
    stored = list(Submission.objects.filter(account__name="m").order_by("id"))
    assert [each.time_state for each in stored] == ["", "rough", "rough", "", "rough", "rough"]
    assert {each.judge for each in stored} == {platform.node()}
    assert [line["time_ms"] for line in lines] == [each.cpu_ms for each in stored]


def test_a_second_solver_has_both_timed_after_its_pass_rate_is_shown(run, tmp_path, retimed):
    add_problem(1)
    evaluate(run, tmp_path, "first", [{"task_id": 1, "solution": BUSY}])
    (tmp_path / "second.jsonl").write_text(json.dumps({"task_id": 1, "solution": f"{BUSY} # too"}))
    told = run("evaluate", tmp_path / "second.jsonl", "--model", "second").stderr
    assert list(retimed.values()) == [["AC", "AC"]] * 2
    assert told.index("pass@1 100.0%") < told.index("Timing")
    assert set(Submission.objects.values_list("time_state", flat=True)) == {TimeState.FINAL}


def test_a_sole_solver_is_timed_for_its_beyond_score(empty_home):
    problem = add_problem(1)
    StoredProblem.objects.update(reference_times_ms=[40, 90])
    add_result("m", problem, cpu_ms=70, time_state="rough")
    rescore_changed()
    assert Submission.objects.get().time_state == TimeState.QUEUED


def test_equal_code_is_judged_once_unless_it_is_to_be_judged_again(run, tmp_path, monkeypatch):
    add_problem(1), add_problem(2)
    sources, submit = [], Pool.submit
    monkeypatch.setattr(Pool, "submit", lambda pool, job: sources.append(job.source) or submit(pool, job))
    solutions = [(1, SUM), (1, WRONG), (2, SUM)] * 40
    lines = evaluate(run, tmp_path, "m", [{"task_id": task, "solution": code} for task, code in solutions])
    assert [line["verdict"] for line in lines] == ["AC", "WA", "AC"] * 40
    assert sources == [SUM, WRONG, SUM]

    first = Submission.objects.filter(pk=Submission.objects.earliest("id").pk)
    with current_host().judging(1) as step:
        for _ in range(2):
            current_host().rejudge(first)
            while first.filter(verdict=None).exists():
                step(first)
    assert sources[3:] == [SUM, SUM]


def test_the_board_follows_the_stable_time(run):
    problem = add_problem(1)
    add_result("steady", problem, cpu_ms=5000, time_method=TIME_METHOD)
    add_result("unlucky", problem, cpu_ms=9000, time_method=TIME_METHOD, time_state="rough", source=SUM)
    judge_until_done(Submission.objects.all(), 1)
    assert {name: row["efficiency"] for name, row in board(run).items()} == {"unlucky": 1, "steady": 0.5}


@pytest.mark.parametrize("source", [WRONG, "print(", "raise SystemExit(1)"])
def test_a_rerun_that_fails_changes_neither_verdict_nor_time(empty_home, source):
    rival(problem := add_problem(1), 70)
    submission = add_result("m", problem, cpu_ms=70, time_state="rough", source=source)
    judge_until_done(Submission.objects.all(), 1)
    submission.refresh_from_db()
    assert (submission.verdict, submission.cpu_ms, submission.time_state) == ("AC", 70, TimeState.KEPT)


def test_times_of_an_old_method_stand_until_a_new_solver_has_to_be_compared_with_them(run, tmp_path):
    problems = add_problem(1), add_problem(2)
    old = {"cpu_ms": 900, "time_method": "cpu-1"}
    for problem in problems:
        add_result("quick", problem, source=SUM, **old)
    add_result("withheld", problems[0], is_withheld=True, **old)
    evaluate(run, tmp_path, "slow", [{"task_id": 1, "solution": BUSY}])
    judge_until_done(Submission.objects.all(), 1)

    methods = Submission.objects.order_by("id").values_list("time_method", "time_state")
    assert list(methods) == [(TIME_METHOD, ""), ("cpu-1", ""), ("cpu-1", "kept"), (TIME_METHOD, "rough")]
    assert board(run)["slow"]["efficiency"] == pytest.approx(2 / 3)


@pytest.mark.parametrize("methods", [("cpu-1", TIME_METHOD), (TIME_METHOD, "cpu-1"), ("", TIME_METHOD)])
def test_times_of_different_methods_are_still_ranked_against_each_other(run, methods):
    problem = add_problem(1)
    for name, cpu_ms, method in zip(("quick", "slow"), (10, 3000), methods, strict=True):
        add_result(name, problem, cpu_ms=cpu_ms, time_method=method, is_withheld=True)
    assert [board(run)[name]["efficiency"] for name in ("quick", "slow")] == [1, 0.5]


def test_evaluate_waits_for_the_old_times_that_its_own_are_compared_with(run, tmp_path):
    add_result("quick", add_problem(1), source=SUM, cpu_ms=900, time_method="cpu-1")
    evaluate(run, tmp_path, "slow", [{"task_id": 1, "solution": BUSY}])
    assert board(run)["slow"]["efficiency"] == 0.5


def test_a_solution_is_queued_once_it_counts_on_any_board(empty_home):
    problem = add_problem(1)
    rival(problem, 70)
    first = add_result("model", problem, "WA")
    second, in_cpp = (
        add_result("model", problem, language=name, cpu_ms=70, time_state="rough")
        for name in ("python", "cpp")
    )
    persons = [add_result("person", problem, cpu_ms=70, time_state="rough") for _ in range(2)]
    Account.objects.filter(name="person").update(is_human=True)
    queued = Submission.objects.filter(time_state=TimeState.QUEUED)
    rescore_changed()
    assert set(queued.all()) == {in_cpp, *persons}

    Submission.objects.filter(pk=first.pk).update(not_counted="voided")
    rebuild()
    assert second in queued.all()
    current_host().rejudge(Submission.objects.all())
    assert not queued.exists()


def test_a_server_times_in_the_background(arena):
    dataset, models = arena.new_dataset(apps_row(1)), [arena.new_account() for _ in range(2)]
    sent = [arena.submit(model, f"{dataset}1", f"{BUSY} # {model['name']}") for model in models]
    route = f"submission/{sent[1]['id']}"
    eventually(lambda: arena.request("GET", route, models[1]["token"]).json()["is_time_final"], True)


def test_times_from_before_a_recalibration_are_taken_again_before_they_are_compared(
    run, tmp_path, monkeypatch
):
    problem = add_problem(1)
    add_result("early", problem, source=SUM, cpu_ms=900, time_method=TIME_METHOD, judge=platform.node())
    add_result("elsewhere", problem, source=SUM, cpu_ms=900, time_method=TIME_METHOD, judge="another")
    submit, timings = Pool.submit, [Timing(50, TIME_METHOD, is_final=True, follows_recalibration=True)]

    def recalibrating_once(pool, request):
        future = Future()
        future.set_result(
            replace(submit(pool, request).result(), **{"timing": timings.pop()} if timings else {})
        )
        return future

    monkeypatch.setattr(Pool, "submit", recalibrating_once)
    evaluate(run, tmp_path, "late", [{"task_id": 1, "solution": SUM}])
    assert set(Submission.objects.values_list("time_method", flat=True)) == {TIME_METHOD}
    by_time = Submission.objects.order_by("cpu_ms").values_list("account__name", flat=True)
    assert list(by_time) == ["early", "late", "elsewhere"]
