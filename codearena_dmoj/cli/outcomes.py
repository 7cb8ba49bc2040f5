"""Printing what became of each sample."""

import statistics
from collections import Counter
from collections.abc import Sequence

import click

from codearena_dmoj.cli.options import print_json
from codearena_dmoj.common.progress import printable, warn
from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.wire.runs import Outcome
from judge_executors.results import FAULTS

MAX_WARNINGS = 10


def report_outcomes(outcomes: Sequence[Outcome], model: str, as_json: bool) -> None:
    causes = list(dict.fromkeys(outcome.cause for outcome in outcomes if outcome.cause))
    for cause in causes[:MAX_WARNINGS]:
        warn(cause)
    if len(causes) > MAX_WARNINGS:
        warn(f"And {len(causes) - MAX_WARNINGS} more like these.")

    if as_json:
        for outcome in outcomes:
            print_json(outcome.as_dict())
    verdicts = [outcome.verdict for outcome in outcomes if outcome.verdict]
    if verdicts and all(verdict in FAULTS for verdict in verdicts):
        raise BadSetUp("The judge failed on every sample, so there is no score. Try `codearena doctor`.")
    if not as_json:
        _print_tasks(outcomes)
    click.echo(_summary(outcomes, model), err=as_json)


def _print_tasks(outcomes: Sequence[Outcome]) -> None:
    rows = [
        (
            printable(outcome.task_id),
            outcome.verdict,
            f"{task.score}/{task.max_score}",
            f"{task.public_passed}/{task.public_total}",
            f"{task.hidden_passed}/{task.hidden_total}",
            f"{sum(test.time_ms for test in task.tests):,.0f}",
            outcome.failure or "",
        )
        for outcome in outcomes
        if (task := outcome.task)
    ]
    if rows:
        from codearena_dmoj.cli.tables import print_rows  # it is slow to load

        print_rows(("Task", "Verdict", "Score", "Public", "Hidden", "Tests, ms", "Failure"), rows)


def _summary(outcomes: Sequence[Outcome], model: str) -> str:
    attempts = [each for each in outcomes if each.verdict and each.verdict not in FAULTS]
    sound = [each for each in attempts if not each.held_out]
    lines = [f"{model}: {_pass_rate(attempts)}"]
    if len(sound) < len(attempts):
        lines = [
            f"{model}, over the sound problems: {_pass_rate(sound)}",
            f"{model}, over all problems, as the data set's harness counts: {_pass_rate(attempts)}",
            f"Samples for held-out problems, which can refuse a right answer: {len(attempts) - len(sound)}",
        ]
    if beyond := [outcome.beyond for outcome in outcomes if outcome.beyond is not None]:
        lines.append(f"Beyond score: {statistics.fmean(beyond):.1%} over {len(beyond)} samples")
    if truncated := sum(bool(outcome.truncated) for outcome in outcomes):
        lines.append(f"Replies that were cut off: {truncated} ({truncated / len(outcomes):.1%})")
    if len(attempts) < len(outcomes):
        lines.append(f"Not judged, and not counted: {len(outcomes) - len(attempts)}")
    return "\n".join(lines)


def _pass_rate(attempts: Sequence[Outcome]) -> str:
    verdicts = Counter(each.verdict for each in attempts)
    accepted = f"{verdicts['AC']} of {len(attempts)} samples accepted"
    counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    return f"{accepted} ({verdicts['AC'] / len(attempts):.1%}): {counts}" if attempts else accepted
