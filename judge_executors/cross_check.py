"""A problem's own judge accepted its references. Where they print other answers, so may a right program."""

from dataclasses import replace

from judge_executors import checkers
from judge_executors.examples import examples_only
from judge_executors.jobs import Job
from judge_executors.pool import Pool
from judge_executors.problem import Case, Checker, Problem
from judge_executors.results import Verdict

REFERENCES_DISAGREE = "its reference solutions print other answers than the stored ones"

# Every import does this, so it takes only a sample.
MAX_REFERENCES = 6
MAX_CASES = 8
MAX_CASE_LENGTH = 10_000
MAX_CPU_SECONDS = 1
LOOSER_OPTIONS: tuple[dict[str, bool | float], ...] = (
    {"ignore_case": True},
    {"tolerance": 1e-6},
    {"tolerance": 1e-4},
)

Dissent = list[tuple[Case, bytes]]  # what one reference printed where it was refused


def cross_checked(problem: Problem, pool: Pool) -> Problem:
    return _with_confirmed_examples(_with_fair_checker(problem, pool), pool)


def _with_confirmed_examples(problem: Problem, pool: Pool) -> Problem:
    """Without the stated examples that no sampled reference passes."""
    sources = [each.source for each in problem.references if each.language == "python"][:MAX_REFERENCES]
    if not (sources and problem.stated_examples):
        return problem
    examples, unconfirmed = examples_only(problem), set(problem.stated_examples)
    for source in sources:
        if unconfirmed and examples.cases:
            results = pool.submit(Job(examples, "python", source)).result().cases
            judged = zip(examples.cases, results, strict=False)
            unconfirmed -= {case for case, result in judged if result.verdict is Verdict.AC}
    kept = (case for case in problem.stated_examples if case not in unconfirmed)
    return replace(problem, stated_examples=tuple(kept))


def _with_fair_checker(problem: Problem, pool: Pool) -> Problem:
    """With a checker that accepts the references' answers, or held out if there is none."""
    is_decided = problem.held_out or problem.is_curated or problem.interactor or problem.groups
    if problem.kind != "stdio" or problem.checker.name != "tokens" or is_decided:
        return problem
    dissents = _dissents(problem, pool)
    refused = [each for dissent in dissents for each in dissent]
    if not refused:
        return problem
    for options in LOOSER_OPTIONS:
        looser = Checker("tokens", problem.checker.options | options)
        if all(checkers.is_right(looser, case, output) for case, output in refused):
            return replace(problem, checker=looser)
    # One among many, or one with another lone figure, is more likely a broken reference.
    is_weighty = len(dissents) <= 3 and any(len(case.output.split()) > 1 for case, _ in refused)
    if is_weighty or sum(map(bool, dissents)) > 1:
        return replace(problem, held_out=REFERENCES_DISAGREE)
    return problem


def _dissents(problem: Problem, pool: Pool) -> list[Dissent]:
    """Of each sampled reference that gave answers. A crash says nothing about them."""
    sources = [each.source for each in problem.references if each.language == "python"][:MAX_REFERENCES]
    cases = [case for case in problem.cases if case.size <= MAX_CASE_LENGTH]
    if len(sources) < 2 or not cases:  # the stored answers may well come from a lone reference
        return []
    limits = replace(problem.limits, cpu_seconds=MAX_CPU_SECONDS)
    sample = replace(problem, cases=tuple(cases[:MAX_CASES]), limits=limits, references=())
    runs = [
        pool.submit(Job(sample, "python", each, kept_output_bytes=2 * MAX_CASE_LENGTH)) for each in sources
    ]
    dissents = []
    for result in (run.result() for run in runs):
        refused = [
            (case, ran.output.encode())
            for case, ran in zip(sample.cases, result.cases, strict=False)
            if ran.verdict is Verdict.WA and ran.output.strip()
        ]
        if refused or result.verdict is Verdict.AC:
            dissents.append(refused)
    return dissents
