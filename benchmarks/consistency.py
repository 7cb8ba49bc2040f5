"""The runtime consistency experiment: copies of one solution should tie, and 25% more work should not.

Each copy goes through `codearena evaluate`, and with --stock through stock DMOJ, on all cores. "Loaded" adds
a busy process for each core. Both judges' times are scored with the default tolerance.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import combinations, product
from pathlib import Path
from statistics import fmean, median, pstdev

import click

from benchmarks.contenders import Bench, Contender, Entry, Judged
from judge_executors.problem import Case, Limits, Problem
from scoring.points import DEFAULT_RULES, efficiency_score

# The longest common subsequence of ROWS and 2,000 numbers.
SOURCES = {
    "python": """
def main():
    above = [0] * 2001
    for i in range(ROWS):
        row = [0] * 2001
        for j in range(1, 2001):
            row[j] = above[j - 1] + 1 if i % 5 == j % 5 else max(above[j], row[j - 1])
        above = row
    print(min(above[2000], 1))
main()
""",
    "cpp": """#include <cstdio>
int table[2][2001];
int main() {
    for (int i = 0; i < ROWS; i++) {
        int *above = table[i % 2], *row = table[1 - i % 2];
        for (int j = 1; j <= 2000; j++)
            row[j] = i % 5 == j % 5 ? above[j - 1] + 1 : above[j] > row[j - 1] ? above[j] : row[j - 1];
    }
    printf("%d", table[0][2000] > 0);
}
""",
    "java": """public class Main {
    public static void main(String[] args) {
        int[][] table = new int[2][2001];
        for (int i = 0; i < ROWS; i++) fill(i, table[i % 2], table[1 - i % 2]);
        System.out.println(Math.min(table[0][2000], 1));
    }
    static void fill(int i, int[] above, int[] row) {
        for (int j = 1; j <= 2000; j++)
            row[j] = i % 5 == j % 5 ? above[j - 1] + 1 : Math.max(above[j], row[j - 1]);
    }
}
""",
}
ROWS = {"python": 84, "cpp": 16500, "java": 13000}  # about 20 ms of work on the reference judge
MACHINES = ("idle", "loaded")
LIMITS = Limits(cpu_seconds=30)
HEADINGS = (
    "Language",
    "Work",
    "Machine",
    "Judge",
    "Median ms",
    "With 25% more",
    "Variation",
    "Same ES",
    "Ordered",
    "Not AC",
    "Seconds",
)


def entries_for(language: str, copies: int, ms: int) -> list[Entry]:
    """The copies, and then as many with more work. Each has a problem of its own, so that each counts."""
    rows = [round(ROWS[language] * ms / 20 * work) for work in (1, 1.25) for _ in range(copies)]
    return [
        Entry(
            Problem(str(n), f"Problem {n}", (Case("", "1\n"),), limits=LIMITS),
            SOURCES[language].replace("ROWS", str(count)),
        )
        for n, count in enumerate(rows)
    ]


def figures(judged: Judged) -> list[str]:
    times = [line["time_ms"] for line in judged.lines]
    light, heavy = times[: len(times) // 2], times[len(times) // 2 :]
    same = [
        one == other
        for copies in (light, heavy)
        for one, other in combinations(
            [efficiency_score(ms, sorted(copies), DEFAULT_RULES) for ms in copies], 2
        )
    ]
    ordered = [
        efficiency_score(more, sorted([less, more]), DEFAULT_RULES) < 1
        for less, more in product(light, heavy)
    ]
    variation = fmean(pstdev(copies) / fmean(copies) for copies in (light, heavy))
    failures = sum(line["verdict"] != "AC" for line in judged.lines)
    shares = [f"{share:.1%}" for share in (variation, fmean(same), fmean(ordered))]
    return [f"{median(light):.1f}", f"{median(heavy):.1f}", *shares, str(failures), f"{judged.seconds:.0f}"]


def as_second_model(evaluate: Contender) -> Judged:
    """Only a solution that has a close rival is given a stable time."""
    evaluate()
    return evaluate()


@contextmanager
def loaded(cores: int) -> Iterator[None]:
    busy = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(cores)]
    try:
        yield
    finally:
        for process in busy:
            process.kill()
            process.wait()


@click.command(help=__doc__)
@click.argument("languages", nargs=-1, type=click.Choice(list(SOURCES)))
@click.option("--copies", type=click.IntRange(2), default=20, show_default=True)
@click.option(
    "--ms", "works_ms", type=click.IntRange(1), multiple=True, default=[20], help="The work. Repeat for more."
)
@click.option("--machine", "machines", type=click.Choice(MACHINES), multiple=True, default=MACHINES)
@click.option("--stock", "has_stock", is_flag=True, help="Also judge with stock DMOJ.")
@click.option("--times", "shows_times", is_flag=True, help="Also print every time, on stderr.")
def main(
    languages: tuple[str, ...],
    copies: int,
    works_ms: tuple[int, ...],
    machines: tuple[str, ...],
    has_stock: bool,
    shows_times: bool,
) -> None:
    print("|", " | ".join(HEADINGS), "|\n|", " | ".join("---" for _ in HEADINGS), "|")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for language, ms in product(languages or SOURCES, works_ms):
            entries = entries_for(language, copies, ms)
            ours = bench.arena(bench.imported(entries), entries, language)
            judges = {"CodeArena": bench.from_now(partial(as_second_model, ours))}
            if has_stock:
                judges["stock DMOJ"] = bench.stock_dmoj(entries, language)
            for machine, name in product(machines, judges):
                with loaded(len(bench.cores)) if machine == "loaded" else nullcontext():
                    judged = judges[name]()
                print(
                    "|", " | ".join([language, f"{ms} ms", machine, name, *figures(judged)]), "|", flush=True
                )
                if shows_times:
                    print([round(line["time_ms"], 1) for line in judged.lines], file=sys.stderr)


if __name__ == "__main__":
    main()
