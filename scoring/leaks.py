"""Which models may have seen which problems, and the board without what that gave them."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from scoring.copies import Trial, surprise
from scoring.excess import Excess, Family, Record
from scoring.item_response import Fit, fit
from scoring.points import Rules, challenge_score
from scoring.problem_groups import Group, Groups, Kind, Provenance, strata_of
from scoring.sheet import Floats, Labels, Mask, Sheet

FALSE_ALARM_RATE = 0.05  # the chance of any flag in an honest field
STRONGEST_SHARE = 0.8  # of the highest z, for a flag to be raised in the same round


@dataclass(frozen=True)
class Field:
    """Models' results, with what is known besides. Problems are numbered as the sheet's columns."""

    sheet: Sheet
    problems: Sequence[Provenance]
    cutoffs: Mapping[str, datetime.date] = field(default_factory=dict)
    trials: Mapping[str, Sequence[tuple[int, Trial]]] = field(default_factory=dict)  # with their problems


@dataclass(frozen=True)
class Month:
    """A model's results on the problems that were published in one month."""

    month: str  # such as 2023-08
    attempted: int
    pass_rate: float
    expected: float  # the pass rate that its other results predict


@dataclass(frozen=True)
class Flag:
    account: str
    kind: Kind
    group: str
    problems: Labels  # that it tried in the group
    solved: float
    chances: Floats  # of solving each without having seen it
    p_value: float  # corrected for all tests in the field
    scope_name: str = ""  # of the data set or source within which the group was found
    first_day: datetime.date | None = None  # of a period
    last_day: datetime.date | None = None  # of a period, or a stated cut-off
    months: Sequence[Month] = ()  # of the group, and of the problems that it was compared with


def find_leaks(models: Field) -> list[Flag]:
    """The strongest first.

    A leak makes its problems look easy, and so honest models look oddly good at all the others. So only
    the strongest flags of a round stand, and the next round fits the model without their results.
    """
    sheet = models.sheet
    if not sheet.tried.any():
        return []
    groups, strata = Groups(models.problems, models.cutoffs.values()), strata_of(models.problems)
    trusted = sheet.tried.copy()
    fitted = fit(trusted, sheet.solved, strata)
    excesses: list[Excess] = []
    scanned, guessed = _scan(models, groups, fitted, [])
    tests = len(scanned) + len(models.trials)
    # What leaked to one model is a single guess for each other one, and not one among hundreds.
    while found := _significant(scanned, tests) + _significant(guessed, len(sheet.accounts)):
        for excess in _strongest(found):
            trusted[excess.account, excess.problems] = False
            excesses.append(excess)
        fitted = fit(trusted, sheet.solved, strata)
        suspect = dict.fromkeys(each.group for each in excesses if each.group.kind != "cutoff")
        scanned, guessed = _scan(models, groups, fitted, list(suspect))

    flags = [_flag(models, fitted, excess) for excess in excesses]
    return sorted([*flags, *_copy_flags(models, fitted, tests)], key=lambda flag: flag.p_value)


def adjusted(sheet: Sheet, flags: Sequence[Flag], base_points: Sequence[float], rules: Rules) -> Sheet:
    """A suspect solution counts by the chance that it was earned: for its owner, and in others' CS."""
    earned = sheet.solved.astype(float)
    for flag in flags:
        cells = sheet.accounts.index(flag.account), flag.problems
        expected, tried = flag.chances.sum(), len(flag.problems)
        recalled = max(flag.solved - expected, 0) / (tried - expected)  # of those it would have failed
        earned[cells] = np.minimum(
            earned[cells], flag.chances / (flag.chances + (1 - flag.chances) * recalled)
        )
    challenge, solvers, attempters = sheet.challenge.copy(), earned.sum(axis=0), sheet.tried.sum(axis=0)
    for row, column in np.argwhere(sheet.solved & (earned != sheet.solved).any(axis=0)):
        with_it = solvers[column] - earned[row, column] + 1
        challenge[row, column] = challenge_score(base_points[column], with_it, attempters[column], rules)
    return replace(sheet, challenge=challenge * earned, efficiency=sheet.efficiency * earned)


def _scan(
    models: Field, groups: Groups, fitted: Fit, suspect: list[Group]
) -> tuple[list[Excess], list[Excess]]:
    """Each account's best excess in each family of groups, and its best among the suspect groups."""
    common = [Family(members, groups) for members in groups.families if members]
    guesses = [Family(suspect, groups)] if suspect else []
    scanned: list[Excess] = []
    guessed: list[Excess] = []
    for row, account in enumerate(models.sheet.accounts):
        record, cutoff = Record(fitted, row, groups), models.cutoffs.get(account)
        own = [Family([groups.before(cutoff)], groups)] if cutoff else []
        scanned += filter(None, map(record.best_excess, common + own))
        guessed += filter(None, map(record.best_excess, guesses))
    return scanned, guessed


def _significant(excesses: list[Excess], tests: int) -> list[Excess]:
    """By Bonferroni's correction."""
    corrected = (replace(each, p_value=float(each.p_value * tests)) for each in excesses)
    return [each for each in corrected if each.p_value < FALSE_ALARM_RATE]


def _strongest(found: list[Excess]) -> list[Excess]:
    """At most one for each account."""
    best = {each.account: each for each in sorted(found, key=lambda each: (-each.p_value, each.z))}
    highest = max(each.z for each in best.values())
    return [each for each in best.values() if each.z >= STRONGEST_SHARE * highest]


def _flag(models: Field, fitted: Fit, excess: Excess) -> Flag:
    row, group, size = excess.account, excess.group, len(excess.problems)
    both = np.concatenate([excess.problems, excess.baseline])
    rates, chances = models.sheet.solved[row, both], fitted.predict(row, both, excess.baseline)
    return Flag(
        account=models.sheet.accounts[row],
        kind=group.kind,
        group=group.name,
        problems=excess.problems,
        solved=float(rates[:size].sum()),
        chances=chances[:size],
        p_value=excess.p_value,
        scope_name=group.scope_name,
        first_day=group.first_day,
        last_day=group.last_day,
        months=_months([models.problems[each].date for each in both], rates, chances)
        if group.last_day
        else (),
    )


def _months(dates: list[datetime.date | None], rates: Floats | Mask, chances: Floats) -> list[Month]:
    months = np.array(dates, "datetime64[M]")
    return [
        Month(
            str(month),
            int(own.sum()),
            round(float(rates[own].mean()), 4),
            round(float(chances[own].mean()), 4),
        )
        for month in np.unique(months[~np.isnat(months)])
        for own in [months == month]
    ]


def _copy_flags(models: Field, fitted: Fit, tests: int) -> Iterator[Flag]:
    for account, own in models.trials.items():
        p_value, limit = surprise([trial for _, trial in own])
        if p_value * tests < FALSE_ALARM_RATE:
            row = models.sheet.accounts.index(account)
            copied = np.unique([problem for problem, trial in own if trial.is_copy and trial.chance <= limit])
            chances = fitted.predict(row, copied, np.setdiff1d(np.arange(len(models.problems)), copied))
            yield Flag(account, "copies", "references", copied, len(copied), chances, p_value * tests)
