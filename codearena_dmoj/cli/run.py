import json
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from codearena_dmoj.arenas.base import AnyArena
from codearena_dmoj.cli.options import (
    LanguageName,
    dataset_option,
    jobs_option,
    json_option,
    print_json,
    refuse_off_a_site,
)
from codearena_dmoj.cli.outcomes import report_outcomes, show_early, warn_if_overshadowed
from codearena_dmoj.cli.remote import remote_options
from codearena_dmoj.common.progress import printable, warn
from codearena_dmoj.errors import BadSetUp, Refused
from codearena_dmoj.hosts.start import prepare_arena
from codearena_dmoj.llm.faults import Hopeless
from codearena_dmoj.runs.model_run import carry_out
from codearena_dmoj.runs.plans import Plan, plan_run
from codearena_dmoj.runs.specs import RunSpec, specs_of

FILE = click.Path(readable=False, path_type=Path)


def _with_line_ends(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(text.replace(r"\n", "\n") for text in texts)


@click.command()
@click.argument("file", required=False, type=FILE)
@click.option("--model", help="The provider's name for the model.")
@click.option("--base-url", help="The server's address.  [default: $OPENAI_BASE_URL, or OpenAI]")
@click.option("--api-key-env", metavar="NAME", help="The variable with the key.  [default: OPENAI_API_KEY]")
@click.option("--account", help="The name on the board.  [default: the model's]")
@click.option("--run", help="A name for the run.  [default: from the prompt and the temperature]")
@dataset_option
@click.option("--contest", metavar="KEY", help="On a DMOJ site, enter this contest, running or past.")
@click.option(
    "--language",
    "languages",
    type=LanguageName(),
    multiple=True,
    help="It may be repeated.  [default: python]",
)
@click.option("-n", type=int, help="Samples for each problem and language.  [default: 1]")
@click.option(
    "--turns", type=int, help="The most replies for one sample, with feedback in between.  [default: 1]"
)
@click.option("--limit", type=int, help="Only the first so many problems.")
@click.option("--prompt", type=FILE, help="A template to use in place of the unified prompt.")
@click.option("--system", "--system-prompt", metavar="TEXT", help="A system prompt.")
@click.option(
    "--completions", is_flag=True, default=None, help="For a base model: use the completions route."
)
@click.option(
    "--stop",
    multiple=True,
    metavar="TEXT",
    callback=_with_line_ends,
    help=r"End replies at this text, where \n is a line end. It may be repeated.",
)
@click.option("--temperature", type=float, help="[default: 0.7]")
@click.option("--top-p", type=float, help="[default: the provider's]")
@click.option("--max-tokens", type=int, help="The longest reply to ask for.  [default: the provider's]")
@click.option("--extra", type=json.loads, metavar="JSON", help="More fields of each request.")
@click.option("--concurrency", type=int, help="How many requests at once.  [default: 8]")
@click.option("--stream/--no-stream", default=None, help="Stream the replies.  [default: no-stream]")
@click.option("--token-budget", type=int, help="Ask no more once the run has used so many tokens.")
@click.option("--timeout", type=float, help="Seconds to wait for the provider.  [default: 600]")
@click.option("--retries", type=int, help="How often a failed request is tried again.  [default: 5]")
@click.option("--dry-run", is_flag=True, help="Estimate the tokens, print a prompt, and ask nothing.")
@jobs_option
@json_option
@remote_options
def run(arena: AnyArena, file: Path | None, dry_run: bool, as_json: bool, **options: Any) -> None:
    """Prompt a model, and judge its code. The same command again goes on, and pays for nothing twice.

    FILE is YAML with the same settings as the options, and a list of "models".
    """
    given = {name: value for name, value in options.items() if value not in (None, ())}
    if not file and "model" not in given:
        raise Refused("Give --model, or a YAML file that lists the models.")
    specs = specs_of(file, given)
    prepare_arena()  # for a remote arena too: replies wait here for their turn
    arenas = [_contest_arena(spec, arena) if spec.contest else arena for spec in specs]
    jobs = click.get_current_context().params["jobs"]
    plans = [(plan_run(spec, own, jobs), own) for spec, own in zip(specs, arenas, strict=True)]
    failures = []
    for plan, own in plans:
        for sentence in plan.left_out:
            warn(sentence)
        if dry_run:
            _show(plan, as_json)
            continue
        try:
            _run(plan, own, as_json)
        except (Hopeless, BadSetUp) as error:  # the other models go on
            failures.append(f"{plan.spec.model}: {error}")
    if failures:
        raise BadSetUp("\n".join(failures))


def _contest_arena(spec: RunSpec, arena: AnyArena) -> AnyArena:
    cause = (
        "Only a DMOJ site's own command enters a contest: run `manage.py codearena run` there, with no --url."
    )
    if not arena.is_local:
        raise Refused(cause)
    refuse_off_a_site(cause)
    from codearena_dmoj.hosts.site.contests.arena import ContestArena  # it needs the site's models

    return ContestArena(str(spec.contest), samples_a_problem=spec.n * len(spec.languages))


def _show(plan: Plan, as_json: bool) -> None:
    model, version, prompt = plan.spec.model, plan.template.version, plan.request_for(plan.samples[0]).prompt
    asked, most = plan.prompt_tokens(), plan.most_completion_tokens()
    if as_json:
        tokens = {"prompt_tokens": asked, "max_completion_tokens": most, "left_out": plan.left_out}
        print_json(
            {"model": model, "jobs": len(plan.samples), "prompt_version": version, "prompt": prompt} | tokens
        )
        return
    replies = f"at most {most:,} in the replies" if most else "no limit on the replies without --max-tokens"
    turns = " for the first turn" * (plan.spec.turns > 1)
    click.echo(
        printable(
            f"{model}: {len(plan.samples)} samples. "
            f"About {asked:,} tokens in the prompts{turns}, and {replies}."
        )
    )
    click.echo(printable(f"The first prompt ({version}):\n\n{prompt}"))


def _run(plan: Plan, arena: AnyArena, as_json: bool) -> None:
    ending = carry_out(plan, arena, partial(show_early, plan.spec.account_name))
    name = plan.spec.account_name
    warn(f"Tokens used by the run: {ending.tokens:,}")
    outcomes = [replace(outcome, model=name) for outcome in ending.outcomes]
    placing = arena.placing() if hasattr(arena, "placing") else None
    report_outcomes(outcomes, ending.run.label, as_json, {"contest": vars(placing)} if placing else None)
    if placing and any(outcome.verdict for outcome in outcomes):
        click.echo(placing, err=as_json)
    warn_if_overshadowed(arena, ending.run, "To count this run instead, `void` the earlier one.")
    if ending.stopped_by:
        raise Hopeless(ending.stopped_by)
    failures = {outcome.failure for outcome in ending.outcomes}
    if any(outcome.verdict for outcome in ending.outcomes):
        return
    if "judge_error" in failures:
        raise BadSetUp("The judge failed on the public tests, so there is no score. Try `codearena doctor`.")
    if "provider_error" in failures:
        raise Hopeless("The provider gave no reply that could be judged, so there is no score.")
