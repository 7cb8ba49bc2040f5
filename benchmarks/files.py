"""Importing, evaluating and exporting a usual file, and one of ten times its size.

python -m benchmarks.files [--problems 400]

The problems have 10 cases. Each gets one raw reply of 2 KB, and every second reply is wrong.
"""

import json
import tempfile
from pathlib import Path

import click

from benchmarks.commands import Home, Usage, rounds_option
from benchmarks.made_up_files import SOURCES, prose, write_lines, write_problems
from benchmarks.rows import print_heading, print_row


def through(count: int) -> dict[str, Usage]:
    verdicts = [("AC", "WA")[number % 2] for number in range(count)]
    replies = (
        {"task_id": number, "response": f"{prose(number, 280)}\n\n```python\n{SOURCES[verdict]}\n```"}
        for number, verdict in enumerate(verdicts)
    )
    with tempfile.TemporaryDirectory() as scratch:
        home, samples = Home(Path(scratch, "home")), write_lines(Path(scratch, "samples.jsonl"), replies)
        home.run("list", "datasets")  # which sets the home up
        used = {
            "import": home.run("import", "apps", write_problems(Path(scratch, "problems.jsonl"), count, 10)),
            "evaluate": home.run("evaluate", samples, "--model", "model", "--json"),
            "export": home.run("export", Path(scratch, "export")),
        }
    if [json.loads(line)["verdict"] for line in used["evaluate"].output.splitlines()] != verdicts:
        raise click.ClickException("Some verdict is wrong.")
    return used


@click.command(help=__doc__)
@click.option("--problems", type=click.IntRange(2), default=400, show_default=True, help="Of the usual file.")
@rounds_option(2)
def main(problems: int, rounds: int) -> None:
    turns = [(through(problems), through(10 * problems)) for _ in range(rounds)]
    print_heading()
    for name in turns[0][0]:
        pairs = [(small[name], large[name]) for small, large in turns]
        print_row(f"`{name}`, {problems:,} problems", [small.seconds for small, _ in pairs], "s")
        print_row("Its memory", [small.peak_mb for small, _ in pairs], "MB")
        print_row("Ten times the file", [b.seconds / a.seconds for a, b in pairs], "times", "at most 10")
        print_row("The same, in memory", [b.peak_mb / a.peak_mb for a, b in pairs], "times", "1")


if __name__ == "__main__":
    main()
