from pathlib import Path

import click

from codearena_dmoj.arenas.base import AnyArena
from codearena_dmoj.cli.options import LanguageName, jobs_option, json_option
from codearena_dmoj.cli.outcomes import report_outcomes
from codearena_dmoj.cli.remote import remote_options
from codearena_dmoj.errors import Refused
from codearena_dmoj.runs import evaluation
from codearena_dmoj.runs.samples import read_samples


@click.command()
@click.argument("samples", type=click.Path(readable=False, path_type=Path))
@click.option("--model", required=True, help="The account to file them under. It is made if need be.")
@click.option("--dataset", help="Where to look for the task ids.  [default: all data sets]")
@click.option(
    "--language",
    type=LanguageName(),
    default="python",
    help="The language of samples that name none.  [default: python]",
)
@jobs_option
@json_option
@remote_options
def evaluate(
    arena: AnyArena,
    samples: Path,
    model: str,
    dataset: str | None,
    language: str,
    as_json: bool,
) -> None:
    """Judge a JSON Lines file of samples. Evaluating it again judges nothing twice.

    Each line has a "task_id", and a "solution" (the whole code), a "completion" (which continues the
    problem's prompt) or a "response" (a model's raw reply). It may have a "language". Other keys are
    kept as metadata.
    """
    outcomes = evaluation.evaluate(arena, read_samples(samples, language), model, dataset)
    report_outcomes(outcomes, model, as_json)
    if not any(outcome.verdict for outcome in outcomes):
        raise Refused(f"{samples}: none of its samples could be judged.")
