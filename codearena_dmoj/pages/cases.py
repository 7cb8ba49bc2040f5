"""A submission's cases, as far as the viewer may see them."""

from dataclasses import dataclass, replace
from typing import Any

from django.http import HttpRequest

from codearena_dmoj.accounts.access import Sight
from codearena_dmoj.models import Submission
from codearena_dmoj.pages.differences import Difference, first_difference
from codearena_dmoj.pages.views import page_of
from codearena_dmoj.problems.lookup import bundle_of
from codearena_dmoj.submissions.failed_case import TriedCase, failed_case, tried_case, tried_examples
from codearena_dmoj.submissions.outcomes import task_score
from codearena_dmoj.submissions.results import case_result
from codearena_dmoj.wire.replies import TaskTestOutcome
from judge_executors.results import CaseResult, Verdict

CASES_A_PAGE = 50


@dataclass(frozen=True)
class CaseRow:
    label: str
    measures: CaseResult  # only its verdict and figures are shown
    tried: TriedCase | None = None  # None if it is hidden
    difference: Difference | None = None
    test: TaskTestOutcome | None = None  # of a task


def case_tables(request: HttpRequest, submission: Submission, sight: Sight) -> dict[str, Any]:
    examples = [
        _example_row(submission, each, sight)
        for each in tried_examples(submission, _shows_hidden(submission, sight))
    ]
    # Stated examples are not among the cases.
    skipped = min(len(examples), submission.problem.example_count)
    hidden = range(skipped, len(submission.cases))
    context: dict[str, Any] = {"failed_row": failed_row(submission, sight)}
    if task := task_score(submission, submission.problem, sight.shows_code):
        rows = examples + [_case_row(submission, at, sight) for at in hidden]
        tests = [
            replace(row, label=test.name or f"Test {number}", test=test)
            for number, (row, test) in enumerate(zip(rows, task.tests, strict=False), 1)
        ]
        tables = [("Public tests", tests[:skipped]), ("Hidden tests", tests[skipped:])]
        return context | {"task": task, "case_tables": tables}
    with_failure = max(0, (submission.failure_case or 0) - skipped) // CASES_A_PAGE + 1
    page = page_of(request, hidden, CASES_A_PAGE, default=with_failure)
    rows = [_case_row(submission, at, sight) for at in page]
    return context | {"page": page, "case_tables": [("Examples", examples), ("Hidden cases", rows)]}


def failed_row(submission: Submission, sight: Sight) -> CaseRow | None:
    failed = failed_case(submission, _shows_hidden(submission, sight)) if sight.shows_code else None
    if not failed:
        return None
    row, bundle = _row(submission, failed, CaseResult(failed.verdict)), bundle_of(submission.problem)
    return replace(row, label=bundle.cases[failed.number - 1].input) if bundle and bundle.task else row


def _shows_hidden(submission: Submission, sight: Sight) -> bool:
    return sight.printed_cases > submission.problem.harmless_cases


def _example_row(submission: Submission, example: TriedCase, sight: Sight) -> CaseRow:
    measures = CaseResult(example.verdict)
    if not submission.examples:
        measures = case_result(submission.cases[example.number - 1])
    if not sight.shows_code:
        return CaseRow(example.label, measures, replace(example, actual="", traceback=""))
    return _row(submission, example, measures)


def _case_row(submission: Submission, at: int, sight: Sight) -> CaseRow:
    measures = case_result(submission.cases[at])
    if at < sight.printed_cases:
        return _row(submission, tried_case(submission, at), measures)
    return CaseRow(f"Case {at + 1}", measures)


def _row(submission: Submission, tried: TriedCase, measures: CaseResult) -> CaseRow:
    bundle, difference = bundle_of(submission.problem), None
    # A function always answers, so nothing there means that its answer was not kept.
    is_compared = bundle and (bundle.kind == "stdio" or (bundle.kind == "function" and tried.actual))
    if bundle and is_compared and tried.expected and tried.verdict is Verdict.WA:
        difference = first_difference(tried.actual, tried.expected, bundle.checker)
    return CaseRow(tried.label, measures, tried, difference)
