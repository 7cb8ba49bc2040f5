"""How many of a data set's problems have examples, and what running them for failures changes and costs.

python -m benchmarks.examples FORMAT PATH [SAMPLES]...

A sample has `task_id` and a Python `solution`.
"""

import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

import click

from benchmarks.dataset_verdicts import Sample
from judge_executors.cross_check import cross_checked
from judge_executors.jobs import Job
from judge_executors.pool import Pool
from judge_executors.problem import Problem
from judge_executors.results import Verdict
from problem_importers import FORMATS, Skipped, Unanswered
from problem_importers.rows import read_rows
from problem_importers.stated_examples import with_stated_examples


def try_samples(pool: Pool, problems: dict[str, Problem], samples: list[Sample]) -> None:
    seconds, counts = {False: 0.0, True: 0.0}, Counter[str]()
    for at, sample in enumerate(samples):
        job, results = Job(problems[sample.task_id], "python", sample.solution), {}
        for tries in (bool(at % 2), not at % 2):  # they take turns at going first
            began = time.monotonic()
            results[tries] = pool.submit(replace(job, tries_examples=tries)).result()
            seconds[tries] += time.monotonic() - began
        counts["changed"] += results[True].verdict != results[False].verdict
        counts["failed"] += results[True].verdict is not Verdict.AC
        counts["shown"] += any(each.verdict is not Verdict.AC for each in results[True].examples)
    print(f"Of {len(samples)} verdicts, {counts['changed']} change.")
    print(f"Of {counts['failed']} failures, {counts['shown']} show in the run on the examples.")
    print(f"Judging takes {seconds[True] / seconds[False]:.2f} times as long.")


@click.command(help=__doc__)
@click.argument("form", type=click.Choice(list(FORMATS)))
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.argument("sample_files", nargs=-1, type=click.Path(exists=True, path_type=Path))
def main(form: str, path: Path, sample_files: tuple[Path, ...]) -> None:
    findings = (each for each in FORMATS[form](path) if not isinstance(each, Skipped))
    stated = [
        with_stated_examples(each.problem if isinstance(each, Unanswered) else each) for each in findings
    ]
    with Pool() as pool:
        problems = {each.task_id: cross_checked(each, pool) for each in stated}
        without = [name for name, each in problems.items() if not each.examples]
        kept = sum(len(each.examples) for each in problems.values())
        print(f"{len(problems) - len(without)} of {len(problems)} problems have examples. Without: {without}")
        print(f"{kept} examples are kept, and {sum(len(each.examples) for each in stated) - kept} dropped.")
        if samples := [row.parse(Sample, "a sample") for file in sample_files for row in read_rows(file)]:
            try_samples(pool, problems, samples)


if __name__ == "__main__":
    main()
