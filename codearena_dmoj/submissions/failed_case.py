"""The case that shows what went wrong with a submission."""

from dataclasses import dataclass

from codearena_dmoj.models import Submission
from codearena_dmoj.problems.lookup import bundle_of
from codearena_dmoj.submissions.failures.wrong_answers import KEPT_OUTPUT_BYTES
from codearena_dmoj.submissions.results import case_result
from judge_executors.case_texts import texts_of
from judge_executors.examples import examples_only
from judge_executors.problem import Case, Problem
from judge_executors.results import CaseResult, Verdict


@dataclass(frozen=True)
class TriedCase:
    """A text is empty where it does not apply, or is not known."""

    number: int  # from 1, among the examples or among the cases
    is_example: bool
    verdict: Verdict
    input: str  # of a script, the call or else the whole test; of a task, the test's code
    expected: str  # a task's test has no one answer: its traceback gives the values that it compared
    actual: str  # what the solution returned or printed
    traceback: str  # or all that is known of the error

    @property
    def label(self) -> str:
        return f"{'Example' if self.is_example else 'Case'} {self.number}"

    @property
    def has_failed(self) -> bool:
        return self.verdict not in (Verdict.AC, Verdict.SC)

    @property
    def is_actual_cut(self) -> bool:
        """Judges keep only the start of an output."""
        return len(self.actual.encode()) in KEPT_OUTPUT_BYTES


def failed_case(submission: Submission, shows_hidden: bool = True) -> TriedCase | None:
    """The case behind its verdict, and if it can be, an example. None if no case failed.

    Without `shows_hidden`, it gives only what is free to whoever may see the code.
    """
    if submission.verdict == Verdict.AC:
        return None
    examples = [each for each in tried_examples(submission, shows_hidden) if each.has_failed]
    telling = [each for each in examples if each.verdict == submission.verdict]
    verdicts = [case["verdict"] for case in submission.cases]
    if telling or not shows_hidden or submission.verdict not in verdicts:
        return next(iter(telling + examples), None)
    at = submission.failure_case
    return tried_case(
        submission, verdicts.index(submission.verdict) if at is None or at >= len(verdicts) else at
    )


def tried_examples(submission: Submission, shows_hidden: bool) -> list[TriedCase]:
    """Without `shows_hidden`, they have only such text as comes from a run that was given nothing hidden."""
    bundle = _judged_bundle(submission)
    if not bundle or not submission.cases:
        return []
    if submission.examples:
        examples = examples_only(bundle)
        cases, results = examples.cases, list(map(case_result, submission.examples))
    else:
        cases = bundle.cases[: bundle.example_count]
        results = list(map(case_result, submission.cases[: len(cases)]))
        if not (shows_hidden or submission.problem.harmless_cases):
            results = [CaseResult(result.verdict) for result in results]
    pairs = enumerate(zip(cases, results, strict=False), 1)
    return [_tried(bundle, case, result, number, is_example=True) for number, (case, result) in pairs]


def tried_case(submission: Submission, at: int) -> TriedCase:
    """With all that its run printed, which may give hidden cases away."""
    bundle = _judged_bundle(submission)
    case = bundle.cases[at] if bundle else None
    return _tried(bundle, case, case_result(submission.cases[at]), at + 1, is_example=False)


def _judged_bundle(submission: Submission) -> Problem | None:
    """None where its cases are not those of the result. A site may stop early, though."""
    bundle = bundle_of(submission.problem)
    count = len(submission.cases)
    return (
        bundle
        if bundle and (count == len(bundle.cases) or (submission.site_id and count < len(bundle.cases)))
        else None
    )


def _tried(
    bundle: Problem | None, case: Case | None, result: CaseResult, number: int, is_example: bool
) -> TriedCase:
    given, expected = texts_of(bundle, case, result.stderr) if bundle and case else ("", "")
    error = result.stderr.rstrip() or result.feedback
    return TriedCase(number, is_example, result.verdict, given, expected, result.output, error)
