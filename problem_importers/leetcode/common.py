"""What all three LeetCode formats do alike."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, StringConstraints, ValidationError

from judge_executors.problem import Case, Problem
from judge_executors.signature import Signature
from problem_importers import functions
from problem_importers.python_signatures import function_names, signature_from_stub
from problem_importers.rows import MAX_TASK_ID_LENGTH

SLUG_PATTERN = rf"[A-Za-z0-9][A-Za-z0-9_-]{{0,{MAX_TASK_ID_LENGTH - 1}}}"
Slug = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, pattern=f"^{SLUG_PATTERN}$")]


class Tag(BaseModel):
    name: str


class Stats(BaseModel):
    totalAcceptedRaw: int
    totalSubmissionRaw: int


def human_acceptance(stats: Any) -> float | None:
    """From a question's `stats`, which is JSON inside a string."""
    try:
        counts = Stats.model_validate_json(stats) if isinstance(stats, str) else Stats.model_validate(stats)
    except ValidationError:
        return None
    accepted, submitted = counts.totalAcceptedRaw, counts.totalSubmissionRaw
    return accepted / submitted if submitted and 0 <= accepted <= submitted else None


def refuse_own_types(stub: str, class_name: str = "Solution") -> None:
    """A stub shows, in a comment, each class that LeetCode supplies for the problem."""
    for name in re.findall(r"(?m)^[# \t]*class (\w+) *[(:]", stub):
        if name not in (class_name, "ListNode", "TreeNode"):
            raise ValueError(f"it needs the class {name}, which only LeetCode's own judge supplies")
    if "API is already defined" in stub:
        raise ValueError("it is interactive: it calls a function that only LeetCode's own judge supplies")


def stub_signature(stub: str, name: str) -> Signature:
    """Of the named function, or of the stub's only one if there is no name."""
    names = function_names(stub)
    if "__init__" in names or (not name and len(names) != 1):
        raise ValueError("its starter code does not have one function to call")
    refuse_own_types(stub)
    return signature_from_stub(stub, name or names[0])


def function_problem(slug: str, statement: str, signature: Signature, cases: Sequence[Case]) -> Problem:
    if not statement.strip():
        raise ValueError("it has no statement")
    checker = functions.checker_for(statement, signature, cases)
    held_out = functions.why_unfair(statement, signature, checker)
    return Problem(
        task_id=slug,
        statement=statement,
        # Where only one answer is right, what an example calls "also valid" is a step towards it.
        cases=tuple(case if held_out else replace(case, other_outputs=()) for case in cases),
        kind="function",
        signature=signature,
        checker=checker,
        limits=functions.LIMITS,
        url=f"https://leetcode.com/problems/{slug}/",
        held_out=held_out,
    )
