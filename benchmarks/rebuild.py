"""A full rebuild of the scores, in a made-up arena of 325,000 submissions and in one of ten times that.

python -m benchmarks.rebuild FOLDER

It makes the two arenas in FOLDER, which takes 9 GB, and uses them again the next time. Each rebuild is the
whole command `rescore`, from no stored score, on a file that has just been read. The small one is timed
before and after each large one.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

import click

from benchmarks.commands import Home, Usage, rounds_option
from benchmarks.rows import print_heading, print_row

DERIVED_TABLES = ("score", "boardcolumn", "ledger")


def rebuild(home: Home) -> Usage:
    with closing(sqlite3.connect(home.folder / "arena.sqlite3")) as database, database:
        for table in DERIVED_TABLES:
            database.execute(f"DELETE FROM codearena_{table}")
    with open(home.folder / "arena.sqlite3", "rb", buffering=0) as file:  # into the system's cache
        while file.read(1 << 20):
            pass
    return home.run("rescore")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@rounds_option(1)
def main(folder: Path, rounds: int) -> None:
    homes = {scale: Home(folder / f"scale-{scale}") for scale in (1, 10)}
    for scale, home in homes.items():
        home.python("-m", "benchmarks.made_up_arena", scale)
    small, large = [rebuild(homes[1])], []
    for _ in range(rounds):
        large.append(rebuild(homes[10]))
        small.append(rebuild(homes[1]))
    pairs = [(own, other) for at, own in enumerate(large) for other in small[at : at + 2]]
    print_heading()
    print_row("A rebuild of 325,000 submissions", [each.seconds for each in small], "s")
    print_row("Its memory", [each.peak_mb for each in small], "MB")
    print_row("At ten times the data", [a.seconds / b.seconds for a, b in pairs], "times", "at most 11")
    print_row("The same, in CPU time", [a.cpu_seconds / b.cpu_seconds for a, b in pairs], "times")
    print_row("The same, in memory", [a.peak_mb / b.peak_mb for a, b in pairs], "times")


if __name__ == "__main__":
    main()
