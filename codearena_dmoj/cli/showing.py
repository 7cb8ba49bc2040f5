import textwrap
from dataclasses import asdict
from typing import Any

import click

from codearena_dmoj.accounts import account_named
from codearena_dmoj.analysis import inventory
from codearena_dmoj.analysis.pass_at_k import pass_rates
from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.refresh import make_current
from codearena_dmoj.cli.options import json_option, print_json
from codearena_dmoj.cli.pass_at_k import print_pass_rates
from codearena_dmoj.cli.stored import Kind, dataset_of, problem_of, run_of, submission_of, where_option
from codearena_dmoj.cli.tables import as_text, print_records
from codearena_dmoj.common.progress import printable
from codearena_dmoj.models import Account, Run, StoredProblem, Submission
from codearena_dmoj.problems.skips import skips_in
from codearena_dmoj.submissions.failed_case import failed_case

LONGEST_SHOWN = 4000  # characters of a case; --json has them all
SHORTENED = ("input", "expected", "actual")


@click.command()
@click.argument("kind", metavar="KIND", type=Kind(["dataset", "model", "run", "problem", "submission"]))
@click.argument("name")
@where_option
@json_option
def show(kind: str, name: str, dataset: str | None, as_json: bool) -> None:
    """Show one dataset, model, run, problem or submission.

    A failed submission comes with its code, the input, the expected and the actual value, and the traceback.
    """
    make_current()
    describe = {"dataset": _dataset, "model": _account, "run": _run, "submission": _submission}
    facts = _problem(name, dataset) if kind == "problem" else describe[kind](name)
    rates = facts.pop("pass_rates", None)
    if as_json:
        print_json(facts | ({} if rates is None else {"pass_rates": list(map(asdict, rates))}))
        return
    for label, value in facts.items():
        _print_fact(label, value)
    if rates:
        click.echo()
        print_pass_rates(rates)


def _dataset(name: str) -> dict[str, Any]:
    problems = dataset_of(name)
    skips = skips_in(name).exclude(task_id__in=problems.values("task_id"))
    return inventory.dataset_rows(problems)[0] | {
        "held_out_problems": list(problems.exclude(held_out="").order_by("id").values("task_id", "held_out")),
        "skipped": list(skips.values("task_id", "reason")),
        "pass_rates": pass_rates(Scope(filters=Filters(dataset=name))),
    }


def _account(name: str) -> dict[str, Any]:
    account = account_named(name)
    return inventory.account_rows(Account.objects.filter(pk=account.pk))[0] | {
        "role": account.role,
        "cutoff": account.training_cutoff,
        "runs": inventory.run_rows(account.runs.all()),
        "pass_rates": pass_rates(Scope(account)),
    }


def _run(name: str) -> dict[str, Any]:
    run = run_of(name)
    set_up = {field: getattr(run, field) for field in ("model", "provider", "prompt_version", "settings")}
    failed = inventory.submission_rows(run.submissions.filter(is_solved=False))
    return (
        inventory.run_rows(Run.objects.filter(pk=run.pk))[0]
        | set_up
        | {
            "failed": [{key: row[key] for key in ("id", "task_id", "verdict", "failure")} for row in failed],
            "pass_rates": pass_rates(Scope(run.account, run=run)),
        }
    )


def _problem(name: str, dataset: str | None) -> dict[str, Any]:
    problem = problem_of(name, dataset)
    more = ("difficulty", "tags", "date", "points", "url", "statement")
    return (
        next(inventory.problem_rows(StoredProblem.objects.filter(pk=problem.pk)))
        | {field: getattr(problem, field) for field in more}
        | {"submissions": list(inventory.submission_rows(problem.submissions.all()))}
    )


def _submission(number: str) -> dict[str, Any]:
    submission = submission_of(number)
    facts = next(inventory.submission_rows(Submission.objects.filter(pk=submission.pk)))
    facts |= {
        field: getattr(submission, field)
        for field in ("passed", "total", "partial_score", "time_ms", "memory_kb", "metadata")
    }
    facts |= {
        "code": submission.source,
        "message": submission.message,
        "jury_message": submission.jury_message,
    }
    if case := failed_case(submission):
        facts |= {"fails_on": case.label} | {
            field: getattr(case, field) for field in (*SHORTENED, "traceback")
        }
    return facts


def _print_fact(label: str, value: Any) -> None:
    if value is None or value in ("", [], {}):
        return
    heading = label.replace("_", " ").capitalize() + ":"
    if isinstance(value, list) and isinstance(value[0], dict):
        click.echo(f"\n{heading}")
        print_records(value)
        return
    text = as_text(value).rstrip()
    if label in SHORTENED and len(text) > LONGEST_SHOWN:
        text = f"{text[:LONGEST_SHOWN]} ... ({len(text):,} characters, which --json gives)"
    click.echo(
        printable(f"{heading}\n{textwrap.indent(text, '    ')}" if "\n" in text else f"{heading:<13} {text}")
    )
