"""Static analysis by each language's usual linter. It needs no Django, and never runs the code.

>>> [finding.rule for finding in lint("python", ["import os\\n"])[0].findings]
['F401']
"""

from codearena_dmoj.lint.findings import LintFinding, LintResult
from codearena_dmoj.lint.runner import lint, why_no_linter

__all__ = ["LintFinding", "LintResult", "lint", "why_no_linter"]
