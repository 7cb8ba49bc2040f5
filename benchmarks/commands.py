"""Running `codearena`, of this checkout or of an older one, and what that used."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import click

HERE = Path(__file__).parents[1]
CODEARENA = ("-m", "codearena_dmoj.cli.main")
# Never an operator's own arena. And an installed package has its bytecode.
NOT_PASSED_ON = ("CODEARENA_DATABASE_URL", "CODEARENA_BROKER_URL", "PYTHONDONTWRITEBYTECODE")

older_option = click.option(
    "--older",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="A checkout to compare with. It runs on this Python.",
)


def rounds_option(default: int):
    return click.option("--rounds", type=click.IntRange(1), default=default, show_default=True)


@dataclass(frozen=True)
class Usage:
    output: bytes
    seconds: float
    cpu_seconds: float  # with those of its children
    peak_mb: float  # of its largest process. It is never below this process's own


@dataclass(frozen=True)
class Home:
    folder: Path
    checkout: Path = HERE
    variables: dict[str, str] = field(default_factory=dict)

    def run(self, *arguments: object) -> Usage:
        return self.python(*CODEARENA, *arguments)

    def python(self, *arguments: object) -> Usage:
        began = time.perf_counter()
        with (
            tempfile.TemporaryFile() as log,
            self.start(*arguments, stdout=subprocess.PIPE, stderr=log) as process,
        ):
            output = process.stdout.read()
            _, status, used = os.wait4(process.pid, 0)
            if status:
                log.seek(0)
                raise click.ClickException(f"{arguments} failed:\n{log.read().decode()[-2000:]}")
        return Usage(
            output, time.perf_counter() - began, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024
        )

    @contextmanager
    def running(self, *arguments: object, ready: str) -> Iterator[tuple[subprocess.Popen, str]]:
        """Gives the process and its log, once that has the text `ready`."""
        with tempfile.NamedTemporaryFile() as log, self.start(*CODEARENA, *arguments, stderr=log) as process:
            try:
                while ready not in (said := Path(log.name).read_text()):
                    if process.poll() is not None:
                        raise click.ClickException(Path(log.name).read_text())
                    time.sleep(0.1)
                yield process, said
            finally:
                process.terminate()

    def start(self, *arguments: object, **streams: object) -> subprocess.Popen:
        environment = {name: value for name, value in os.environ.items() if name not in NOT_PASSED_ON}
        environment |= {
            "CODEARENA_HOME": str(self.folder.resolve()),
            "DJANGO_SETTINGS_MODULE": "codearena_dmoj.hosts.standalone.settings",
            **self.variables,
        }
        command = [sys.executable, *map(str, arguments)]
        return subprocess.Popen(command, cwd=self.checkout, env=environment, **streams)


def cpu_seconds(pid: int) -> float:
    """Of a running process, so far."""
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
