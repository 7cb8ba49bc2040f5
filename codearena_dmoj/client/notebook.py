"""Results for a notebook."""

import json
import os
import subprocess
import sys
from pathlib import Path

from codearena_dmoj.errors import BadSetUp, Refused
from codearena_dmoj.wire.paper_table import TableRow


def table(home: str | Path | None = None, **options: object) -> list[TableRow]:
    """The rows of `codearena table`, whose options it takes. A list repeats an option: `k=[1, 10]`.

    The command runs in a process of its own, since Django allows one home, and no query inside an event loop.
    """
    arguments = [
        f"-k{value}" if name == "k" else f"--{name}={value}"
        for name, given in options.items()
        for value in (given if isinstance(given, list | tuple) else [given])
        if value is not None
    ]
    environment = os.environ | ({"CODEARENA_HOME": str(home)} if home else {})
    command = [sys.executable, "-m", "codearena_dmoj.cli.main", "table", *arguments, "--format=json"]
    ran = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", errors="replace")
    if ran.returncode:
        raise (Refused if ran.returncode == 2 else BadSetUp)(ran.stderr.strip().rpartition("Error: ")[2])
    return json.loads(ran.stdout)
