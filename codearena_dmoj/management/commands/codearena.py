import argparse
from typing import Any

from django.core.management.base import BaseCommand

from codearena_dmoj.cli.group import codearena

PROGRAM = "manage.py codearena"


class Command(BaseCommand):
    """Hands its arguments to the same commands that a standalone arena has."""

    help = codearena.help or ""

    def run_from_argv(self, argv: list[str]) -> None:
        codearena(argv[2:], prog_name=PROGRAM)

    def print_help(self, prog_name: str, subcommand: str) -> None:
        codearena(["--help"], prog_name=PROGRAM)

    # These two serve Django's `call_command`.

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("args", nargs=argparse.REMAINDER)

    def handle(self, *args: str, **options: Any) -> None:
        codearena(args, prog_name=PROGRAM, standalone_mode=False)
