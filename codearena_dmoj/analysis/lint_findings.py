"""Stored lint findings: set against correctness, and in the explanation of one submission."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from codearena_dmoj.analysis.grouping import grouped
from codearena_dmoj.analysis.records import Records
from codearena_dmoj.board.ledgers import NONE
from codearena_dmoj.models import Analysis, Submission
from codearena_dmoj.wire.replies import Explanation, LintFinding
from scoring.sheet import Mask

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


def lint_summaries(attempts: Records, findings: Records) -> list[LintSummary]:
    """One for each language."""
    language, languages = attempts.phrases("language")
    counts, is_solved, rules = attempts["findings"], attempts["is_solved"], _rules(findings)
    linter, linters = attempts.where(has_linter := attempts["linter"] != NONE).phrases("linter")
    last_linter = np.full(len(languages), NONE)
    np.maximum.at(last_linter, language[has_linter], linter)
    return [
        _summary(name, None if last == NONE else linters[last][0], counts[own], is_solved[own], rules[name])
        for place, ((name,), last) in enumerate(zip(languages, last_linter.tolist(), strict=True))
        for own in [np.flatnonzero(language == place)]
    ]


def _rules(findings: Records) -> dict[str, list[RuleCount]]:
    """By language, those in the most attempts first."""
    (language, languages), (rule, phrases) = findings.phrases("language"), findings.phrases("rule")
    alike = grouped(language, rule)
    figures = alike.sums(findings["count"]), alike.sizes, alike.sums(findings["is_solved"])
    order = np.argsort(-alike.sizes, kind="stable")
    columns = (each[order].tolist() for each in (language[alike.rows], rule[alike.rows], *figures))
    rules = defaultdict(list)
    for own_language, own_rule, count, attempts, solved in zip(*columns, strict=True):
        name, severity = phrases[own_rule]
        found = RuleCount(name, severity, count, attempts, solved, solved / attempts)
        rules[languages[own_language][0]].append(found)
    return rules


def _summary(
    language: str, linter: str | None, counts: np.ndarray, is_solved: Mask, rules: list[RuleCount]
) -> LintSummary:
    """`counts` has each attempt's number of findings."""
    clean, flagged = _group(is_solved[counts == 0]), _group(is_solved[counts > 0])
    analysed = clean.attempts + flagged.attempts
    status = "analysed" if analysed == len(counts) else "partly analysed" if analysed else "not analysed"
    severities: dict[str, int] = defaultdict(int)
    for rule in rules:
        severities[rule.severity] += rule.findings
    return LintSummary(
        language=language,
        linter=linter,
        status=status,
        analysed=analysed,
        not_analysed=len(counts) - analysed,
        findings=int(counts.clip(0).sum()) if analysed else None,
        clean=clean,
        flagged=flagged,
        severities=dict(severities),
        rules=rules[:RULES_PER_LANGUAGE],
    )


def _group(is_solved: Mask) -> Group:
    attempts, solved = len(is_solved), int(is_solved.sum())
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
