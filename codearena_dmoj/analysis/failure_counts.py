"""How attempts fail: the classes, and the messages that keep coming back."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby, islice

from django.db.models import Count, Min

from codearena_dmoj.analysis.scope import Scope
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


def failure_counts(scope: Scope) -> list[FailureCount]:
    """The commonest first."""
    rows = scope.attempts().exclude(failure="").values_list("failure", "exception").annotate(Count("pk"))
    by_class: dict[str, Counter[str]] = defaultdict(Counter)
    for failure, exception, count in rows:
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


def recurring_messages(scope: Scope) -> list[RecurringMessage]:
    """The commonest of each model in each language."""
    with_message = scope.quotable_attempts().exclude(failure_message="")
    rows = (
        with_message.values_list("account__name", "language", "failure", "failure_message")
        .annotate(count=Count("pk"), problems=Count("problem__origin", distinct=True), example=Min("pk"))
        .filter(problems__gte=MIN_PROBLEMS)
        .order_by("account__name", "language", "-count", "failure_message")
    )
    groups = groupby(rows, key=lambda row: row[:2])
    return [RecurringMessage(*row) for _, group in groups for row in islice(group, MESSAGES_PER_GROUP)]
