from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

import click
from django.db.models import QuerySet

from codearena_dmoj.accounts import account_named
from codearena_dmoj.analysis import inventory
from codearena_dmoj.board.published import published_datasets
from codearena_dmoj.board.refresh import make_current
from codearena_dmoj.cli.options import LanguageName, dataset_option, json_option, print_json
from codearena_dmoj.cli.stored import Kind, problem_of, run_of
from codearena_dmoj.cli.tables import print_records
from codearena_dmoj.models import Account, Run, StoredProblem, Submission
from codearena_dmoj.problems.lookup import in_dataset
from judge_executors.results import Verdict


@click.command("list")
@click.argument(
    "kind", metavar="KIND", type=Kind(["dataset", "model", "run", "problem", "submission", "published"])
)
@dataset_option
@click.option("--model", help="Only what has submissions of this account.")
@click.option("--run", help="The same, of this run.")
@click.option("--problem", help="The same, to this problem.")
@click.option("--language", type=LanguageName(), help="The same, in this language.")
@click.option(
    "--verdict",
    type=click.Choice([str(each) for each in Verdict], False),
    metavar="VERDICT",
    help="The same, with this verdict.",
)
@click.option("--failed", is_flag=True, help="The same, that did not pass.")
@json_option
def list_(kind: str, dataset: str | None, as_json: bool, **narrowing: Any) -> None:
    """List what is stored. KIND is datasets, models, runs, problems, submissions or published."""
    make_current()
    if kind != "published":
        rows = list(_rows(kind, dataset, _lookups(dataset, **narrowing)))
    elif dataset or any(narrowing.values()):
        raise click.UsageError("`list published` takes only --json.")
    else:
        rows = list(map(asdict, published_datasets()))
    if as_json:
        print_json(rows)
    elif rows:
        print_records(rows)
    else:
        click.echo("There are none.")


def _lookups(
    dataset: str | None,
    model: str | None,
    run: str | None,
    problem: str | None,
    language: str | None,
    verdict: str | None,
    failed: bool,
) -> dict[str, Any]:
    lookups = {
        "account": model and account_named(model),
        "run": run and run_of(run),
        "problem": problem and problem_of(problem, dataset),
        "language": language,
        "verdict": verdict,
    }
    return {name: value for name, value in lookups.items() if value} | (
        {"is_solved": False} if failed else {}
    )


def _rows(kind: str, dataset: str | None, lookups: dict[str, Any]) -> Iterable[inventory.Row]:
    problems: QuerySet[StoredProblem] = in_dataset(dataset)
    submissions = Submission.objects.filter(problem__in=problems, **lookups)
    if kind == "submission":
        return inventory.submission_rows(submissions)
    if kind in ("dataset", "problem"):
        problems = problems.filter(pk__in=submissions.values("problem")) if lookups else problems
        return inventory.dataset_rows(problems) if kind == "dataset" else inventory.problem_rows(problems)
    only = {"pk__in": submissions.values("run" if kind == "run" else "account")} if lookups or dataset else {}
    if kind == "run":
        return inventory.run_rows(Run.objects.filter(**only))
    return inventory.account_rows(Account.objects.filter(**only))
