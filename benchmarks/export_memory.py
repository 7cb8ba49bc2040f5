"""Peak memory and CPU time of `export` and `import export` on a made-up arena, at two sizes.

python -m benchmarks.export_memory [--jobs N] [FORMAT]...

Exits with 1 if the memory grows by over a fifth from a tenth of the jobs to all, or a ranking differs.
"""

import os
import random
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click
import django

from benchmarks.commands import Home
from benchmarks.import_memory import MAX_GROWTH

FORMATS = ("parquet", "jsonl")
JOBS_PER_PROBLEM = 65
CASES = 10


def fill(home: Path, jobs: int) -> None:
    """Each job has 0.5 KB of code, a prompt and a reply of 1 KB each, and the results of its cases."""
    os.environ.update(
        CODEARENA_HOME=str(home), DJANGO_SETTINGS_MODULE="codearena_dmoj.hosts.standalone.settings"
    )
    django.setup()
    from django.db import transaction

    from codearena_dmoj.accounts import add_account
    from codearena_dmoj.hosts.start import installed_host
    from codearena_dmoj.models import Run, Submission, Transcript
    from codearena_dmoj.problems.storage import store_problem
    from judge_executors.problem import Case, Problem

    installed_host().prepare()
    noise = random.Random(0)

    def text(length: int) -> str:
        return noise.randbytes(length // 2).hex()

    def submission(**columns: object) -> Submission:
        verdict = noise.choice(["AC", "WA"])
        case = {"verdict": verdict, "cpu_ms": noise.uniform(1, 99), "memory_kb": 9000, "output": text(20)}
        result = {"verdict": verdict, "is_solved": verdict == "AC", "cpu_ms": case["cpu_ms"]}
        return Submission(language="python", source=text(500), cases=[case] * CASES, **result, **columns)

    with transaction.atomic():
        runs = [Run.objects.create(account=add_account(f"model {n}")) for n in range(JOBS_PER_PROBLEM)]
        for number in range(jobs // JOBS_PER_PROBLEM):
            cases = tuple(Case(text(200), text(20)) for _ in range(CASES))
            problem = store_problem("made-up", Problem(str(number), text(1000), cases), "made-up")
            new = Submission.objects.bulk_create(
                submission(account=run.account, problem=problem, run=run) for run in runs
            )
            Transcript.objects.bulk_create(
                Transcript(submission=each, prompt=text(1000), reply=text(1000)) for each in new
            )
    from codearena_dmoj.board.refresh import refresh

    refresh()


def peaks_mb(jobs: int, formats: tuple[str, ...]) -> list[float]:
    peaks = []
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch, "home")
        with ProcessPoolExecutor(1) as other:  # a child's peak starts from its parent's
            other.submit(fill, home, jobs).result()
        ranking = Home(home).run("ranking", "--json").output
        for form in formats:
            out, loaded = f"{scratch}/{form}", Path(scratch, f"home-{form}")
            for arena, *arguments in [
                (home, "export", out, "--format", form),
                (loaded, "import", "export", out),
            ]:
                used = Home(arena).run(*arguments)
                peak, seconds = used.peak_mb, used.cpu_seconds
                print(f"{jobs:,} jobs, {form}, {arguments[0]}: {peak:.0f} MB, {seconds:.0f} s", flush=True)
                peaks.append(peak)
            if Home(loaded).run("ranking", "--json").output != ranking:
                raise click.ClickException("The loaded arena has another ranking.")
    return peaks


@click.command(help=__doc__)
@click.option("--jobs", default=325_000, help="The larger size.")
@click.argument("formats", type=click.Choice(FORMATS), nargs=-1)
def main(jobs: int, formats: tuple[str, ...]) -> None:
    small, large = peaks_mb(jobs // 10, formats or FORMATS), peaks_mb(jobs, formats or FORMATS)
    growth = max(after / before for before, after in zip(small, large, strict=True))
    print(f"Memory grew {growth:.2f} times at most.")
    sys.exit(0 if growth <= MAX_GROWTH else 1)


if __name__ == "__main__":
    main()
