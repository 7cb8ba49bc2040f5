"""What a jury's checker costs a case, and the peak memory of importing a large package.

python -m benchmarks.contests checkers [--testlib FOLDER]
python -m benchmarks.contests memory [--megabytes N]

Each exits with 1 past its target: 3 ms more than the built-in comparison, or growth by over a fifth.
"""

import random
import shutil
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import click

from benchmarks.import_memory import MAX_GROWTH, peak_mb_of_import
from judge_executors.jobs import Job
from judge_executors.pool import Pool
from judge_executors.problem import Case, Checker, JuryProgram, Problem
from judge_executors.results import Verdict

CASES, ROUNDS = 200, 9
MAX_EXTRA_MS = 3
CASE_MEGABYTES = 10
SUM = "print(sum(map(int, input().split())))"  # it starts quickest, so it adds the least noise
IN_CPP = """#include <fstream>
#include <iostream>
int main(int, char **names) {
    long given, wanted;
    std::ifstream(names[2]) >> wanted;
    return std::cin >> given && given == wanted ? 42 : 43;
}"""
IN_PYTHON = "import sys\nsys.exit(42 if sys.stdin.read().split() == open(sys.argv[2]).read().split() else 43)"


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option(
    "--testlib", type=click.Path(exists=True, path_type=Path), help="A clone of MikeMirzayanov/testlib."
)
def checkers(testlib: Path | None) -> None:
    programs = {
        "C++": JuryProgram("cpp", IN_CPP, "kattis"),
        "Python": JuryProgram("python", IN_PYTHON, "kattis"),
    }
    if testlib:
        header = {"testlib.h": (testlib / "testlib.h").read_text()}
        programs["testlib"] = JuryProgram(
            "cpp", (testlib / "checkers/wcmp.cpp").read_text(), "testlib", header
        )
    plain = Problem("sum", "", tuple(Case(f"{n} 1\n", f"{n + 1}\n") for n in range(CASES)))
    problems = {name: replace(plain, checker=Checker("own", program=each)) for name, each in programs.items()}
    times: dict[str, list[float]] = {name: [] for name in ("built in", *problems)}
    with Pool(1) as pool:
        for _ in range(1 + ROUNDS):
            for name, own in times.items():
                start = time.perf_counter()
                result = pool.submit(Job(problems.get(name, plain), "python", SUM)).result()
                own.append((time.perf_counter() - start) * 1000 / CASES)
                assert result.verdict is Verdict.AC, result.message
    base = times.pop("built in")[1:]  # the first round compiles
    print(f"built in: {statistics.median(base):.2f} ms a case")
    extras = {name: [a - b for a, b in zip(own[1:], base, strict=True)] for name, own in times.items()}
    for name, extra in extras.items():
        low, median, high = statistics.quantiles(extra)
        print(f"{name}: {median:.2f} ms more (quartiles {low:.2f} to {high:.2f})")
    sys.exit(any(statistics.median(extra) > MAX_EXTRA_MS for extra in extras.values()))


def write_package(folder: Path, megabytes: int) -> None:
    """The tests are random, so that compression does not hide their size."""
    (data := folder / "data/secret").mkdir(parents=True)
    (folder / "problem.yaml").write_text("name: Large\nlimits: {time_limit: 1}\n")
    noise = random.Random(0)
    for number in range(megabytes // CASE_MEGABYTES):
        (data / f"{number}.in").write_text(noise.randbytes(CASE_MEGABYTES << 19).hex())
        (data / f"{number}.ans").write_text("1\n")


@main.command()
@click.option("--megabytes", default=1030, help="The larger size. The smaller is a fifth of it.")
def memory(megabytes: int) -> None:
    peaks: dict[str, list[float]] = {"folder": [], "zip": []}
    for size in (megabytes // 5, megabytes):
        with tempfile.TemporaryDirectory() as scratch:
            write_package(folder := Path(scratch, "large"), size)
            paths = {"folder": folder, "zip": Path(shutil.make_archive(str(folder), "zip", folder))}
            for form, path in paths.items():
                start = time.perf_counter()
                peaks[form].append(peak_mb_of_import("kattis", path, 1))
                print(f"{form} of {size} MB: {peaks[form][-1]:.0f} MB, {time.perf_counter() - start:.0f} s")
    sys.exit(any(large / small > MAX_GROWTH for small, large in peaks.values()))


if __name__ == "__main__":
    main()
