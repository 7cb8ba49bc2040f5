"""pass@k from all of a model's samples, of which the board counts only the first."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.models import Account, Submission
from scoring.pass_at_k import PassAtK, mean_pass_at_k

USUAL_KS = (1, 2, 5, 10, 100)


@dataclass(frozen=True)
class Sampling:
    account: str
    pass_at_k: list[PassAtK]


class SampleCount(NamedTuple):
    """A problem in another language is another question."""

    account: int
    problem: int
    language: str
    made: int
    passed: int


def pass_rates(filters: Filters, ks: tuple[int, ...] = USUAL_KS) -> dict[str, list[PassAtK]]:
    return pass_rates_of(sample_counts(Scope(filters=filters).attempts()), ks)


def sample_counts(judged: QuerySet[Submission]) -> Iterator[SampleCount]:
    groups = judged.values_list("account", "problem", "language")
    return map(SampleCount._make, groups.annotate(n=Count("pk"), c=Count("pk", Q(is_solved=True))).iterator())


def pass_rates_of(counts: Iterable[SampleCount], ks: tuple[int, ...] = USUAL_KS) -> dict[str, list[PassAtK]]:
    """By model. People have none: they learn from one try to the next."""
    own = defaultdict(list)
    for each in counts:
        own[each.account].append((each.made, each.passed))
    models = Account.objects.filter(is_human=False).order_by("name").values_list("id", "name")
    return {
        name: [rate for k in ks if (rate := mean_pass_at_k(own[pk], k))] for pk, name in models if pk in own
    }
