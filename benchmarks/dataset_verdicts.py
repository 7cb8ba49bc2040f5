"""How many of a data set's references pass, and how many samples get their published verdict.

python -m benchmarks.dataset_verdicts FORMAT PATH [SAMPLES]...

A sample has `task_id`, `solution`, `published_pass` and, unless it is Python, `language`.
Each miss is listed.
"""

from pathlib import Path

import click
from pydantic import BaseModel

from judge_executors.answers import with_reference_outputs
from judge_executors.jobs import Job
from judge_executors.languages import find_language
from judge_executors.pool import Pool
from judge_executors.problem import Problem
from judge_executors.results import Result, Verdict
from problem_importers import FORMATS, Skipped, Unanswered
from problem_importers.rows import TaskId, read_rows

MAX_REFERENCES = 5


class Sample(BaseModel):
    task_id: TaskId
    solution: str
    published_pass: bool
    language: str = "python"


def judged(pool: Pool, problem: Problem, language: str, source: str) -> Result:
    return pool.submit(Job(problem, language, source, stop_at_failure=True)).result()


def summary(result: Result) -> str:
    failed = (case for case in result.cases if case.verdict is not Verdict.AC)
    cause = next((case.stderr or case.feedback for case in failed), result.message)
    return f"{result.verdict} after {result.passed} cases {cause.strip()[-100:]!r}"


def verifies(pool: Pool, problem: Problem) -> bool:
    for reference in problem.references[:MAX_REFERENCES]:
        result = judged(pool, problem, reference.language, reference.source)
        if result.verdict is Verdict.AC:
            return True
    print(f"{problem.task_id}: no reference passes: {summary(result)} {problem.held_out}")
    return False


def agrees(pool: Pool, problem: Problem, sample: Sample, place: str) -> bool:
    result = judged(pool, problem, find_language(sample.language).name, sample.solution)
    is_same = (result.verdict is Verdict.AC) == sample.published_pass
    if not is_same:
        print(f"{place}: {sample.task_id} was published as {sample.published_pass}: {summary(result)}")
    return is_same


def answered(pool: Pool, problem: Problem) -> Problem | Skipped:
    try:
        filled = with_reference_outputs(problem, pool)
    except ValueError as error:
        return Skipped(problem.task_id, str(error))
    if len(filled.cases) < len(problem.cases):
        print(f"{problem.task_id}: {len(filled.cases)} of {len(problem.cases)} inputs were kept")
    return filled


@click.command(help=__doc__)
@click.argument("format_name", type=click.Choice(list(FORMATS)))
@click.argument("path", type=Path)
@click.argument("sample_files", type=Path, nargs=-1)
def main(format_name: str, path: Path, sample_files: tuple[Path, ...]) -> None:
    rows = [row for file in sample_files for row in read_rows(file)]
    samples = [(row.parse(Sample, "a sample"), row.place) for row in rows]
    imported, verified, agreed = [], [], []
    with Pool(1) as pool:
        for finding in FORMATS[format_name](path):
            problem = answered(pool, finding.problem) if isinstance(finding, Unanswered) else finding
            imported.append(isinstance(problem, Problem))
            if isinstance(problem, Skipped):
                print(f"{problem.id}: skipped: {problem.reason}")
                continue
            if problem.references:
                verified.append(verifies(pool, problem))
            agreed += [agrees(pool, problem, *each) for each in samples if each[0].task_id == problem.task_id]
    for name, outcomes in {"imported": imported, "verified": verified, "samples agree": agreed}.items():
        print(f"{name}: {sum(outcomes)} of {len(outcomes)}")


if __name__ == "__main__":
    main()
