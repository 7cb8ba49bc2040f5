"""How long the commands take when they have next to nothing to do.

python -m benchmarks.start [--older CHECKOUT]

`ranking` reads the demo's board, and `evaluate` is given a sample that it has judged before.
"""

import tempfile
from pathlib import Path

import click

from benchmarks.commands import CODEARENA, HERE, Home, older_option, rounds_option
from benchmarks.made_up_files import write_lines
from benchmarks.rows import print_heading, print_row, ratios

# What any ranking through Django's tables and NumPy must load.
FLOOR = """
import gc; gc.disable()
import click, django, numpy.random
from django.conf import settings
database = {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}
apps = ["django.contrib.auth", "django.contrib.contenttypes"]
settings.configure(INSTALLED_APPS=apps, DATABASES={"default": database})
django.setup(); gc.freeze()
"""


@click.command(help=__doc__)
@older_option
@rounds_option(9)
def main(older: Path | None, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        homes = [Home(Path(scratch, str(n)), each) for n, each in enumerate([HERE, older]) if each]
        samples = write_lines(Path(scratch, "samples.jsonl"), [{"task_id": "twins", "solution": "print()"}])
        commands = {"--help": [], "ranking": [], "evaluate": [samples, "--model", "model", "--json"]}
        for home in homes:
            home.run("demo", "--no-serve")
        print_heading()
        for name, arguments in commands.items():
            runs = [(home, [*CODEARENA, name, *arguments]) for home in homes]
            runs += [(homes[0], ["-c", FLOOR])] * (name == "ranking")
            # The first round fills the caches.
            turns = [[1000 * home.python(*own).seconds for home, own in runs] for _ in range(1 + rounds)][1:]
            ours, *others = zip(*turns, strict=True)
            print_row(f"`{name}`", ours, "ms")
            if older:
                target = "" if name == "evaluate" else "at most 0.33"
                print_row(f"`{name}`, against the older checkout", ratios(ours, others[0]), "times", target)
            if name == "ranking":
                print_row("Loading Django, NumPy and click alone", others[-1], "ms")


if __name__ == "__main__":
    main()
