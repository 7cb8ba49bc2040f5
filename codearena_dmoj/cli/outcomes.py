"""Printing what became of each sample."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence

import click

from codearena_dmoj.arenas.base import AnyArena
from codearena_dmoj.cli.options import print_json
from codearena_dmoj.common.progress import printable, warn
from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.wire.runs import OpenedRun, Outcome
from judge_executors.results import FAULTS
from scoring.pass_at_k import PassAtK, Rates, Tally, rates_of

MAX_WARNINGS = 10


def report_outcomes(
    outcomes: Sequence[Outcome], run: str, as_json: bool, more: dict[str, object] | None = None
) -> None:
    """`more` goes into each line of JSON."""
    causes = list(dict.fromkeys(filter(None, (each.cause or each.not_counted for each in outcomes))))
    for cause in causes[:MAX_WARNINGS]:
        warn(cause)
    if len(causes) > MAX_WARNINGS:
        warn(f"And {len(causes) - MAX_WARNINGS} more like these.")

    if as_json:
        for outcome in outcomes:
            print_json(outcome.as_dict() | (more or {}))
    verdicts = [outcome.verdict for outcome in outcomes if outcome.verdict]
    if verdicts and all(verdict in FAULTS for verdict in verdicts):
        raise BadSetUp("The judge failed on every sample, so there is no score. Try `codearena doctor`.")
    if not as_json:
        _print_tasks(outcomes)
    click.echo(printable(_summary(outcomes, run)), err=as_json)


def show_early(model: str, outcomes: Sequence[Outcome]) -> None:
    warn(f"{_summary(outcomes, model)}\nAll is judged. Solutions that are close in speed are now timed.")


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


def warn_if_overshadowed(arena: AnyArena, run: OpenedRun, cure: str) -> None:
    if (found := arena.overshadowed(run)).problems:
        source = f", from {' and '.join(found.by)}" if found.by else ""
        warn(
            f"The board keeps a model's first attempt, so on {found.problems:,} of these problems "
            f"it does not count this run but an earlier one{source}. {cure}"
        )


def _summary(outcomes: Sequence[Outcome], run: str) -> str:
    attempts = [each for each in outcomes if each.verdict not in (None, *FAULTS) and not each.not_counted]
    parts = defaultdict(list)
    for each in attempts:
        parts[f"{run} on {each.dataset} in {each.language}"].append(each)
    lines = [line for name, own in sorted(parts.items()) for line in _part(name, own)]
    if scored := [each for each in attempts if each.partial_score is not None]:
        mean = statistics.fmean(each.partial_score or 0 for each in scored)
        lines.append(f"Partial score: {mean:.1%} over {len(scored)} samples")
    if beyond := [outcome.beyond for outcome in outcomes if outcome.beyond is not None]:
        lines.append(f"Beyond score: {statistics.fmean(beyond):.1%} over {len(beyond)} samples")
    if truncated := sum(bool(outcome.truncated) for outcome in outcomes):
        lines.append(f"Replies that were cut off: {truncated} ({truncated / len(outcomes):.1%})")
    if len(attempts) < len(outcomes):
        lines.append(f"Not judged, or not counted: {len(outcomes) - len(attempts)}")
    return "\n".join(lines)


def _part(name: str, attempts: Sequence[Outcome]) -> list[str]:
    sound = [each for each in attempts if not each.held_out]
    if len(sound) == len(attempts):
        return [f"{name}: {_figures(attempts)}"]
    return [
        f"{name}, over the sound problems: {_figures(sound)}",
        f"{name}, over all problems, as the data set's harness counts: {_figures(attempts)}",
        f"Samples for held-out problems, which can refuse a right answer: {len(attempts) - len(sound)}",
    ]


def _figures(attempts: Sequence[Outcome]) -> str:
    by_problem = defaultdict(list)
    for each in attempts:
        by_problem[each.task_id].append(each)
    rates = rates_of(Counter(map(_tally, by_problem.values())))
    accepted = f"{rates.solved} of {rates.samples} samples accepted"
    if not attempts:
        return accepted
    verdicts = Counter(each.verdict for each in attempts)
    counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    return f"{accepted} ({counts})\n  {in_words(rates)}"


def _tally(own: Sequence[Outcome]) -> Tally:
    base = None if own[0].passed_base is None else sum(bool(each.passed_base) for each in own)
    return Tally(len(own), sum(each.verdict == "AC" for each in own), base)


def in_words(rates: Rates) -> str:
    def listed(figures: list[PassAtK]) -> str:
        return ", ".join(f"pass@{each.k} {each.rate:.1%}" for each in figures)

    text = listed(rates.pass_at_k)
    if rates.base_pass_at_k:
        text = f"base: {listed(rates.base_pass_at_k)}; plus: {text}"
    return f"{text}, over {rates.problems:,} problem{'s' * (rates.problems != 1)}"
