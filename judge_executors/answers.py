"""Expected outputs for a function problem that comes with only its inputs."""

from dataclasses import replace
from itertools import compress

from judge_executors.jobs import Job
from judge_executors.pool import Pool
from judge_executors.problem import Case, Checker, Problem, Reference
from judge_executors.results import CaseResult, Verdict

# A crash or a broken limit hides the cases after it. They get this many runs, each without the culprit.
MAX_RUNS = 4


def with_reference_outputs(problem: Problem, pool: Pool) -> Problem:
    """Fills the cases that have no output, and drops those on which the reference fails.

    It runs in the sandbox. Raises ValueError, with the reason, if no case is left.
    """
    if not problem.signature:
        raise ValueError("only a function problem can take its outputs from a reference")
    unanswered = [case for case in problem.cases if not case.output]
    if not unanswered:
        return problem
    try:
        outputs = _reference_outputs(problem, unanswered, pool)
    except ValueError:
        if len(unanswered) == len(problem.cases):
            raise
        outputs = {}
    filled = [replace(case, output=outputs.get(case, case.output)) for case in problem.cases]
    kept = [bool(case.output) for case in filled]
    return replace(
        problem,
        cases=tuple(compress(filled, kept)),
        example_count=sum(kept[: problem.example_count]),
        base_case_count=sum(kept[: problem.base_case_count]),
    )


def _reference_outputs(problem: Problem, cases: list[Case], pool: Pool) -> dict[Case, str]:
    failure = ValueError("it has no reference solution")
    for reference in problem.references:
        try:
            return _outputs(problem, reference, cases, pool)
        except ValueError as error:
            failure = error
    raise failure


def _outputs(problem: Problem, code: Reference, cases: list[Case], pool: Pool) -> dict[Case, str]:
    """What the code returns for each case on which it does return."""
    first_failure: CaseResult | None = None
    for _ in range(MAX_RUNS):
        trial = replace(problem, cases=tuple(cases), checker=Checker("exact"), references=())
        result = pool.submit(Job(trial, code.language, code.source, kept_output_bytes=None)).result()
        if not result.cases:
            cause = result.message.strip().rpartition("\n")[2]
            raise ValueError(f"its reference solution cannot be run ({result.verdict}): {cause}")
        outputs, not_run = {}, []
        for case, ran in zip(cases, result.cases, strict=True):
            if ran.verdict in (Verdict.AC, Verdict.WA):
                outputs[case] = ran.output
            elif ran.verdict is Verdict.SC:
                not_run.append(case)
            else:
                first_failure = first_failure or ran
        if not not_run:
            break
        # All of them again, because the limits are for the cases together.
        cases = [*outputs, *not_run]
    if not outputs:
        assert first_failure
        cause = first_failure.stderr.strip().rpartition("\n")[2] or first_failure.verdict
        raise ValueError(f"its reference solution rejects every input, the first with {cause}")
    return outputs
