"""pass@k from all of a model's samples, of which the board counts only the first."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from codearena_dmoj.board.attempts import attempts
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ranking import ranked_problems
from codearena_dmoj.models import Account, Submission
from scoring.pass_at_k import PassAtK, mean_pass_at_k

USUAL_KS = (1, 5, 10, 100)


@dataclass(frozen=True)
class Sampling:
    account: str
    pass_at_k: list[PassAtK]


def pass_rates(
    filters: Filters, account: Account | None = None, ks: tuple[int, ...] = USUAL_KS
) -> dict[str, list[PassAtK]]:
    samples = attempts().filter(problem__in=ranked_problems(filters), is_solved__isnull=False)
    if account:
        samples = samples.filter(account=account)
    if filters.language:
        samples = samples.filter(language=filters.language)
    return pass_rates_among(samples, ks)


def pass_rates_among(judged: QuerySet[Submission], ks: tuple[int, ...]) -> dict[str, list[PassAtK]]:
    """By model. People have none: they learn from one try to the next."""
    # A problem in another language is another question.
    groups = judged.filter(account__is_human=False).values("account", "problem", "language")
    counted = groups.annotate(made=Count("pk"), passed=Count("pk", Q(is_solved=True)))
    counts = defaultdict(list)
    for owner, made, passed in counted.values_list("account", "made", "passed").iterator():
        counts[owner].append((made, passed))
    names = Account.objects.filter(id__in=counts).order_by("name").values_list("id", "name")
    return {name: [rate for k in ks if (rate := mean_pass_at_k(counts[pk], k))] for pk, name in names}
