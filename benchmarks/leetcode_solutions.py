"""Judges real accepted LeetCode solutions on their problems' examples, and counts how many we accept.

RECORDS is a folder of GraphQL question records, such as `leetcode/originData` of
coder-xiaomo/leetcode-problemset. SOLUTIONS is a folder with public collections in it, laid out as
doocs/leetcode (`0001.Title/Solution.py`) or neetcode-gh/leetcode (`0001-slug.py`). Each failure is
printed with its file and cause, then the table. For example:

    python -m benchmarks.leetcode_solutions RECORDS SOLUTIONS --language java --limit 50 --jobs 1
"""

import copy
import hashlib
import itertools
import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

import click

from judge_executors.drivers import why_not_offered
from judge_executors.drivers.source_text import code_only
from judge_executors.jobs import Job
from judge_executors.pool import Pool
from judge_executors.problem import Problem
from judge_executors.results import Result, Verdict
from problem_importers import InputError
from problem_importers.leetcode import graphql
from problem_importers.rows import Row

SUFFIXES = {
    **{"python": ".py", "c": ".c", "cpp": ".cpp", "java": ".java", "go": ".go", "javascript": ".js"},
    **{"typescript": ".ts", "rust": ".rs", "csharp": ".cs", "ruby": ".rb", "php": ".php"},
    **{"kotlin": ".kt", "scala": ".scala"},
}
NUMBERED = re.compile(r"(?:^|/)(\d{4})(?:\.[^/]*/Solution|-[^/]*)\.\w+$")
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command(help=__doc__)
@click.argument("records", type=FOLDER)
@click.argument("solutions", type=FOLDER)
@click.option(
    "--language", "languages", type=click.Choice(list(SUFFIXES)), multiple=True, help="Default: all."
)
@click.option("--limit", type=click.IntRange(1), help="Solutions a language. The same ones every time.")
@click.option("--only", multiple=True, metavar="SLUG", help="Judge only this problem.")
@click.option("--jobs", type=click.IntRange(1), help="Default: one for each core.")
def main(
    records: Path,
    solutions: Path,
    languages: tuple[str, ...],
    limit: int | None,
    only: tuple[str, ...],
    jobs: int | None,
) -> None:
    try:
        questions = {
            str(row.fields.get("questionFrontendId")).zfill(4): row
            for row in graphql.questions(records)
            if isinstance(row, Row) and (not only or row.fields.get("titleSlug") in only)
        }
        files = sorted(solutions.rglob("*.*"))
        table = ["| Language | Solutions | Accepted | Share | Failures on problems with several answers |"]
        table.append("| --- | ---: | ---: | ---: | ---: |")
        with Pool(jobs) as pool:
            for language in languages or SUFFIXES:
                chosen = list(itertools.islice(solutions_in(files, language, questions), limit))
                table.append(judge_all(pool, language, chosen))
    except InputError as error:
        raise click.UsageError(str(error)) from None
    print("\n".join(["", *table]))


def solutions_in(
    files: list[Path], language: str, questions: dict[str, Row]
) -> Iterator[tuple[Problem, Path]]:
    """One for each problem, in an order that favours neither old problems nor new ones."""
    by_number: dict[str, Path] = {}
    for file in files:
        if file.suffix == SUFFIXES[language] and (match := NUMBERED.search(file.as_posix())):
            by_number.setdefault(match[1], file)
    for number in sorted(by_number.keys() & questions, key=lambda n: hashlib.sha256(n.encode()).digest()):
        [problem] = graphql.findings_of([copy.deepcopy(questions[number])])  # reading empties a row
        if isinstance(problem, Problem) and not why_not_offered(problem, language):
            yield problem, by_number[number]


def first_solution(file: Path) -> str:
    """Some Kotlin and Scala files hold one whole submission after another, each with the same class."""
    source = file.read_text("utf-8", "replace")
    if file.suffix not in (".kt", ".scala"):
        return source
    declared = set()
    for match in re.finditer(r"^(?:class|object) \w+", code_only(source), re.MULTILINE):
        if match[0] in declared:
            return source[: match.start()]
        declared.add(match[0])
    return source


def judge_all(pool: Pool, language: str, chosen: list[tuple[Problem, Path]]) -> str:
    """Prints each failure, and gives the language's row of the table."""
    print(f"{language}: judging {len(chosen)} solutions", file=sys.stderr)
    futures = [pool.submit(Job(problem, language, first_solution(file))) for problem, file in chosen]
    failed = []
    for (problem, file), future in zip(chosen, futures, strict=True):
        result = future.result()
        if result.verdict is not Verdict.AC:
            failed.append(problem)
            flag = " (several answers)" if problem.held_out else ""
            print(f"{result.verdict} {language} {problem.task_id}{flag}: {file}")
            print(textwrap.indent(cause(problem, result), "    "), flush=True)
    accepted = len(chosen) - len(failed)
    share = f"{accepted / len(chosen):.1%}" if chosen else "-"
    return f"| {language} | {len(chosen)} | {accepted} | {share} | {sum(bool(p.held_out) for p in failed)} |"


def cause(problem: Problem, result: Result) -> str:
    for case, outcome in zip(problem.cases, result.cases, strict=False):
        if outcome.verdict is Verdict.WA:
            return f"for {case.input[:200]}\ngave {outcome.output[:200]}\nnot {case.output[:200]}"
        if outcome.verdict is not Verdict.AC:
            return f"for {case.input[:200]}\n{outcome.feedback} {outcome.stderr.strip()[:500]}"
    return result.message.strip()[:700]


if __name__ == "__main__":
    main()
