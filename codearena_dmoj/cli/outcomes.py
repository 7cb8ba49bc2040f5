"""Printing what became of each sample."""

import statistics
from collections import Counter
from collections.abc import Sequence

import click

from codearena_dmoj.cli.options import print_json
from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.progress import printable, warn
from codearena_dmoj.submissions.outcomes import Outcome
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
    verdicts = Counter(each.verdict for each in outcomes if each.verdict and each.verdict not in FAULTS)
    judged = verdicts.total()
    lines = [f"{model}: {verdicts['AC']} of {judged} samples accepted"]
    if judged:
        counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
        lines[0] += f" ({verdicts['AC'] / judged:.1%}): {counts}"
    if beyond := [outcome.beyond for outcome in outcomes if outcome.beyond is not None]:
        lines.append(f"Beyond score: {statistics.fmean(beyond):.1%} over {len(beyond)} samples")
    if truncated := sum(bool(outcome.truncated) for outcome in outcomes):
        lines.append(f"Replies that were cut off: {truncated} ({truncated / len(outcomes):.1%})")
    if judged < len(outcomes):
        lines.append(f"Not judged, and not counted: {len(outcomes) - judged}")
    return "\n".join(lines)
