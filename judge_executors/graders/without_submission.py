"""A problem's own programs, run on texts that are given."""

from contextlib import closing

from judge_executors.graders.stdio import StdioGrader, as_dmoj_feeds_it
from judge_executors.groups import places_of
from judge_executors.jobs import Checking, Job, Validation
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
    problem, results = request.problem, []
    with closing(StdioGrader(Job(problem, "python", "pass"))) as grader:
        for case, grader.group, output in zip(
            problem.cases, _group_of_each(problem), request.outputs, strict=True
        ):
            ruling = grader.ruling(case, as_dmoj_feeds_it(case.input), output.encode(errors="replace"))
            wrong = CaseResult(Verdict.WA, stderr=ruling.comment, share=ruling.share)
            results.append(CaseResult(Verdict.AC) if ruling.share == 1 else wrong)
    return results


def _group_of_each(problem: Problem) -> list[Group]:
    return [group for group, places in places_of(problem) for _ in places] or [Group("", 1)] * len(
        problem.cases
    )
