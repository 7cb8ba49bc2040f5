"""The outside of `batch_program`. Its results only steer the choice of cases, never a verdict."""

import inspect
import json
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from judge_executors import checkers
from judge_executors.drivers import python
from judge_executors.harnesses import HARNESSES
from judge_executors.pool import Pool
from judge_executors.preambles import mentioned_imports
from judge_executors.problem import Case, Limits, Problem
from judge_executors.results import Verdict
from testgen.runner import call_each

LIMITS = Limits(cpu_seconds=60)
INPUTS_PER_CALL = 25  # a crash loses the whole call
MAX_LAUNCHES = 12
MAX_FAILURES = 30  # a mutant that fails this many cases is easy to kill
SLOWDOWN, SPARE_STEPS = 10, 2000  # what a mutant may take beyond the original's steps


def steps_taken(
    pool: Pool, problem: Problem, source: str, inputs: Sequence[str], max_steps: int
) -> list[int | None]:
    """None where the source needs more than `max_steps`."""
    chunks = [inputs[at : at + INPUTS_PER_CALL] for at in range(0, len(inputs), INPUTS_PER_CALL)]
    task = _task(problem, source) | {"source": source, "max_steps": max_steps}
    steps: list[int | None] = []
    for chunk, counts in zip(chunks, _calls(pool, "steps_taken", task, chunks), strict=True):
        steps += [None] * len(chunk) if counts is None else [n if n >= 0 else None for n in counts]
    return steps


def failures(
    pool: Pool, problem: Problem, sources: Sequence[str], cases: Sequence[tuple[Case, int]], decisive: int
) -> list[list[int] | None]:
    """For each source, the positions of cases that it fails, or None if it broke its launch.

    The first source is the original, whose steps each case carries. A failure among the first
    `decisive` cases ends a source's run.
    """
    checker = problem.checker
    task = _task(problem, sources[0]) | {
        "cases": [(c.input, (c.output, *c.other_outputs), SLOWDOWN * n + SPARE_STEPS) for c, n in cases],
        "decisive": decisive,
        "max_failures": MAX_FAILURES,
        "checker": checker.source or inspect.getsource(checkers.module_of(checker)),
        "is_own_checker": bool(checker.source),
        "options": checker.options,
    }
    return _calls(pool, "failures", task, sources)


def _task(problem: Problem, source: str) -> dict[str, Any]:
    harness = HARNESSES[problem.harness]
    if not problem.signature:
        return {"signature": None, "imports": "\n".join(mentioned_imports(harness.preamble, source).values())}
    return python.task(problem.signature, source, harness.is_plain_python)


def _calls(pool: Pool, name: str, task: dict[str, Any], arguments: Sequence[Any]) -> list[Any]:
    program = files("testgen").joinpath("batch_program.py").read_text()
    program += f"\ndef main(argument):\n    return {name}(json.loads({json.dumps(task)!r}), argument)\n"
    lines = [json.dumps([argument]) for argument in arguments]
    results = call_each(pool, program, "main", lines, LIMITS, launches=MAX_LAUNCHES)
    return [json.loads(each.output) if each.verdict is Verdict.AC else None for each in results]
