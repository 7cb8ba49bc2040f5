"""A submission's cases, as far as the viewer may see them."""

from dataclasses import dataclass, replace
from typing import Any

from django.http import HttpRequest

from codearena_dmoj.accounts.access import Sight
from codearena_dmoj.models import Submission
from codearena_dmoj.pages.differences import Difference, first_difference
from codearena_dmoj.pages.views import page_of
from codearena_dmoj.problems.lookup import bundle_of
from codearena_dmoj.submissions.outcomes import task_score
from codearena_dmoj.wire.replies import TaskTestOutcome
from judge_executors.problem import Case, Problem
from judge_executors.results import CaseResult, Verdict

CASES_A_PAGE = 50


@dataclass(frozen=True)
class CaseRow:
    number: int  # from 1
    label: str
    result: CaseResult  # with no text that the viewer may not see
    case: Case | None = None  # None if it is hidden
    difference: Difference | None = None
    test: TaskTestOutcome | None = None  # of a task


def case_tables(request: HttpRequest, submission: Submission, sight: Sight) -> dict[str, Any]:
    results = [_result(fields, at < sight.printed_cases) for at, fields in enumerate(submission.cases)]
    if task := task_score(submission, submission.problem, sight.shows_code):
        tests = [_test_row(at, *pair) for at, pair in enumerate(zip(results, task.tests, strict=False))]
        public = [row for row in tests if row.test and row.test.name]
        hidden = [row for row in tests if row not in public]
        return {"task": task, "case_tables": [("Public tests", public), ("Hidden tests", hidden)]}
    bundle = bundle_of(submission.problem)
    if bundle and len(bundle.cases) != len(results):  # they may not line up
        bundle = None
    with_failure = (submission.failure_case or 0) // CASES_A_PAGE + 1
    page = page_of(request, range(len(results)), CASES_A_PAGE, default=with_failure)
    rows = [_case_row(at, results[at], bundle, is_printed=at < sight.printed_cases) for at in page]
    return {"page": page, "case_tables": [("Cases", rows)]}


def _result(fields: dict[str, Any], is_printed: bool) -> CaseResult:
    whole = replace(CaseResult(**fields), verdict=Verdict(fields["verdict"]))
    return whole if is_printed else CaseResult(whole.verdict, whole.cpu_ms, whole.wall_ms, whole.memory_kb)


def _test_row(at: int, result: CaseResult, test: TaskTestOutcome) -> CaseRow:
    # Its feedback only repeats its category.
    result = replace(
        result, feedback="", output=test.output or result.output, stderr=test.error or result.stderr
    )
    return CaseRow(at + 1, test.name or f"Test {at + 1}", result, test=test)


def _case_row(at: int, result: CaseResult, bundle: Problem | None, is_printed: bool) -> CaseRow:
    is_example = bundle and at < bundle.example_count
    row = CaseRow(at + 1, f"{'Example' if is_example else 'Case'} {at + 1}", result)
    if not bundle or not (is_printed or is_example):
        return row
    case = bundle.cases[at]
    is_compared = is_printed and result.verdict is Verdict.WA and bundle.kind in ("stdio", "function")
    difference = first_difference(result.output, case.output, bundle.checker) if is_compared else None
    return replace(row, case=case, difference=difference)
