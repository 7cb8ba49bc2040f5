"""A problem's own programs, run on texts that are given."""

from judge_executors.graders.own_checker import OwnChecker
from judge_executors.graders.stdio import as_dmoj_feeds_it
from judge_executors.groups import places_of
from judge_executors.jobs import Checking, Validation
from judge_executors.jury.calls import jury_of
from judge_executors.problem import Group, Problem
from judge_executors.results import CaseResult, ProblemFault, Result, Verdict


def answer(request: Validation | Checking) -> Result:
    try:
        return Result.of_cases(
            _validated(request.problem) if isinstance(request, Validation) else _checked(request)
        )
    except ProblemFault as fault:
        return Result(Verdict.IE, message=str(fault))


def _validated(problem: Problem) -> list[CaseResult]:
    results = []
    for case, group in zip(problem.cases, _group_of_each(problem), strict=True):
        given = as_dmoj_feeds_it(case.input)
        causes = (
            jury_of(each, "input validator").why_invalid(given, group, problem.limits)
            for each in problem.input_validators
        )
        cause = next(filter(None, causes), "")
        results.append(CaseResult(Verdict.WA if cause else Verdict.AC, stderr=cause))
    return results


def _checked(request: Checking) -> list[CaseResult]:
    checker = OwnChecker(request.problem)
    outputs = [output.encode(errors="replace") for output in request.outputs]
    try:
        verdicts = checker.are_right(list(zip(request.problem.cases, outputs, strict=True)))
    finally:
        checker.program.cleanup()
    return [CaseResult(Verdict.AC if is_right else Verdict.WA) for is_right in verdicts]


def _group_of_each(problem: Problem) -> list[Group]:
    return [group for group, places in places_of(problem) for _ in places] or [Group("", 1)] * len(
        problem.cases
    )
