"""The analysis of one submission, as far as a viewer may see it."""

from codearena_dmoj.models import Analysis, Submission
from codearena_dmoj.wire.replies import Explanation, LintFinding


def explanation_of(submission: Submission, shows_code: bool, printed_cases: int) -> Explanation:
    """`printed_cases` is the number of first cases whose output the viewer is shown."""
    case = submission.failure_case
    shows_evidence = shows_code and (case is None or case < printed_cases)
    analysis = Analysis.objects.filter(submission=submission).first()
    findings = None
    if analysis and analysis.finding_count is not None:
        findings = [
            LintFinding(
                rule=each.rule,
                severity=each.severity,
                line=each.line,
                message=each.message if shows_code else None,
            )
            for each in analysis.findings.order_by("pk")
        ]
    return Explanation(
        exception=submission.exception or None,
        case=None if case is None else case + 1,
        evidence=(submission.failure_evidence or None) if shows_evidence else None,
        linter=analysis.linter if analysis else None,
        lint_status="not analysed" if findings is None else "flagged" if findings else "clean",
        lint_cause=(analysis.cause or None) if analysis else None,
        findings=findings,
    )
