"""Taking judged submissions to their linters, and the findings to the database."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from codearena_dmoj.board.changes import mark_changed
from codearena_dmoj.common.storable import storable_text
from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.lint import LintFinding, LintResult, lint, why_no_linter
from codearena_dmoj.lint.linters import LINTERS
from codearena_dmoj.models import Analysis, StoredProblem, Submission
from codearena_dmoj.models import StoredLintFinding as StoredFinding
from codearena_dmoj.problems.lookup import bundle_of
from codearena_dmoj.submissions.failures.missing_imports import is_library_name
from judge_executors.tasks.files import changed_modules

MIN_BATCH_SIZE = 20


def unanalysed() -> QuerySet[Submission]:
    """Those that a linter on this machine could take. One that is installed later finds them waiting."""
    languages = [language for language in LINTERS if not why_no_linter(language)]
    # An idle server asks often, and the inner query needs only indexes.
    without = Submission.objects.filter(language__in=languages, analysis=None).values("id")
    return Submission.objects.filter(id__in=without, verdict__isnull=False)


@transaction.atomic
def forget_analyses(language: str) -> None:
    Analysis.objects.filter(submission__language=language).delete()
    mark_changed(StoredProblem.objects.filter(submissions__language=language))


def lint_some() -> int:
    """One batch, in the language of the newest submission that waits. Gives its size."""
    waiting = unanalysed().order_by("-id")
    language = waiting.values_list("language", flat=True).first()
    if not language:
        return 0
    size = max(LINTERS[language].batch_size, MIN_BATCH_SIZE)
    ids = list(waiting.filter(language=language).values_list("id", flat=True)[:size])
    unused = ("cases", "message", "metadata", "problem__statement")
    batch = list(Submission.objects.filter(id__in=ids).select_related("problem").defer(*unused))
    files = {each.pk: {} if _why_skipped(each) else _files(each) for each in batch}
    outcomes = iter(lint(language, [text for own in files.values() for text in own.values()]))
    merged = {each.pk: _merged(each, {path: next(outcomes) for path in files[each.pk]}) for each in batch}
    # If another process was quicker, or a submission is gone, the rest are taken again.
    with suppress(IntegrityError):
        _store(LINTERS[language].name, merged)
    return len(batch)


def _why_skipped(submission: Submission) -> str:
    if not submission.source.strip():
        return "There is no code."
    return (
        "It does not compile." if submission.verdict == "CE" and LINTERS[submission.language].compiles else ""
    )


def _files(submission: Submission) -> dict[str, str]:
    """By path. Of a task, those that the submission changed."""
    if submission.problem.kind != "task":
        return {"": submission.source}
    try:
        bundle = bundle_of(submission.problem)
        starter = bundle.task.starter if bundle and bundle.task else {}
        return changed_modules(starter, submission.source)
    except (BadSetUp, ValueError):
        return {}


def _merged(submission: Submission, outcomes: dict[str, LintResult]) -> LintResult:
    if not outcomes:
        return LintResult(None, _why_skipped(submission) or "It changes no file that can be read.")
    findings: list[LintFinding] = []
    for path, outcome in outcomes.items():
        if outcome.findings is None:
            return outcome
        own = (each for each in outcome.findings if not _is_supplied(each, submission))
        findings += (replace(each, message=f"{path}: {each.message}") if path else each for each in own)
    return LintResult(tuple(findings))


def _is_supplied(finding: LintFinding, submission: Submission) -> bool:
    """The judge gives a Python function the usual names, as LeetCode does."""
    undefined = re.fullmatch(r"Undefined name `(\w+)`", finding.message)
    if not undefined or submission.problem.kind != "function" or submission.failure == "missing_import":
        return False
    return undefined[1] in ("ListNode", "TreeNode") or is_library_name(undefined[1], "python")


@transaction.atomic
def _store(linter: str, outcomes: dict[int, LintResult]) -> None:
    Analysis.objects.bulk_create(
        Analysis(
            submission_id=pk,
            linter=linter,
            finding_count=None if outcome.findings is None else len(outcome.findings),
            cause=outcome.cause,
        )
        for pk, outcome in outcomes.items()
    )
    StoredFinding.objects.bulk_create(_rows(outcomes), 500)
    mark_changed(StoredProblem.objects.filter(submissions__in=outcomes.keys()))  # for their ledgers


def _rows(outcomes: dict[int, LintResult]) -> Iterator[StoredFinding]:
    for pk, outcome in outcomes.items():
        for each in outcome.findings or ():
            yield StoredFinding(
                analysis_id=pk,
                rule=each.rule[:80],
                severity=each.severity,
                line=max(each.line, 0),
                message=storable_text(each.message)[:300],
            )
