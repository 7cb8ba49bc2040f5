"""`rename` and `remove`."""

import sys
from collections.abc import Callable
from functools import partial

import click
from django.db.models import QuerySet

from codearena_dmoj.accounts import account_named
from codearena_dmoj.board.published import published_named
from codearena_dmoj.cli.stored import Kind, dataset_of, problem_of, run_of, submission_of, where_option
from codearena_dmoj.common.progress import printable
from codearena_dmoj.errors import Refused
from codearena_dmoj.models import StoredProblem, Submission
from codearena_dmoj.tidying import removal, renaming


@click.command()
@click.argument("kind", metavar="KIND", type=Kind(["dataset", "model", "run", "problem"]))
@click.argument("old")
@click.argument("new")
@where_option
def rename(kind: str, old: str, new: str, dataset: str | None) -> None:
    """Rename a dataset, model or run, or give a problem another task id. No score changes."""
    match kind:
        case "dataset":
            renaming.rename_dataset(dataset_of(old), new)
        case "model":
            renaming.rename_account(account_named(old), new)
        case "run":
            renaming.rename_run(run_of(old), new)
        case "problem":
            renaming.rename_problem(problem_of(old, dataset), new)
    click.echo(printable(f"Renamed {old} to {new}."))


@click.command()
@click.argument(
    "kind", metavar="KIND", type=Kind(["dataset", "model", "run", "problem", "submission", "published"])
)
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@where_option
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
def remove(kind: str, names: tuple[str, ...], dataset: str | None, yes: bool) -> None:
    """Delete a dataset, model, run, problem or submission for good, with its submissions.

    `void` takes work off the board too, and keeps it on the record. KIND `published` deletes a data set
    of published results.
    """
    if dataset and kind != "problem":
        raise click.UsageError("--dataset goes only with a problem.")
    found = [_removal(kind, name, dataset) for name in dict.fromkeys(names)]  # all are found before any goes
    count = sum(submissions.count() for submissions, _ in found)
    what = printable(f"{'published results' if kind == 'published' else kind} {', '.join(names)}")
    what += f", with {count:,} submissions" * (kind not in ("submission", "published"))
    if not yes and not sys.stdin.isatty():
        raise Refused(f"This would delete the {what}, for good. Add --yes to do it.")
    if not yes:
        click.confirm(f"Delete the {what}, for good?", abort=True, err=True)
    for _, carry_out in found:
        carry_out()
    click.echo(f"Removed the {what}.")


def _removal(kind: str, name: str, dataset: str | None) -> tuple[QuerySet[Submission], Callable[[], object]]:
    """The submissions that go, and what removes it all."""
    match kind:
        case "dataset":
            problems = dataset_of(name)
            return Submission.objects.filter(problem__in=problems), partial(
                removal.remove_dataset, problems[0].dataset
            )
        case "published":
            return Submission.objects.none(), published_named(name).delete
        case "model":
            account = account_named(name)
            return account.submissions.all(), partial(removal.remove_account, account)
        case "run":
            run = run_of(name)
            return run.submissions.all(), partial(removal.remove_run, run)
        case "problem":
            problem = problem_of(name, dataset)
            return problem.submissions.all(), partial(
                removal.remove_problems, StoredProblem.objects.filter(pk=problem.pk)
            )
    one = Submission.objects.filter(pk=submission_of(name).pk)
    return one, partial(removal.remove_submissions, one)
