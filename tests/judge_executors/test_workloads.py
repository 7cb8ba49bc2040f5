from dataclasses import replace

import pytest

from judge_executors import bundle
from judge_executors.jobs import Job, Retiming
from judge_executors.problem import Case, Checker, Limits, Provenance, Workload
from judge_executors.results import Timing, Verdict, WorkloadTime
from judge_executors.site_notes import Note
from judge_executors.workloads import MAX_WORKLOAD_MS
from tests.judge_executors.problems import function, script, stdio

PAST_LIMITS = Provenance("offline", "1", "mutation", 0, has_time_limit=False)
CALLS = tuple(Workload(n, (Case(f"[{n}]", str(2 * n)),)) for n in (10, 10**6, 10**12, 10**13))
LINES = tuple(Workload(each.size, (Case(f"{each.size}\n", f"{2 * each.size}\n"),)) for each in CALLS)
QUICK = "def f(n): return 2 * n"
SLOW = "def f(n): return sum(2 for _ in range(n))"
PROGRAM = "\nprint(f(int(input())))"


def finished(result):
    return [each.ms is not None for each in result.timing.growth]


@pytest.mark.parametrize(
    ("problem", "ending"),
    [
        (replace(script("assert f(1) == 2"), workloads=CALLS), ""),
        pytest.param(replace(function(("[1]", "2")), workloads=CALLS), "", marks=pytest.mark.slow),
        pytest.param(replace(stdio(("1", "2")), workloads=LINES), PROGRAM, marks=pytest.mark.slow),
    ],
)
def test_a_slow_solution_loses_time_on_workloads_and_keeps_its_verdict(judge, problem, ending):
    quick, slow = (judge(problem, source + ending, is_timed=True) for source in (QUICK, SLOW))
    assert [(each.verdict, len(each.cases)) for each in (quick, slow)] == [(Verdict.AC, 1)] * 2
    assert (finished(quick), finished(slow)) == ([True] * 4, [True, True, False, False])
    assert quick.timing.ms < MAX_WORKLOAD_MS < 2 * MAX_WORKLOAD_MS < slow.timing.ms
    assert all(each.memory_kb for each in quick.timing.growth)


def test_a_wrong_answer_to_a_workload_gains_no_time_also_in_reruns(pool):
    problem = replace(function(("[1]", "2")), workloads=CALLS)
    job = Job(problem, "python", "def f(n): return 0 if n == 10 else 2 * n", is_timed=True)
    for request in job, Retiming(job):
        result = pool.submit(request).result()
        assert (result.verdict, finished(result)) == (Verdict.AC, [False, True, True, True])
        assert result.timing.ms >= MAX_WORKLOAD_MS


def test_a_checker_that_fails_on_a_workload_costs_no_verdict(judge):
    checker = Checker("own", source="def check(given, output, _): return 1 / (given != [10])")
    problem = replace(function(("[1]", "2")), checker=checker, workloads=CALLS[:1])
    assert judge(problem, QUICK, is_timed=True).verdict is Verdict.AC


@pytest.mark.parametrize(
    ("provenance", "source", "verdicts"),
    [
        (PAST_LIMITS, SLOW, "AC AC AC AC AC"),
        (PAST_LIMITS, SLOW + " * (n != 2)", "AC WA SC SC SC"),
        (PAST_LIMITS, SLOW + " * (n != 4)", "AC AC AC AC WA"),
        (replace(PAST_LIMITS, has_time_limit=True), SLOW, "AC AC TLE SC SC"),
    ],
)
def test_only_a_case_within_the_statements_limits_can_fail_code_for_time(judge, provenance, source, verdicts):
    generated = (Case(f"[{n}]", str(2 * n), provenance=provenance) for n in (2, 10**12, 3))
    cases = Case("[1]", "2"), *generated, Case("[4]", "8")
    problem = replace(function(("[1]", "2")), cases=cases, limits=Limits(cpu_seconds=0.1))
    assert " ".join(case.verdict for case in judge(problem, source).cases) == verdicts


def test_workloads_survive_a_sites_note():
    growth = WorkloadTime(10, 0.0, 9000), WorkloadTime(300, 12.5, 9100), WorkloadTime(10**12)
    note = Note(
        1.5, Timing(312.5, "cpu-3", True, growth), stderr="Size 5: no right answer in time", examples=()
    )
    assert Note.read(str(note)) == note


def test_new_workloads_have_a_problem_judged_again():
    problem = function(("[1]", "2"))
    assert bundle.tests_hash(problem) != bundle.tests_hash(replace(problem, workloads=CALLS))


@pytest.mark.parametrize("workloads", [CALLS[::-1], (Workload(0, CALLS[0].cases),), (Workload(5, ()),)])
def test_a_bundle_refuses_workloads_that_cannot_be_charted(tmp_path, workloads):
    with pytest.raises(ValueError, match="workload"):
        bundle.write_bundle(replace(function(("[1]", "2")), workloads=workloads), tmp_path)
