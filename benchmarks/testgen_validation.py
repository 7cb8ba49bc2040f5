"""How good offline test generation is, by real solutions that take no part in it.

python -m benchmarks.testgen_validation humaneval|mutants|leetcode --help

A folder of SOLUTIONS has one folder a problem, named as in doocs/leetcode (`0001.Two Sum`) or
walkccc/LeetCode (`1. Two Sum`), with Python files in it.

The docs' figures use these inputs. humaneval: 95 problems of HumanEval+ without their extra inputs, and
programs from YerbaPage/MGDebugger; then the other 69 likewise.
mutants: 32 problems of LeetCodeDataset 0.3.1 cut down to their examples
(5 more got no tests), and solutions from walkccc/LeetCode; half of a reference's mutants choose the cases,
and the other half are counted. leetcode: 38 problems, of which 31 got tests, with samples from
emrgnt-cmplxty/zero-shot-replication and one reference each from doocs/leetcode.
"""

import hashlib
import json
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from judge_executors.answers import with_reference_outputs
from judge_executors.pool import Pool
from judge_executors.problem import Problem, Reference
from judge_executors.results import Verdict
from problem_importers import FORMATS, Skipped, Unanswered
from problem_importers.rows import read_rows
from testgen.generation import Options, generate
from testgen.mutants import Mutant, mutants_of
from testgen.runner import judged, with_time_limit
from testgen.strength import measurable, mutant_kills

PATH = click.Path(exists=True, path_type=Path)
MAX_CASES = 30
SAMPLE_SECONDS = 1  # or four times the reference's time, as in EvalPlus


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("plus", type=PATH)
@click.argument("samples", type=PATH)
@click.option("--part", nargs=2, default=(0, 1), metavar="K N", help="Only every Nth problem, from the Kth.")
def humaneval(plus: Path, samples: Path, part: tuple[int, int]) -> None:
    """HumanEval+ without its extra inputs, against the samples that those inputs catch.

    A sample that is only too slow for them should stay accepted, as the statements set no limits.
    """
    solutions = samples_in(samples)
    counts: Counter[str] = Counter()
    rows = sorted((row.fields for row in read_rows(plus)), key=lambda row: digest(row["task_id"]))
    with Pool(1) as pool:
        for row in rows[part[0] :: part[1]]:
            problem = answered(pool, row | {"plus_input": []})
            codes = [sample["solution"] for sample in solutions[problem.task_id] if sample["published_pass"]]
            if not (codes := [code for code in codes if passes(pool, problem, code)]):
                continue
            stronger = strengthened(pool, problem, Options(), counts)
            full = answered(pool, row)
            reference_seconds = (judged(pool, full, full.references[0]).cpu_ms or 0) / 1000
            full = with_time_limit(full, max(SAMPLE_SECONDS, 4 * reference_seconds))
            for code in codes:
                result = judged(pool, full, Reference("python", code), is_stopping=False)
                faults = {case.verdict for case in result.cases} - {Verdict.AC, Verdict.SC}
                is_wrong = bool(faults - {Verdict.TLE, Verdict.MLE})
                kind = "is wrong on" if is_wrong else "is only too slow for" if faults else "passes"
                is_accepted = passes(pool, stronger, code)
                tally(counts, f"{kind} the plus tests", problem.task_id, not is_wrong, is_accepted)
    report(counts)


def answered(pool: Pool, row: dict) -> Problem:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "row.jsonl")
        path.write_text(json.dumps(row))
        return with_reference_outputs(next(problems_in("humaneval", path)), pool)


@main.command()
@click.argument("dataset", type=PATH)
@click.argument("solutions", type=PATH)
@click.option("--problems", "wanted", default=32, help="Stop when this many have got tests.")
def mutants(dataset: Path, solutions: Path, wanted: int) -> None:
    """LeetCodeDataset cut down to its examples, against its published suites, on held-out mutants."""
    known_good = solutions_in(solutions)
    counts: Counter[str] = Counter()
    with Pool(1) as pool:
        for published in sorted(problems_in("leetcode-dataset", dataset), key=lambda p: digest(p.task_id)):
            if counts["problems with new tests"] == wanted:
                break
            if not published.example_count or not published.references or not published.cases[0].output:
                continue
            examples = replace(published, cases=published.cases[: published.example_count])
            options = Options(max_cases=MAX_CASES - len(examples.cases), mutate=lambda code: half(code, 0))
            ours = strengthened(pool, examples, options, counts)
            if ours is examples:
                continue
            source = published.references[0].source
            held_out, killed = half(source, 1), {}
            for name, suite in {"examples": examples, "ours": ours, "published": published}.items():
                kills = mutant_kills(pool, suite, source, held_out, measurable(pool, suite, source))
                killed[name] = sum(map(bool, kills))
                counts[f"held-out mutants killed by: {name}"] += killed[name]
                counts[f"cases in: {name}"] += len(suite.cases)
            print(f"  of {len(held_out)} held-out mutants: {killed}")
            counts["held-out mutants"] += len(held_out)
            counts["problems where ours kills at least as many"] += killed["ours"] >= killed["published"]
            for code in known_good.get(letters(published.task_id), ()):
                if passes(pool, examples, code):
                    tally(counts, "known good", ours.task_id, True, passes(pool, ours, code))
    report(counts)


@main.command()
@click.argument("records", type=PATH)
@click.argument("samples", type=PATH)
@click.argument("solutions", type=PATH)
def leetcode(records: Path, samples: Path, solutions: Path) -> None:
    """Samples that LeetCode itself judged. SOLUTIONS gives the references, which its records lack."""
    judged_samples, references = samples_in(samples), solutions_in(solutions)
    counts: Counter[str] = Counter()
    with Pool(1) as pool:
        for problem in problems_in("leetcode", records):
            if problem.task_id not in judged_samples:
                continue
            codes = references.get(letters(problem.task_id), ())
            given = replace(problem, references=tuple(Reference("python", code) for code in codes))
            stronger = strengthened(pool, given, Options(), counts)
            for sample in judged_samples[problem.task_id]:
                is_right, code = sample["published_pass"], sample["solution"]
                kind = "LeetCode's passes" if is_right else "LeetCode's failures"
                passes_examples = passes(pool, problem, code)
                counts[f"{kind}, examples alone: {'accepted' if passes_examples else 'rejected'}"] += 1
                is_accepted = passes_examples and passes(pool, stronger, code)
                tally(counts, f"{kind}, generated tests", problem.task_id, is_right, is_accepted)
    report(counts)


def problems_in(format_name: str, path: Path) -> Iterator[Problem]:
    for finding in FORMATS[format_name](path):
        if not isinstance(finding, Skipped):
            yield finding.problem if isinstance(finding, Unanswered) else finding


def samples_in(folder: Path) -> dict[str, list[dict]]:
    samples: dict[str, list[dict]] = {}
    for row in (row for file in sorted(folder.glob("*.jsonl")) for row in read_rows(file)):
        samples.setdefault(row.fields["task_id"], []).append(row.fields)
    return samples


def solutions_in(folder: Path) -> dict[str, list[str]]:
    solutions: dict[str, list[str]] = {}
    for file in sorted(folder.rglob("*.py")):
        solutions.setdefault(letters(file.parent.name.partition(".")[2]), []).append(file.read_text())
    return solutions


def letters(title: str) -> str:
    return re.sub("[^a-z0-9]", "", title.lower())


def digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


def half(source: str, which: int) -> list[Mutant]:
    return mutants_of(source)[which::2]


def passes(pool: Pool, problem: Problem, source: str) -> bool:
    return judged(pool, problem, Reference("python", source)).verdict is Verdict.AC


def strengthened(pool: Pool, problem: Problem, options: Options, counts: Counter[str]) -> Problem:
    outcome = generate(problem, pool, options)
    print(f"{problem.task_id}: added {outcome.added} ({outcome.large} large). {outcome.note}", flush=True)
    counts["problems with new tests" if outcome.added else "problems left as they were"] += 1
    return outcome.problem


def tally(counts: Counter[str], kind: str, task_id: str, is_right: bool, is_accepted: bool) -> None:
    counts[f"{kind}: {'accepted' if is_accepted else 'rejected'}"] += 1
    if is_right != is_accepted:
        print(f"  MISS {task_id}: a {'right one is rejected' if is_right else 'wrong one is accepted'}")


def report(counts: Counter[str]) -> None:
    print("", *(f"{count:6} {name}" for name, count in sorted(counts.items())), sep="\n")


if __name__ == "__main__":
    main()
