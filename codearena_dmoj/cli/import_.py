import dataclasses
import datetime
import shlex
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from codearena_dmoj.arenas.base import AnyArena
from codearena_dmoj.cli.generation import finish, generation_of, generation_options, print_report
from codearena_dmoj.cli.options import dry_run_option, json_option, print_json
from codearena_dmoj.cli.remote import remote_options
from codearena_dmoj.common.progress import printable, warn
from codearena_dmoj.core.host import current_host
from codearena_dmoj.exports.loader import load_export
from codearena_dmoj.hosts.start import prepare_arena
from codearena_dmoj.imports.importer import (
    Imported,
    ImportOptions,
    ImportReport,
    import_problems,
)
from codearena_dmoj.imports.results import import_results
from codearena_dmoj.imports.verification import Verification
from problem_importers import FORMATS, Skipped, results
from problem_importers.locations import locate

if TYPE_CHECKING:
    from codearena_dmoj.test_generation.generation import Report

MAX_LISTED = 20


@click.command("import")
@click.argument(
    "format_name", metavar="FORMAT", type=click.Choice([*FORMATS, "export", "results"], case_sensitive=False)
)
@click.argument("path")
@click.option("--dataset", help="The data set's name in the arena.  [default: FORMAT]")
@click.option("--verify", is_flag=True, help="Run the references. Hold out a problem that none passes.")
@click.option("--update", is_flag=True, help="Replace problems of the same id, even with other statements.")
@click.option(
    "--embargo-until",
    type=click.DateTime(["%Y-%m-%d"]),
    help="Keep the answers of new and updated problems closed until this day.",
)
@click.option("--generate-tests", is_flag=True, help="Add tests as `testgen` does, with its options.")
@generation_options
@dry_run_option
@json_option
@remote_options
def import_(
    arena: AnyArena,
    format_name: str,
    path: str,
    dataset: str | None,
    verify: bool,
    update: bool,
    embargo_until: datetime.datetime | None,
    generate_tests: bool,
    generation_settings: dict[str, Any],
    dry_run: bool,
    as_json: bool,
) -> None:
    """Import the problems of a data set. Importing them again changes nothing.

    PATH is a file, a folder, or hf:OWNER/NAME. For `leetcode`, it may be slugs with commas between them.
    On a site, new problems stay private until `publish`.
    `results` loads other people's results on each problem, for the commands that take --published.
    """
    if generation_settings and not generate_tests:
        raise click.UsageError(
            f"--{next(iter(generation_settings)).replace('_', '-')} needs --generate-tests."
        )
    if dry_run and (verify or generate_tests or format_name in ("export", "results")):
        raise click.UsageError("--dry-run is for problems, and runs no code: it cannot verify or add tests.")
    generation = generation_of(**generation_settings) if generate_tests else None
    generated: list[Report] = []

    def add_tests(imported: Imported) -> None:
        assert generation
        prepare_arena()  # replies are cached here, for a remote arena too
        for each in generation.for_import(imported, arena.is_local):
            generated.append(each)
            if not as_json:
                print_report(each)

    if format_name == "export":
        if not arena.is_local or dataset or verify or update or embargo_until or generation:
            raise click.UsageError("An export is loaded as it is, so `import export` takes only --json.")
        report = load_export(Path(path).expanduser())
    elif format_name == "results":
        if not arena.is_local or verify or embargo_until or generation:
            raise click.UsageError(
                "Results have no tests, so `import results` takes only --dataset and --json."
            )
        report = import_results(results.read(locate(format_name, path)), dataset)
    else:
        source = locate(format_name, path)
        options = ImportOptions(
            update,
            verify,
            time_references=format_name == "mercury",
            embargo_until=embargo_until.date() if embargo_until else None,
            is_dry_run=dry_run,
        )
        read, name = partial(FORMATS[format_name], source), dataset or format_name
        report = import_problems(arena, read, name, options, add_tests if generation else None)
        if report.imported and arena.is_local and not current_host().is_standalone:
            command = shlex.join(["manage.py", "codearena", "publish", name])
            warn(f"Members see no new problem until you run `{command}`.")
    if as_json:
        fields = dataclasses.asdict(report)
        verification = fields.pop("verification") or {}
        tests = {"generated": list(map(dataclasses.asdict, generated))} if generation else {}
        print_json(fields | verification | tests)
    else:
        _print_report(report, dry_run)
    if generation:
        finish(generation)


def _print_report(report: ImportReport, is_dry_run: bool) -> None:
    if is_dry_run:
        click.echo("Nothing was changed. An import would report:")
    click.echo(
        f"Imported {report.imported}, updated {report.updated}, unchanged {report.unchanged}, "
        f"skipped {len(report.skipped)}, held out {len(report.held_out)}."
    )
    _print_list("Skipped", report.skipped)
    if report.verification:
        print_verification(report.verification, report.held_out)
    _print_list("Held out, so they are judged but give no points", report.held_out)


def print_verification(found: Verification, listed_elsewhere: Sequence[Skipped] = ()) -> None:
    click.echo(f"Verified {found.verified}, suspect {len(found.suspect)}, no reference {found.unverified}.")
    if found.jury_programs:
        click.echo(f"Jury programs with the expected verdict: {found.as_expected} of {found.jury_programs}.")
    _print_list("Suspect", [each for each in found.suspect if each not in listed_elsewhere])


def _print_list(heading: str, notes: list[Skipped]) -> None:
    if notes:
        click.echo(f"{heading}:")
    for note in notes[:MAX_LISTED]:
        click.echo(printable(f"  {note.id}: {note.reason}"))
    if len(notes) > MAX_LISTED:
        click.echo(f"  and {len(notes) - MAX_LISTED} more, which --json lists")
