"""Two accounts or runs, on the problems that both tried."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from codearena_dmoj.accounts.access import visible_submissions
from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.board.attempts import ORDER, attempts
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.refresh import make_current
from codearena_dmoj.common.storable import MAX_SOUGHT_LENGTH, storable_text
from codearena_dmoj.errors import NotFound, Refused
from codearena_dmoj.models import Account, Submission
from codearena_dmoj.submissions.run_names import run_named, visible_runs
from scoring.paired import SIGNIFICANCE, Gap, paired_gap
from scoring.points import Attempt, Rules, score_problem


class Tried(NamedTuple):
    """One side's result on one problem."""

    task_id: str
    rate: float  # the share of its samples that passed
    problem: str | None = None  # its id
    submission: int | None = None  # one that passed, if any did


Side = Mapping[str, Tried]  # by a key that the copies of a problem share


@dataclass(frozen=True)
class Difference:
    """A problem that only one side solved."""

    task_id: str
    problem: str | None
    first_rate: float
    second_rate: float
    first_submission: int | None
    second_submission: int | None


@dataclass(frozen=True)
class Comparison(Gap):
    """A run has solved a problem if any of its samples has. An account goes by its attempt on the board."""

    first: str
    second: str
    problems: int
    first_rate: float
    second_rate: float
    both_solved: int
    only_first: int
    only_second: int
    only_first_ids: list[str]
    only_second_ids: list[str]
    differences: list[Difference]
    leader: str | None  # None if the gap may well be chance


def comparison(first: str, second: str, filters: Filters) -> Comparison:
    one, other = (side_named(name, filters) for name in (first, second))
    if one == other:
        raise Refused("Name two different accounts or runs.")
    return compared(one.label, results_of(one), other.label, results_of(other))


def compared(first: str, first_side: Side, second: str, second_side: Side) -> Comparison:
    pairs = [(own, second_side[key]) for key, own in first_side.items() if key in second_side]
    rates = [[pair[side].rate for pair in pairs] for side in (0, 1)]
    gap = paired_gap(*rates)
    differences = [
        Difference(one.task_id, one.problem, one.rate, other.rate, one.submission, other.submission)
        for one, other in pairs
        if bool(one.rate) != bool(other.rate)
    ]
    only_first = [each.task_id for each in differences if each.first_rate]
    only_second = [each.task_id for each in differences if each.second_rate]
    return Comparison(
        **vars(gap),
        first=first,
        second=second,
        problems=len(pairs),
        first_rate=sum(rates[0]) / (len(pairs) or 1),
        second_rate=sum(rates[1]) / (len(pairs) or 1),
        both_solved=sum(bool(one.rate and other.rate) for one, other in pairs),
        only_first=len(only_first),
        only_second=len(only_second),
        only_first_ids=only_first,
        only_second_ids=only_second,
        differences=differences,
        leader=None if gap.p_value >= SIGNIFICANCE else first if gap.gap > 0 else second,
    )


def side_named(name: str, filters: Filters) -> Scope:
    """An account, or else a run. An unranked account is known only by its public submissions."""
    is_known = Q(is_ranked=True) | Q(Exists(visible_submissions().filter(account=OuterRef("pk"))))
    if account := _account_named(name, is_known):
        return Scope(account, filters)
    try:
        run = run_named(name, visible_runs(None))
    except NotFound:
        raise NotFound(f'There is no account or run named "{name[:200]}".') from None
    return Scope(run.account, filters, run=run)


def ranked_account(name: str) -> Account:
    """The refusal is the same whether or not an unranked account has the name, which a site may hide."""
    if account := _account_named(name, Q(is_ranked=True)):
        return account
    raise NotFound(f'There is no ranked account named "{name[:200]}".')


def _account_named(name: str, is_known: Q) -> Account | None:
    make_current()  # a site's member may be new to us
    name = unicodedata.normalize("NFC", storable_text(name)).strip()[:MAX_SOUGHT_LENGTH]
    return Account.objects.filter(is_known, name__iexact=name).first()


class _Row(NamedTuple):
    order: int
    pk: int
    is_solved: bool | None
    language: str
    origin: str
    task_id: str
    problem: str


def results_of(scope: Scope) -> Side:
    """Of an account or a run, in the order of the problems."""
    assert scope.account
    own = scope.attempts() if scope.run else attempts(scope.account).filter(problem__in=scope.problems())
    if scope.filters.language:
        own = own.filter(language=scope.filters.language)
    by_origin = defaultdict(list)
    for row in _rows(own):
        by_origin[row.origin].append(row)
    side = {}
    for origin, rows in by_origin.items():
        if scope.run and len({row.language for row in rows}) > 1:
            raise Refused(f"{scope.run} has samples in several languages. Choose one language.")
        if counted := rows if scope.run else _on_the_board(rows, scope.account.is_human):
            solved = [row for row in counted if row.is_solved]
            shown = (solved or counted)[0]
            side[origin] = Tried(shown.task_id, len(solved) / len(counted), shown.problem, shown.pk)
    return side


def _rows(submissions: QuerySet[Submission]) -> Iterator[_Row]:
    of_problem = ("problem__origin", "problem__task_id", "problem__code")
    rows = submissions.order_by("problem", "id").values_list(
        ORDER, "id", "is_solved", "language", *of_problem
    )
    return map(_Row._make, rows.iterator())


def _on_the_board(rows: list[_Row], is_human: bool) -> list[_Row]:
    """The one attempt that counts, if it is judged."""
    if len(rows) == 1:
        return [] if rows[0].is_solved is None else rows
    tries = (Attempt(row.order, 0, row.is_solved, is_human=is_human) for row in rows)
    orders = {score.attempt.order for score in score_problem(tries, 0, Rules())}
    return [row for row in rows if row.order in orders]
