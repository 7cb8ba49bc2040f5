"""The report, and the linting that it draws on."""

import dataclasses
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import click
from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from codearena_dmoj.analysis import report as analysis
from codearena_dmoj.analysis.lint_findings import Group, LintSummary
from codearena_dmoj.analysis.lint_queue import forget_analyses, lint_some, unanalysed
from codearena_dmoj.analysis.scope import scope_of
from codearena_dmoj.analysis.slices import DIMENSIONS, Dimension, Slice
from codearena_dmoj.board.refresh import refresh
from codearena_dmoj.cli.options import filters_of, json_option, print_json, scope_options
from codearena_dmoj.cli.pass_at_k import print_pass_rates
from codearena_dmoj.common.progress import printable, progress_bar, warn
from codearena_dmoj.lint import why_no_linter
from codearena_dmoj.models import Analysis, Submission
from codearena_dmoj.pages.report_file import write_report

DIMENSION = click.Choice(list(DIMENSIONS), False)


@click.command()
@click.option(
    "--cross",
    type=(DIMENSION, DIMENSION),
    default=("language", "difficulty"),
    metavar="A B",
    help=f"The two to cross, of {', '.join(DIMENSIONS)}.  [default: language difficulty]",
)
@click.option(
    "--html",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="OUT",
    help="Write it, with the ranking, as one web page that needs no other file.",
)
@scope_options
@json_option
def report(
    model: str | None,
    run: str | None,
    cross: tuple[Dimension, Dimension],
    html: Path | None,
    as_json: bool,
    **filters: Any,
) -> None:
    """Print pass rates by slice, failure classes, recurring messages and lint findings."""
    scope = scope_of(model, run, filters_of(filters))
    found = analysis.report(scope, cross)
    if html:
        write_report(html, found, scope.filters)
    if as_json:
        print_json(dataclasses.asdict(found))
    elif html:
        click.echo(f"Wrote {html}.")
    elif found.models:
        _print_report(found)
    else:
        click.echo("Nothing is judged yet.")


def _print_report(found: analysis.Report) -> None:
    print_pass_rates(found.models)
    if len({(row.account, row.dataset, row.language) for row in found.models}) < len(found.models):
        click.echo(
            "Where a model has several runs, the rates below are those of its first, as on the board, "
            "and the failures are those of all. Choose one with --run."
        )
    click.echo()
    for dimension, slices in found.slices.items():
        _print_slices([dimension], slices)
    _print_slices(found.crossed_by, found.crossed)
    _print_table(
        ["Failure", "Types"],
        ["Count", "Share"],
        (
            (
                each.label,
                ", ".join(f"{name} {n}" for name, n in each.exceptions.items()),
                each.count,
                each.share,
            )
            for each in found.failures
        ),
    )
    _print_table(
        ["Model", "Language", "Recurring message"],
        ["Count", "Problems"],
        ((each.model, each.language, each.message, each.count, each.problems) for each in found.messages),
    )
    _print_lint(found.lint)


def _print_slices(dimensions: Sequence[str], slices: list[Slice]) -> None:
    _print_table(
        [dimension.capitalize() for dimension in dimensions],
        ["Problems", "Solved", "Rate", "95% interval", "People"],
        (
            (
                *(value or "(none)" for value in each.values),
                each.problems,
                f"{each.solved}/{each.attempts}",
                each.pass_rate,
                f"{each.low:.0%} to {each.high:.0%}",
                each.human_acceptance,
            )
            for each in slices
        ),
    )


def _print_lint(summaries: list[LintSummary]) -> None:
    _print_table(
        ["Language", "Linter", "Status"],
        ["Findings", "Solved if clean", "Solved if flagged"],
        (
            (
                each.language,
                each.linter,
                each.status,
                each.findings,
                _solved(each.clean),
                _solved(each.flagged),
            )
            for each in summaries
        ),
    )
    _print_table(
        ["Language", "Rule", "Severity"],
        ["Attempts", "Pass rate"],
        (
            (each.language, rule.rule, rule.severity, rule.attempts, rule.pass_rate)
            for each in summaries
            for rule in each.rules
        ),
    )


def _solved(group: Group) -> str | None:
    return f"{group.solved}/{group.attempts}" if group.attempts else None


def _print_table(words: list[str], figures: list[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(
        *(Column(name, overflow="fold") for name in words),
        *(Column(name, justify="right", no_wrap=True) for name in figures),
        box=box.SIMPLE_HEAD,
        show_edge=False,
    )
    for row in rows:
        table.add_row(*(Text(_cell(value)) for value in row))
    console = Console()
    if not console.is_terminal:
        console.width = 250  # a pipe has no edge at which to fold
    if table.rows:
        console.print(table, "")


def _cell(value: object) -> str:
    return "-" if value is None else f"{value:.1%}" if isinstance(value, float) else printable(str(value))


@click.command()
@click.option("--again", is_flag=True, help="Also those that were analysed before, as after an upgrade.")
def lint(again: bool) -> None:
    """Analyse the judged submissions with each language's linter. A server does this by itself."""
    refresh()
    languages = Submission.objects.order_by("language").values_list("language", flat=True).distinct()
    for language in list(languages):
        if cause := why_no_linter(language):
            warn(f"{language}: not analysed. {cause}")
        elif again:
            forget_analyses(language)
    with progress_bar("Linting", unanalysed().count()) as show:
        done = 0
        while count := lint_some():
            done += count
            show(done)
    refresh()
    analysed = Analysis.objects.filter(finding_count__isnull=False).count()
    click.echo(f"{analysed:,} of {Submission.objects.count():,} submissions are analysed.")
