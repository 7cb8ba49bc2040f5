"""The docs name only commands, options and files that exist, and their reference is current."""

import ast
import json
import re
import shlex
import subprocess
import sys
from importlib.metadata import metadata

import click
import pytest
import yaml
from django.core.management import get_commands

import tests.codearena_dmoj.conftest  # noqa: F401  it sets Django up
from codearena_dmoj.cli.group import codearena
from tests.docs_pages import PAGES, ROOT, blocks_of, code_spans_of, name_of

PARSERS = {"python": ast.parse, "json": json.loads, "yaml": yaml.safe_load}
OTHER_LANGUAGES = {"sh", "output", "text", "nginx", "mermaid"}
SITE_COMMANDS = {"runbridged"}

every_page = pytest.mark.parametrize("page", PAGES, ids=name_of)


def check_codearena(arguments):
    """Only the syntax, since the files that it names may be on another machine."""
    command = codearena
    while arguments and isinstance(command, click.Group) and arguments[0] != "COMMAND":
        command = command.get_command(click.Context(command), arguments[0])
        assert command, arguments[0]
        arguments = arguments[1:]
    known = {name for each in command.params for name in (*each.opts, *each.secondary_opts)}
    assert {word for word in arguments if word.startswith("-")} <= known, arguments


def check(line):
    match shlex.split(re.sub(r"^(\w+=\S+ )*(python )?", "", line.replace("\\\n", "")), comments=True):
        case ["manage.py", "codearena", "background", "add", *arguments]:
            check_codearena(arguments)
        case ["codearena", *arguments] | ["manage.py", "codearena", *arguments]:
            check_codearena(arguments)
        case ["manage.py" | "django-admin", name, *_]:
            assert name in {*get_commands(), *SITE_COMMANDS}
        case ["make", target, *_]:
            assert f"\n{target}:" in (ROOT / "Makefile").read_text()
        case ["pip", "install", what]:
            extras = metadata("codearena-dmoj").get_all("Provides-Extra")
            assert what in (".", *(f".[{extra}]" for extra in extras))
        case ["-m", module, *arguments]:
            source = (ROOT / module.replace(".", "/")).with_suffix(".py").read_text()
            assert all(f'"{word}"' in source for word in arguments if word.startswith("-"))


@every_page
def test_every_block_is_valid_in_its_language(page):
    for block in blocks_of(page):
        if block.language not in OTHER_LANGUAGES:
            PARSERS[block.language](block.text)


@every_page
def test_every_command_and_option_exists(page):
    commands = [command for block in blocks_of(page) for command in block.commands]
    programs = ("codearena ", "python ", "manage.py ", "make ", "pip ")
    for line in commands + [span for span in code_spans_of(page) if span.startswith(programs)]:
        check(line.partition("<<")[0])


@pytest.mark.parametrize(
    "line",
    [
        "codearena rank",
        "python manage.py codearena background add run --modle m",
        "python manage.py migrat",
        "make dmeo",
        'pip install ".[alone]"',
    ],
)
def test_a_mistyped_command_is_noticed(line):
    with pytest.raises(AssertionError):
        check(line)


@every_page
def test_every_path_in_the_repository_exists(page):
    folders = tuple(f"{each.name}/" for each in ROOT.iterdir() if each.name not in ("build", "dist"))
    paths = [
        span.split()[0] for span in code_spans_of(page) if span.startswith(folders) and "NAME" not in span
    ]
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_reference_is_current(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts/write_reference.py", tmp_path], check=True)
    for name in ("commands.md", "settings.md"):
        committed = (ROOT / "docs/reference" / name).read_text()
        assert committed == (tmp_path / name).read_text(), "Run `make reference`."
        assert not re.search(r": None$", committed, re.MULTILINE), "A setting lacks its description."
