from dataclasses import dataclass
from typing import Literal

Severity = Literal["error", "warning", "style"]


@dataclass(frozen=True)
class LintFinding:
    rule: str
    severity: Severity
    line: int
    message: str


@dataclass(frozen=True)
class LintResult:
    findings: tuple[LintFinding, ...] | None  # None is "not analysed"; empty is "clean"
    cause: str = ""  # why it was not analysed
