"""How attempts fail: the classes, and the messages that keep coming back."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from codearena_dmoj.accounts import access
from codearena_dmoj.analysis.grouping import grouped
from codearena_dmoj.analysis.records import Records
from codearena_dmoj.board.ledgers import NONE
from codearena_dmoj.models import Account, StoredProblem
from codearena_dmoj.submissions.failures import LABELS

# Text that comes back on different problems is not one problem's hidden case, nor one solution's code.
MIN_PROBLEMS = 2
MESSAGES_PER_GROUP = 10


@dataclass(frozen=True)
class FailureCount:
    failure: str
    label: str
    count: int
    share: float  # of all failures
    exceptions: dict[str, int]  # by type, for the class `exception`


@dataclass(frozen=True)
class RecurringMessage:
    model: str
    language: str
    failure: str
    message: str
    count: int
    problems: int
    example: int  # a submission's id


def failure_counts(attempts: Records) -> list[FailureCount]:
    """The commonest first."""
    places, phrases = attempts.where(attempts["failure"] != NONE).phrases("failure")
    by_class: dict[str, Counter[str]] = defaultdict(Counter)
    for (failure, exception), count in zip(phrases, np.bincount(places).tolist(), strict=True):
        by_class[failure][exception] += count
    total = sum(types.total() for types in by_class.values())
    counts = [
        FailureCount(
            failure=failure,
            label=LABELS.get(failure, failure),
            count=types.total(),
            share=types.total() / total,
            exceptions={name: count for name, count in types.most_common() if name},
        )
        for failure, types in by_class.items()
    ]
    return sorted(counts, key=lambda each: (-each.count, each.failure))


def recurring_messages(attempts: Records, viewer: Account | None) -> list[RecurringMessage]:
    """The commonest of each model in each language, among those that may be quoted to the viewer."""
    names = dict(Account.objects.order_by("name").values_list("id", "name"))
    origins = dict(StoredProblem.objects.order_by("id").values_list("id", "origin"))
    attempts = _quotable(attempts.where(attempts["message"] != NONE), viewer)
    # One may have gone a moment ago.
    attempts = attempts.where(
        np.isin(attempts["account"], list(names)) & np.isin(attempts["problem"], list(origins))
    )
    origin = np.unique(list(origins.values()), return_inverse=True)[1]
    (language, languages), (message, messages) = attempts.phrases("language"), attempts.phrases("message")
    alike = grouped(account := attempts["account"], language, message)
    problems = alike.distinct(origin[np.searchsorted(list(origins), attempts["problem"])])
    account, language, message = account[alike.rows], language[alike.rows], message[alike.rows]

    order = np.lexsort((-alike.sizes, language, account))  # which keeps the messages' order among equals
    order = order[problems[order] >= MIN_PROBLEMS]
    lists = grouped(account[order], language[order])
    shown = order[np.arange(len(order)) - (lists.sizes.cumsum() - lists.sizes)[lists.of] < MESSAGES_PER_GROUP]
    columns = account, language, message, alike.sizes, problems, alike.least(attempts["id"])
    found = defaultdict(list)
    for pk, own_language, own_message, *figures in zip(
        *(each[shown].tolist() for each in columns), strict=True
    ):
        text, failure = messages[own_message]
        found[pk].append(RecurringMessage(names[pk], languages[own_language][0], failure, text, *figures))
    return [each for pk in names for each in found.get(pk, ())]


def _quotable(attempts: Records, viewer: Account | None) -> Records:
    """Those whose code and tests are both open to the viewer."""
    attempts = attempts.at(access.problems_with_open_tests(viewer))
    shared = list(access.problems_with_open_solutions(viewer).values_list("id", flat=True))
    is_own = attempts["account"] == (viewer.pk if viewer else NONE)
    return attempts.where(is_own | np.isin(attempts["problem"], shared))
