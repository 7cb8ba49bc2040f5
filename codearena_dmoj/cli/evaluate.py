import re
from functools import partial
from pathlib import Path

import click

from codearena_dmoj.arenas.base import AnyArena
from codearena_dmoj.cli.options import LanguageName, jobs_option, json_option
from codearena_dmoj.cli.outcomes import report_outcomes, show_early, warn_if_overshadowed
from codearena_dmoj.cli.remote import remote_options
from codearena_dmoj.common.progress import warn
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
@click.option("--run", "run_name", help="A name for the run.  [default: the file's]")
@click.option(
    "--replace",
    is_flag=True,
    help="Void the model's other samples for these problems. With --url, only a curator may.",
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
    run_name: str | None,
    replace: bool,
    as_json: bool,
) -> None:
    """Judge a JSON Lines file of samples, as one run. Evaluating it again judges nothing twice.

    Each line has a "task_id", and a "solution" (the whole code), a "completion" (which continues the
    problem's prompt) or a "response" (a model's raw reply). It may have a "language". Other keys are
    kept as metadata.

    SAMPLES may also be what LiveCodeBench, bigcode-evaluation-harness, EvalPlus, MultiPL-E,
    lm-evaluation-harness or OpenAI's batch API wrote, as it is.
    """
    filing = evaluation.Filing(model, dataset, run_name or _stem(samples), replace)
    done = evaluation.evaluate(arena, read_samples(samples, language), filing, partial(show_early, model))
    report_outcomes(done.outcomes, done.run.label if done.run else model, as_json)
    if done.voided:
        warn(f"Earlier samples that are now void: {done.voided:,}. The board counts this run.")
    if done.run:
        warn_if_overshadowed(arena, done.run, "Add --replace to count this run instead.")
    if not any(outcome.verdict for outcome in done.outcomes):
        raise Refused(f"{samples}: none of its samples could be judged.")


def _stem(path: Path) -> str:
    return re.sub(r"(?i)(\.(jsonl?|ndjson|parquet|arrow|gz|bz2|xz|zst))+$", "", path.resolve().name)
