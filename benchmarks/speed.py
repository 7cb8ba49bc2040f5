"""Submissions judged a second: the whole of `codearena evaluate`, against its peers on the same cores.

The contenders take turns. Ours starts each round from the same arena, as its first model unless the row says
otherwise. No two samples are equal, since equal code is judged once. A contender that lacks its option is
left out.

`--peers-python` is an environment with `evalplus` and `human-eval`. The peers have no sandbox, so give
`--models` only samples that you trust. EvalPlus gets a round beforehand, in which it stores its expected
answers.

The docs' figures have 300 Python submissions, 4 variants of the canonical solutions to 95 HumanEval problems,
and 30 submissions in the other rows. Off the site, stock DMOJ gets only the first 18 Python or 6 other ones,
and a function as a program whose `main` reads one case.
"""

import shlex
import shutil
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

import click

from benchmarks.commands import rounds_option
from benchmarks.contenders import STANDALONE, Bench, Contender, Entry, Judged, write_lines
from benchmarks.rows import print_heading, print_row, ratios
from benchmarks.workloads import functions, programs
from problem_importers.rows import read_rows

OURS = "CodeArena"
STOCK = "stock DMOJ"
MAX_DISAGREEMENT = 0.035  # EvalPlus has its own copy of the tests, which a canonical solution may fail
JUDGES_NOTICE_SECONDS = 10
OUR_LIMIT = {"min_time_limit": 4}  # seconds for a call, as in its later code


@dataclass(frozen=True)
class Options:
    size: float
    peers_python: Path | None
    livecodebench: Path | None
    humaneval: Path | None
    humaneval_plus: Path | None
    models: tuple[Path, Path] | None
    site_manage: str | None
    site_problems: Path | None

    def count(self, usual: int) -> int:
        return max(1, round(usual * self.size))


Contenders = dict[str, Contender]


def _first_model(bench: Bench, entries: list[Entry], language: str = "python") -> Contender:
    return bench.from_now(bench.arena(bench.imported(entries), entries, language))


def python_stdio(bench: Bench, options: Options) -> Contenders:
    entries = programs("python", options.count(300), 20)
    return {
        OURS: _first_model(bench, entries),
        **_livecodebench(bench, options, entries),
        "a bare fork for each case": bench.bare_forks(entries),
        STOCK: bench.stock_dmoj(entries[: options.count(18)], "python"),
    }


def first_command(bench: Bench, options: Options) -> Contenders:
    """With an empty cache, so the judge calibrates itself."""
    entries = programs("python", options.count(300), 20)
    newcomer = replace(bench, variables={"HOME": str(bench.new_folder())})
    ours = _first_model(newcomer, entries)

    def first() -> Judged:
        shutil.rmtree(Path(newcomer.variables["HOME"], ".cache"), ignore_errors=True)
        return ours()

    return {OURS: first, **_livecodebench(bench, options, entries)}


def one_core(bench: Bench, options: Options) -> Contenders:
    entries = programs("python", options.count(300), 20)
    dataset = bench.imported(entries)
    return {
        name: bench.from_now(bench.arena(dataset, entries, "python", cores=cores))
        for name, cores in ((OURS, bench.cores), ("itself on one core", bench.cores[:1]))
    }


def python_function(bench: Bench, options: Options) -> Contenders:
    entries = functions("python", options.count(300), 100)
    return {OURS: _first_model(bench, entries), **_livecodebench(bench, options, entries)}


def _livecodebench(bench: Bench, options: Options, entries: list[Entry]) -> Contenders:
    if not options.peers_python or not options.livecodebench:
        return {}
    return {"LiveCodeBench": bench.livecodebench(entries, options.peers_python, options.livecodebench)}


def _canonical(path: Path, variants: range) -> list[dict[str, str]]:
    rows = [row.fields for row in read_rows(path)]
    return [
        {"task_id": row["task_id"], "solution": f"{row['prompt']}{row['canonical_solution']}\n_ = {number}\n"}
        for number in variants
        for row in rows
    ]


def _evaluating(bench: Bench, samples: str, model: str = "last") -> Contender:
    return lambda: bench.judged(*STANDALONE, "evaluate", samples, "--model", model, "--json")


def _evalplus(bench: Bench, options: Options, samples: str, is_plus: bool) -> Contenders:
    if not options.peers_python or not options.humaneval_plus:
        return {}
    rows = [row.fields | ({} if is_plus else {"plus_input": []}) for row in read_rows(options.humaneval_plus)]
    problems = write_lines(bench.new_folder() / "plus.jsonl", rows)
    task = {"samples": samples, "problems": problems, "is_plus": is_plus}
    rules = {"EvalPlus": {}} | ({"EvalPlus with our time limit": OUR_LIMIT} if is_plus else {})
    peers = {
        name: bench.unsandboxed("evalplus", options.peers_python, rules=own, **task)
        for name, own in rules.items()
    }
    peers["EvalPlus"]()
    return peers


def humaneval(bench: Bench, options: Options) -> Contenders:
    if not options.humaneval:
        return {}
    folder, answers = bench.new_folder(), _canonical(options.humaneval, range(options.count(4)))
    samples = write_lines(folder / "samples.jsonl", answers)
    bench.run(*STANDALONE, "import", "humaneval", options.humaneval)
    contenders = {
        OURS: bench.from_now(_evaluating(bench, samples)),
        **_evalplus(bench, options, samples, False),
    }
    if python := options.peers_python:
        rows = {row.fields["task_id"]: row.fields for row in read_rows(options.humaneval)}
        completions = [
            {**each, "completion": each["solution"].removeprefix(rows[each["task_id"]]["prompt"])}
            for each in answers
        ]
        files = {"samples": completions, "problems": list(rows.values())}
        paths = {name: write_lines(folder / f"own-{name}.jsonl", lines) for name, lines in files.items()}
        contenders["human-eval"] = bench.unsandboxed("human_eval", python, **paths)
    return contenders


def _second_model(bench: Bench, options: Options, first: list[object], second: list[object]) -> Contenders:
    paths = [write_lines(bench.new_folder() / "samples.jsonl", rows) for rows in (first, second)]
    bench.run(*STANDALONE, "import", "humaneval", options.humaneval_plus)
    _evaluating(bench, paths[0], "first")()
    return {OURS: bench.from_now(_evaluating(bench, paths[1])), **_evalplus(bench, options, paths[1], True)}


def plus_canonical(bench: Bench, options: Options) -> Contenders:
    """Every solution has a rival of just its speed, which is the most work for timing."""
    if not options.humaneval_plus:
        return {}
    return _second_model(
        bench, options, *(_canonical(options.humaneval_plus, range(n, n + 1)) for n in (0, 1))
    )


def plus_models(bench: Bench, options: Options) -> Contenders:
    if not options.humaneval_plus or not options.models:
        return {}
    return _second_model(
        bench, options, *([row.fields for row in read_rows(each)] for each in options.models)
    )


def _compiled(language: str) -> Callable[[Bench, Options], Contenders]:
    def contenders(bench: Bench, options: Options) -> Contenders:
        entries = functions(language, options.count(30), 20)
        return {
            OURS: _first_model(bench, entries, language),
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
    "plus-models": plus_models,
    "plus-canonical": plus_canonical,
    "first-command": first_command,
    "one-core": one_core,
    "cpp": _compiled("cpp"),
    "java": _compiled("java"),
    "site": site,
}
TARGETS = {
    ("python-stdio", "LiveCodeBench"): 2,
    ("python-function", "LiveCodeBench"): 2,
    ("humaneval", "EvalPlus"): 1.5,
    ("plus-models", "EvalPlus"): 1.5,
    ("plus-canonical", "EvalPlus"): 1.5,
    ("first-command", "LiveCodeBench"): 1.2,
}


def rates(contenders: Contenders, rounds: int, are_right: bool = True) -> dict[str, list[float]]:
    """Each one's submissions a second, round by round. They must accept nearly the same share."""
    found: dict[str, list[float]] = {name: [] for name in contenders}
    accepted = {"a judge that is right": 1.0} if are_right else {}
    for _ in range(rounds):
        for name, contender in contenders.items():
            seconds, lines = contender()
            found[name].append(len(lines) / seconds)
            accepted[name] = fmean(line["verdict"] == "AC" for line in lines)
            if max(accepted.values()) - min(accepted.values()) > MAX_DISAGREEMENT:
                raise click.ClickException(f"The judges accept different shares: {accepted}")
    return found


existing = click.Path(exists=True, path_type=Path)


@click.command(help=__doc__)
@click.argument("works", nargs=-1, type=click.Choice(list(WORK)))
@rounds_option(3)
@click.option(
    "--size", type=click.FloatRange(0, min_open=True), default=1, help="Scales the submissions' number."
)
@click.option("--peers-python", type=existing, help="Of an environment with evalplus and human-eval.")
@click.option("--livecodebench", type=existing, help="A checkout of it.")
@click.option("--humaneval", type=existing, help="HumanEval's problems.")
@click.option("--humaneval-plus", type=existing, help="The same problems from HumanEval+.")
@click.option("--models", type=existing, nargs=2, help="Two models' samples, with a whole `solution` each.")
@click.option("--site-manage", help="manage.py of a DMOJ site for tests. It keeps the problems and accounts.")
@click.option("--site-problems", type=existing, help="That site's problem folder.")
def main(works: tuple[str, ...], rounds: int, **given: object) -> None:
    options = Options(**given)
    print_heading()
    for work in works or WORK:
        with tempfile.TemporaryDirectory() as folder:
            found = rates(WORK[work](Bench(Path(folder)), options), rounds, are_right=work != "plus-models")
        for name, own in found.items():
            print_row(f"{work}: {name}", own, "a second")
            if name != OURS:
                target = f"at least {TARGETS[work, name]}" if (work, name) in TARGETS else ""
                print_row(f"{work}: {OURS} against {name}", ratios(found[OURS], own), "times", target)


if __name__ == "__main__":
    main()
