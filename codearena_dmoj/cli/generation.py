"""The options and the output of test generation, which `testgen` and `import` share."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click
from pydantic import ValidationError

from codearena_dmoj.common.progress import printable, warn
from codearena_dmoj.errors import BadSetUp, Refused
from codearena_dmoj.llm.faults import Hopeless
from codearena_dmoj.llm.settings import ModelSettings
from testgen import MAX_CALLS, MAX_PROGRAM_CASES

if TYPE_CHECKING:
    from codearena_dmoj.test_generation.generation import Generation, Report

DEFAULT_MODEL = "gpt-4o"
OPTIONS: dict[str, dict[str, Any]] = {
    "model": {"help": f"The provider's name for the model.  [default: {DEFAULT_MODEL}]"},
    "base_url": {"help": "The server's address.  [default: $OPENAI_BASE_URL, or OpenAI]"},
    "api_key_env": {"metavar": "NAME", "help": "The variable with the key.  [default: OPENAI_API_KEY]"},
    "max_tokens": {
        "type": click.IntRange(1),
        "help": "The longest reply to ask for.  [default: the provider's]",
    },
    "token_budget": {"type": click.IntRange(0), "help": "Ask no more once this run has used so many tokens."},
    "ask_again": {"is_flag": True, "help": "Ask the model anew, and replace its cached replies."},
    "offline": {"is_flag": True, "help": "Ask no model. Make inputs from the constraints and the cases."},
    "max_cases": {
        "type": click.IntRange(1, 1000),
        "help": f"The most to add to a problem.  [default: {MAX_CALLS}, or {MAX_PROGRAM_CASES} for stdio]",
    },
}


def generation_options(command: Callable[..., None]) -> Callable[..., None]:
    """Passes `generation_settings`: those of the options that were given."""

    @functools.wraps(command)
    def wrapped(**arguments: Any) -> None:
        given = {name: arguments.pop(name) for name in OPTIONS}
        settings = {name: value for name, value in given.items() if value is not None and value is not False}
        command(generation_settings=settings, **arguments)

    decorated: Callable[..., None] = wrapped
    for name, settings in reversed(OPTIONS.items()):
        decorated = click.option(f"--{name.replace('_', '-')}", **settings)(decorated)
    return decorated


def generation_of(
    offline: bool = False,
    max_cases: int | None = None,
    token_budget: int | None = None,
    ask_again: bool = False,
    **model: Any,
) -> "Generation":
    # These load the provider's SDK, for which a plain import should not wait.
    from codearena_dmoj.test_generation.cached_replies import Replies
    from codearena_dmoj.test_generation.generation import Generation

    if offline:
        return Generation(None, max_cases)
    try:
        settings = ModelSettings(**{"model": DEFAULT_MODEL, **model})
        return Generation(Replies(settings, token_budget, ask_again), max_cases)
    except ValidationError as error:
        first = error.errors()[0]
        raise Refused(f"--{str(first['loc'][0]).replace('_', '-')}: {first['msg']}") from None
    except Hopeless as error:
        raise Refused(f"{error} Or use --offline, which asks no model.") from None


def finish(generation: "Generation") -> None:
    if replies := generation.replies:
        warn(f"Calls to the model: {replies.calls}. Tokens used: {replies.tokens:,}.")
    if generation.faults:
        raise BadSetUp(
            f"The provider or the judge failed on {generation.faults} of the problems. Run it again."
        )


def print_report(report: "Report", is_dry_run: bool = False) -> None:
    lines = [f"{report.task_id}: nothing added: {report.note}"]
    if report.added:
        lines = [
            f"{report.task_id}: {'would add' if is_dry_run else 'added'} {report.added} cases "
            f"({report.large} large, {report.timed} only timed) as version {report.version}, "
            f"rejected {report.rejected}."
        ]
        if report.mutation_score is not None:
            lines[0] += f" Mutation score {percent(report.score_before)} -> {percent(report.mutation_score)}."
        if report.is_consensus:
            lines.append("  The outputs rest on a consensus of solutions, none of which is a reference.")
    if report.checker:
        verb = "would be" if is_dry_run else "is"
        lines.insert(0, f"{report.task_id}: it {verb} released, with a new checker. {report.checker}")
    if count := report.rejections.get("disagreement"):
        lines.append(f"  The solutions disagree on {count} inputs, which were dropped:")
        lines += [f"    {each}" for each in report.disagreements]
    verb = "would lose" if is_dry_run else "lost"
    for loss in report.lost:
        lines.append(
            f"  {loss.account} {verb} an AC (submission {loss.submission}): "
            f"{loss.verdict} on case {loss.case}, {loss.input!r}"
        )
    click.echo(printable("\n".join(lines)))


def percent(score: float | None) -> str:
    return "unknown" if score is None else f"{score:.0%}"
