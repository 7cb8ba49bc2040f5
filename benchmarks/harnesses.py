"""Judges the same samples here and in a data set's own harness, and explains each difference.

python -m benchmarks.harnesses HARNESS CHECKOUT PROBLEMS [SAMPLES]... --peers-python PYTHON

CHECKOUT is the harness's repository. For codecontests it is a program that exits with 0 if DeepMind's
`OutputsMatch` accepts two files. The harnesses have no sandbox, so give only samples that you trust.
More samples are derived from the problems. It exits with 1 if a difference has no explanation.
"""

import json
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from benchmarks import harness_samples
from benchmarks.harness_samples import Sample
from judge_executors.answers import with_reference_outputs
from judge_executors.jobs import Job
from judge_executors.pool import Pool
from judge_executors.problem import Problem
from judge_executors.results import Result, Verdict
from problem_importers import FORMATS, Skipped, Unanswered
from problem_importers.rows import read_rows

PEER = Path(__file__).with_name("peers") / "harness_verdicts.py"
ID_FIELDS = ("task_id", "question_id", "problem_id", "id")
SLOW_SECONDS = {"livecodebench": (5, 7), "codecontests": (8, 12)}  # around each limit
MAX_REFERENCES = 3
MAX_LOOKED_UP_CASES = 10


@dataclass(frozen=True)
class Difference:
    harness: str
    problem: Problem
    sample: Sample
    result: Result
    said: str  # by the harness, if it refused


def explanation(difference: Difference) -> str | None:
    is_accepted = difference.result.verdict is Verdict.AC
    return _why_only_here(difference) if is_accepted else _why_only_there(difference)


def _why_only_here(difference: Difference) -> str | None:
    problem, source, said = difference.problem, difference.sample.source, difference.said
    if re.search("(?i)timeout|timed out", said):
        return "right here only: the harness counts wall time, and so the machine's load"
    if difference.harness == "apps" and "__main__" in source:
        return "right here only: the harness never runs what is under `if __name__ == '__main__'`"
    if difference.harness == "apps" and re.search("not callable|compilation error", said):
        return "right here only: the harness removes `exit`, or breaks the program as it indents it"
    if problem.signature and "is not defined" in said:
        return "right here only: a function gets all the names that LeetCode supplies"
    if problem.kind != "stdio" or not said.startswith("Wrong answer"):
        return None
    pairs = [
        (ran.output, case.output) for ran, case in zip(difference.result.cases, problem.cases, strict=True)
    ]
    if all(given.split() == wanted.split() for given, wanted in pairs):
        return "right here only: the same words, with other white space"
    if problem.checker.options.keys() & {"ignore_case", "any_order"} and difference.harness != "codecontests":
        return "right here only: the statement allows any letter case or order"
    if "tolerance" in problem.checker.options and any("." in given for given, _ in pairs):
        return "right here only: a real number within the problem's tolerance"
    return None


def _why_only_there(difference: Difference) -> str | None:
    problem = difference.problem
    if problem.title in ("are_equivalent", "sum_div"):
        return "wrong, but the harness passes any answer, or 0, for this task"
    cases = zip(difference.result.cases, problem.cases, strict=False)
    failed = [(ran.output, case.output) for ran, case in cases if ran.verdict is Verdict.WA]
    if problem.kind != "stdio" or not failed:
        return None
    given, wanted = failed[0]
    if difference.harness == "apps" and _sets_of_words(given) == _sets_of_words(wanted):
        return "unlike the stored answer, but the harness falls back on sets of words, rounded to 3 decimals"
    if difference.harness == "codecontests" and _as_floats(given) == _as_floats(wanted):
        return "wrong, but the harness compares long integers as floats"
    return None


def _as_floats(text: str) -> list[float | str]:
    return [float(word) if re.fullmatch(r"-?\d+(\.\d*)?", word) else word for word in text.split()]


def _sets_of_words(text: str) -> set[frozenset[float | str]]:
    lines = filter(None, map(_as_floats, text.splitlines()))
    return {frozenset(round(each, 3) if isinstance(each, float) else each for each in line) for line in lines}


def _problems(format_name: str, path: Path, pool: Pool) -> dict[str, Problem]:
    problems = {}
    for finding in FORMATS[format_name](path):
        if isinstance(finding, Skipped):
            print(f"{finding.id}: skipped: {finding.reason}")
            continue
        problem = (
            with_reference_outputs(finding.problem, pool) if isinstance(finding, Unanswered) else finding
        )
        if isinstance(finding, Unanswered) and len(problem.cases) < len(finding.problem.cases):
            print(f"{problem.task_id}: {len(problem.cases)} of {len(finding.problem.cases)} inputs were kept")
        problems[problem.task_id] = problem
    return problems


def _derived(harness: str, problems: dict[str, Problem], rows: dict[str, Any]) -> Iterator[Sample]:
    timed_kinds = set()
    for number, (task_id, problem) in enumerate(problems.items()):
        if harness in ("evalplus", "humaneval"):
            source, name = problem.references[0].source, rows[task_id]["entry_point"]
            reference, *others = harness_samples.variants(task_id, source, name)
            yield from (reference, others[number % len(others)])
        elif problem.references:
            for reference in problem.references[:MAX_REFERENCES]:
                sample = Sample(task_id, "reference", reference.source)
                yield from (sample, *harness_samples.without_imports(sample))
        elif harness != "apps" and len(problem.cases) <= MAX_LOOKED_UP_CASES:
            is_timed = len(problem.cases) <= 3 and problem.kind not in timed_kinds
            timed_kinds |= {problem.kind} if is_timed else set()
            yield from harness_samples.looking_up(problem, SLOW_SECONDS[harness] if is_timed else ())


def _judged(pool: Pool, problems: dict[str, Problem], samples: list[Sample]) -> list[Result]:
    jobs = (Job(problems[each.task_id], "python", each.source, True, 1 << 16) for each in samples)
    return [future.result() for future in list(map(pool.submit, jobs))]


def _in_harness(python: Path, task: dict[str, Any]) -> list[tuple[bool, str]]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "task.json").write_text(json.dumps(task))
        command = [str(python.absolute()), "-W", "ignore", str(PEER), "task.json"]
        ran = subprocess.run(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, check=True
        )
    return list(map(json.loads, ran.stdout.splitlines()))


def _id_of(fields: dict[str, Any]) -> str:
    return str(next(fields[name] for name in ID_FIELDS if name in fields))


@click.command(help=__doc__)
@click.argument(
    "harness", type=click.Choice(["apps", "livecodebench", "codecontests", "humaneval", "evalplus"])
)
@click.argument("checkout", type=Path)
@click.argument("path", type=Path)
@click.argument("sample_files", type=Path, nargs=-1)
@click.option("--peers-python", type=Path, required=True, help="Of an environment in which the harness runs.")
@click.option("--hub-copy", type=Path, help="EvalPlus's file in the hub's shape, to be judged on as well.")
def main(
    harness: str,
    checkout: Path,
    path: Path,
    sample_files: tuple[Path, ...],
    peers_python: Path,
    hub_copy: Path | None,
) -> None:
    rows = {_id_of(row.fields): row.fields for row in read_rows(path)}
    format_name = next(iter(rows)).partition("/")[0].lower() if harness == "evalplus" else harness
    given = [row.fields for file in sample_files for row in read_rows(file)]
    samples = [Sample(_id_of(fields), "published", fields["solution"]) for fields in given]
    with Pool() as pool:
        problems = _problems(format_name, path, pool)
        samples = sorted([*samples, *_derived(harness, problems, rows)], key=lambda each: each.task_id)
        results = _judged(pool, problems, samples)
        if hub_copy:
            copies = _problems(format_name, hub_copy, pool)
            copies = {name: copies.get(name) or copies[name.partition("/")[2]] for name in problems}
            pairs = zip(samples, results, _judged(pool, copies, samples), strict=True)
            unlike = [
                (each, a, b) for each, a, b in pairs if (a.verdict is Verdict.AC) != (b.verdict is Verdict.AC)
            ]
            print(f"hub copy: {len(samples) - len(unlike)} of {len(samples)} pass or fail alike")
            for each, release, copy in unlike:
                print(f"  {each.task_id}, {each.manner}: {release.verdict}, and {copy.verdict} on the copy")
    task = {"harness": harness, "checkout": str(checkout.absolute()), "rows": rows}
    outcomes = _in_harness(
        peers_python, task | {"samples": [(each.task_id, each.source) for each in samples]}
    )

    reasons: Counter[str | None] = Counter()
    for sample, result, (passed, said) in zip(samples, results, outcomes, strict=True):
        if passed != (result.verdict is Verdict.AC):
            reason = explanation(Difference(harness, problems[sample.task_id], sample, result, said))
            reasons[reason] += 1
            print(f"{sample.task_id}, {sample.manner}: {result.verdict} here: {reason or repr(said)}")
    passes = sum(passed for passed, _ in outcomes)
    print(f"\n{len(samples) - reasons.total()} of {len(samples)} agree. The harness passes {passes}.")
    for reason, count in reasons.most_common():
        print(f"{count:5} {reason or 'UNEXPLAINED'}")
    raise SystemExit(1 if reasons[None] else 0)


if __name__ == "__main__":
    main()
