"""Submissions judged a second: the whole of `codearena evaluate`, against its peers on the same cores.

The contenders take turns. The peers have no sandbox, so they get only this benchmark's own solutions and
HumanEval's canonical ones. A contender that lacks its option is left out.

`--peers-python` is an environment with `evalplus` and `human-eval`. The docs' figures have 300 Python
submissions, 4 copies of the canonical solutions to 95 HumanEval problems, and 30 submissions in the other
rows. Off the site, stock DMOJ gets only the first 18 Python or 6 other ones, and a function as a program
whose `main` reads one case.

What limits the speed: a stdio case is a fresh process, at about 2 ms against 0.3 ms for a bare fork, mostly
in page faults. A HumanEval sample takes three processes and 9 to 13 ms, where the peers use one. The 0.8 s
before the first verdict, and storing the results, use one core.
"""

import shlex
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

import click

from benchmarks.contenders import Bench, Contender, Entry, write_lines
from benchmarks.workloads import functions, programs
from problem_importers import FORMATS
from problem_importers.rows import read_rows

OURS = "CodeArena"
ONE_CORE = "CodeArena on 1 core"
STOCK = "stock DMOJ"
MAX_REFUSED_SHARE = 0.02  # EvalPlus has its own copy of the tests, which a canonical solution may fail
JUDGES_NOTICE_SECONDS = 10


@dataclass(frozen=True)
class Options:
    size: float
    peers_python: Path | None
    livecodebench: Path | None
    humaneval: Path | None
    humaneval_plus: Path | None
    site_manage: str | None
    site_problems: Path | None

    def count(self, usual: int) -> int:
        return max(1, round(usual * self.size))


Contenders = dict[str, Contender]


def python_stdio(bench: Bench, options: Options) -> Contenders:
    entries = programs("python", options.count(300), 20)
    dataset = bench.imported(entries)
    return {
        OURS: bench.arena(dataset, entries, "python"),
        ONE_CORE: bench.arena(dataset, entries, "python", cores=bench.cores[:1]),
        STOCK: bench.stock_dmoj(entries[: options.count(18)], "python"),
        **_livecodebench(bench, options, entries),
        **_livecodebench(replace(bench, cores=bench.cores[:1]), options, entries, " on 1 core"),
    }


def python_function(bench: Bench, options: Options) -> Contenders:
    entries = functions("python", options.count(300), 100)
    ours = bench.arena(bench.imported(entries), entries, "python")
    return {OURS: ours, **_livecodebench(bench, options, entries)}


def _livecodebench(bench: Bench, options: Options, entries: list[Entry], note: str = "") -> Contenders:
    if not options.peers_python or not options.livecodebench:
        return {}
    return {f"LiveCodeBench{note}": bench.livecodebench(entries, options.peers_python, options.livecodebench)}


def humaneval(bench: Bench, options: Options) -> Contenders:
    if not options.humaneval:
        return {}
    copies = options.count(4)
    entries = [
        Entry(each, each.references[0].source) for each in FORMATS["humaneval"](options.humaneval)
    ] * copies
    contenders = {OURS: bench.arena(bench.imported(entries), entries, "python")}
    if python := options.peers_python:
        folder, rows = bench.new_folder(), [row.fields for row in read_rows(options.humaneval)]
        answers = [{"task_id": row["task_id"], "completion": row["canonical_solution"]} for row in rows]
        samples = write_lines(folder / "samples.jsonl", answers * copies)
        problems = write_lines(folder / "problems.jsonl", rows)
        contenders["human-eval"] = bench.unsandboxed("human_eval", python, samples=samples, problems=problems)
        if options.humaneval_plus:  # only for its form of the same base tests
            rows = [{**row.fields, "plus_input": []} for row in read_rows(options.humaneval_plus)]
            problems = write_lines(folder / "plus.jsonl", rows)
            contenders["evalplus"] = bench.unsandboxed("evalplus", python, samples=samples, problems=problems)
    return contenders


def _compiled(language: str) -> Callable[[Bench, Options], Contenders]:
    def contenders(bench: Bench, options: Options) -> Contenders:
        entries = functions(language, options.count(30), 20)
        return {
            OURS: bench.arena(bench.imported(entries), entries, language),
            STOCK: bench.stock_dmoj(programs(language, options.count(6), 20), language),
        }

    return contenders


def site(bench: Bench, options: Options) -> Contenders:
    if not options.site_manage or not options.site_problems:
        return {}
    command = [*shlex.split(options.site_manage), "codearena"]
    entries = programs("python", options.count(30), 20)
    ours, stock = (bench.imported(entries, command) for _ in range(2))
    for path in options.site_problems.glob(f"{stock}*/init.yml"):
        lines = path.read_text().splitlines(keepends=True)
        path.write_text("".join(line for line in lines if not line.startswith("custom_judge:")))
    time.sleep(JUDGES_NOTICE_SECONDS)
    return {
        OURS: bench.arena(ours, entries, "python", command),
        STOCK: bench.arena(stock, entries, "python", command),
    }


WORK = {
    "python-stdio": python_stdio,
    "python-function": python_function,
    "humaneval": humaneval,
    "cpp": _compiled("cpp"),
    "java": _compiled("java"),
    "site": site,
}


def rate(name: str, contender: Contender) -> float:
    seconds, lines = contender()
    if refused := [line for line in lines if line["verdict"] != "AC"]:
        complaint = f"{name} refused {len(refused)} of {len(lines)} right solutions, such as {refused[0]}"
        if len(refused) > MAX_REFUSED_SHARE * len(lines):
            raise click.ClickException(complaint)
        click.echo(complaint, err=True)
    return len(lines) / seconds


def spread(values: list[float]) -> str:
    return f"{median(values):.2f} ({min(values):.2f} to {max(values):.2f})"


existing = click.Path(exists=True, path_type=Path)


@click.command(help=__doc__)
@click.argument("works", nargs=-1, type=click.Choice(list(WORK)))
@click.option("--rounds", type=click.IntRange(1), default=3, show_default=True)
@click.option(
    "--size", type=click.FloatRange(0, min_open=True), default=1, help="Scales the submissions' number."
)
@click.option("--peers-python", type=existing, help="Of an environment with evalplus and human-eval.")
@click.option("--livecodebench", type=existing, help="A checkout of it.")
@click.option("--humaneval", type=existing, help="HumanEval's problems.")
@click.option("--humaneval-plus", type=existing, help="The same problems from HumanEval+, for evalplus.")
@click.option("--site-manage", help="manage.py of a DMOJ site for tests. It keeps the problems and accounts.")
@click.option("--site-problems", type=existing, help="That site's problem folder.")
def main(works: tuple[str, ...], rounds: int, **given: object) -> None:
    options = Options(**given)
    print("| Work | Judge | Submissions a second | CodeArena's speed over it |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        for work in works or WORK:
            contenders = WORK[work](Bench(Path(folder)), options)
            turns = [{name: rate(name, each) for name, each in contenders.items()} for _ in range(rounds)]
            for name in contenders:
                ratio = "" if name == OURS else spread([turn[OURS] / turn[name] for turn in turns])
                print(f"| {work} | {name} | {spread([turn[name] for turn in turns])} | {ratio} |", flush=True)


if __name__ == "__main__":
    main()
