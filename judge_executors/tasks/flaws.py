"""Proof that a task is sound."""

from judge_executors.jobs import Job
from judge_executors.pool import Pool
from judge_executors.problem import Problem
from judge_executors.results import FAULTS, Result, Verdict
from judge_executors.tasks.files import files_as_text


def task_flaws(problem: Problem, pool: Pool) -> list[str]:
    """Empty if the reference passes, the starter fails, and each known-wrong solution fails its test."""
    assert problem.task
    sources = [problem.references[0].source, files_as_text(problem.task.starter)]
    sources += [wrong.source for wrong in problem.known_wrong]
    judged = [pool.submit(Job(problem, "python", source, shows_hidden_tests=True)) for source in sources]
    reference, starter, *wrong_results = results = [each.result() for each in judged]
    if fault := next((result for result in results if result.verdict in FAULTS), None):
        return [f"it cannot be judged: {fault.message}"]

    flaws = [f"the reference {failure}" for failure in _failures(problem, reference)]
    if starter.verdict is Verdict.AC:
        flaws.append("the starter passes every test")
    test_ids = [case.input for case in problem.cases]
    for wrong, result in zip(problem.known_wrong, wrong_results, strict=True):
        case = result.cases[test_ids.index(wrong.fails)] if result.cases else None
        if case and case.verdict is Verdict.AC:
            flaws.append(f"the known-wrong solution {wrong.name} passes {wrong.fails}")
        # Code that cannot be imported fails every test, and so proves nothing about this one.
        elif not case or case.verdict in (Verdict.SC, Verdict.IR):
            cause = _failures(problem, result)[0]
            flaws.append(f"the known-wrong solution {wrong.name} does not reach {wrong.fails}: it {cause}")
    return flaws


def _failures(problem: Problem, result: Result) -> list[str]:
    if not result.cases:
        return [f"does not run ({result.verdict}): {result.message}"]
    return [
        f"fails {case.input} ({ran.verdict})\n{ran.stderr}".strip()
        for case, ran in zip(problem.cases, result.cases, strict=True)
        if ran.verdict not in (Verdict.AC, Verdict.SC)
    ]
