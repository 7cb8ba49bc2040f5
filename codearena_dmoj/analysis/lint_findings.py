"""Stored lint findings: set against correctness, and in the explanation of one submission."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Max, Q, Sum

from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.models import Analysis, StoredLintFinding, Submission
from codearena_dmoj.wire.replies import Explanation, LintFinding

RULES_PER_LANGUAGE = 15


@dataclass(frozen=True)
class Group:
    """Some analysed attempts."""

    attempts: int
    solved: int
    pass_rate: float | None


@dataclass(frozen=True)
class RuleCount:
    rule: str
    severity: str  # error, warning or style
    findings: int
    attempts: int  # that have it
    solved: int
    pass_rate: float


@dataclass(frozen=True)
class LintSummary:
    language: str
    linter: str | None
    status: str  # analysed, partly analysed or not analysed
    analysed: int
    not_analysed: int
    findings: int | None  # None if nothing was analysed
    clean: Group
    flagged: Group
    severities: dict[str, int]
    rules: list[RuleCount]  # those in the most attempts


def lint_summaries(scope: Scope) -> list[LintSummary]:
    """One for each language."""
    is_clean, is_flagged = Q(analysis__finding_count=0), Q(analysis__finding_count__gt=0)
    is_solved = Q(is_solved=True)
    languages = (
        scope.attempts()
        .values("language")
        .annotate(
            linter=Max("analysis__linter"),
            attempts=Count("pk"),
            findings=Sum("analysis__finding_count"),
            spotless=Count("pk", filter=is_clean),
            spotless_solved=Count("pk", filter=is_clean & is_solved),
            flagged=Count("pk", filter=is_flagged),
            flagged_solved=Count("pk", filter=is_flagged & is_solved),
        )
    )
    rules = _rules(scope)
    return [_summary(row, rules[row["language"]]) for row in languages.order_by("language")]


def _rules(scope: Scope) -> dict[str, list[RuleCount]]:
    rows = (
        StoredLintFinding.objects.filter(analysis__in=scope.attempts().values("pk"))
        .values_list("analysis__submission__language", "rule", "severity")
        .annotate(
            findings=Count("pk"),
            attempts=Count("analysis", distinct=True),
            solved=Count("analysis", distinct=True, filter=Q(analysis__submission__is_solved=True)),
        )
    )
    rules = defaultdict(list)
    for language, rule, severity, findings, attempts, solved in rows.order_by("-attempts", "rule"):
        rules[language].append(RuleCount(rule, severity, findings, attempts, solved, solved / attempts))
    return rules


def _summary(row: Any, rules: list[RuleCount]) -> LintSummary:
    analysed = row["spotless"] + row["flagged"]
    status = "analysed" if analysed == row["attempts"] else "partly analysed" if analysed else "not analysed"
    severities: dict[str, int] = defaultdict(int)
    for rule in rules:
        severities[rule.severity] += rule.findings
    return LintSummary(
        language=row["language"],
        linter=row["linter"],
        status=status,
        analysed=analysed,
        not_analysed=row["attempts"] - analysed,
        findings=row["findings"],
        clean=_group(row["spotless"], row["spotless_solved"]),
        flagged=_group(row["flagged"], row["flagged_solved"]),
        severities=dict(severities),
        rules=rules[:RULES_PER_LANGUAGE],
    )


def _group(attempts: int, solved: int) -> Group:
    return Group(attempts, solved, solved / attempts if attempts else None)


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
