"""Peak memory of `codearena import` on a made-up data set, at one and at ten times its size.

python -m benchmarks.import_memory [--megabytes N] [LAYOUT]...

Exits with 1 if the memory grows by over a fifth, or passes 500 MB with the largest records allowed.
"""

import gzip
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import click
import pyarrow
import pyarrow.ipc
import pyarrow.parquet

from problem_importers.size_limit import DEFAULT_MB

LAYOUTS = ("jsonl", "jsonl.gz", "json", "parquet", "arrow")
COMMAND = (sys.executable, "-c", "from codearena_dmoj.cli.main import main; main()")
CASES_PER_RECORD = 20
MAX_GROWTH = 1.2
MAX_PEAK_MB = 500


def records(count: int, megabytes_each: int) -> Iterator[dict[str, Any]]:
    """APPS rows. The tests are random, so that compression does not hide their size."""
    noise = random.Random(0)
    for number in range(count):
        inputs = [
            noise.randbytes(megabytes_each * 500_000 // CASES_PER_RECORD).hex()
            for _ in range(CASES_PER_RECORD)
        ]
        tests = json.dumps({"inputs": inputs, "outputs": ["1"] * CASES_PER_RECORD})
        yield {"problem_id": number, "question": f"Problem {number}.", "input_output": tests}


def write(path: Path, count: int, megabytes_each: int) -> None:
    rows = records(count, megabytes_each)
    if path.suffix in (".parquet", ".arrow"):
        # One row group or batch for it all, which is the hardest to stream. A Parquet page is read whole.
        table = pyarrow.Table.from_pylist(list(rows))
        if path.suffix == ".parquet":
            pyarrow.parquet.write_table(table, path, write_batch_size=8)
        else:
            with pyarrow.ipc.new_stream(path, table.schema) as writer:
                writer.write_table(table)
        return
    with gzip.open(path, "wt", compresslevel=1) if path.suffix == ".gz" else path.open("w") as file:
        if path.suffix == ".json":
            file.writelines(("," if number else "[") + json.dumps(row) for number, row in enumerate(rows))
            file.write("]")
        else:
            file.writelines(json.dumps(row) + "\n" for row in rows)


def peak_mb(layout: str, count: int, megabytes_each: int = 1) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, f"rows.{layout}")
        with ProcessPoolExecutor(1) as other:  # a child's peak starts from its parent's
            other.submit(write, path, count, megabytes_each).result()
        return peak_mb_of_import("apps", path, count)


def peak_mb_of_import(format_name: str, path: Path, count: int) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        environment = os.environ | {"CODEARENA_HOME": f"{scratch}/home"}
        arguments = [*COMMAND, "import", format_name, str(path), "--json"]
        with subprocess.Popen(arguments, env=environment, stdout=subprocess.PIPE) as process:
            assert process.stdout
            report = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
    if status or json.loads(report)["imported"] != count:
        raise click.ClickException(f"The import did not take all {count} records: {report[:500]!r}")
    return usage.ru_maxrss / 1024


@click.command(help=__doc__)
@click.option("--megabytes", default=20, help="The smaller size, in records of 1 MB.")
@click.argument("layouts", type=click.Choice(LAYOUTS), nargs=-1)
def main(megabytes: int, layouts: tuple[str, ...]) -> None:
    is_bounded = True
    for layout in layouts or LAYOUTS:
        small, large = peak_mb(layout, megabytes), peak_mb(layout, 10 * megabytes)
        print(f"{layout}: {small:.0f} MB, then {large:.0f} MB ({large / small:.2f} times)")
        is_bounded &= large / small <= MAX_GROWTH
    largest = peak_mb("jsonl", 2, DEFAULT_MB)
    print(f"jsonl, records of {DEFAULT_MB} MB: {largest:.0f} MB")
    sys.exit(0 if is_bounded and largest <= MAX_PEAK_MB else 1)


if __name__ == "__main__":
    main()
