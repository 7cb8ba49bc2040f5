"""What a problem is, and running code against it in the DMOJ sandbox.

    judge(Problem("sum", "Add two numbers.", (Case("1 2", "3"),)), "print(3)").verdict

A DMOJ site owns the name `dmoj` too, so only `sandbox`, `executors`, `graders`, `daemon` and
`worker` import the judge. All the rest is safe to load in a site's process.
"""

from judge_executors.problem import Case, Checker, Limits, Problem
from judge_executors.results import JudgeFault, Result, Verdict
from judge_executors.shared_pool import judge

__all__ = ["Case", "Checker", "JudgeFault", "Limits", "Problem", "Result", "Verdict", "judge"]
