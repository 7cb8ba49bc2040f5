"""pass@k, from all of a run's samples. The board counts only a model's first."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import Count, F, Min, Q

from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.models import Account, Run, StoredProblem
from codearena_dmoj.wire.figures import RunRates
from scoring.pass_at_k import USUAL_KS, Tally, rates_of

CELL = ("account", "problem", "language", "run")


class SampleCount(NamedTuple):
    """A problem in another language is another question."""

    account: int
    problem: int
    language: str
    run: int | None
    made: int
    passed: int
    first: int  # the id of the earliest sample


def sample_counts(scope: Scope) -> list[SampleCount]:
    """Of held-out problems too."""
    groups = scope.all_attempts().values_list(*CELL)
    rows = groups.annotate(n=Count("pk"), c=Count("pk", Q(is_solved=True)), first=Min("pk"))
    return list(map(SampleCount._make, rows.iterator()))


def of_first_runs(counts: Iterable[SampleCount]) -> list[SampleCount]:
    """For each problem, the run from which the board takes the account's attempt. Runs are never pooled."""
    firsts: dict[object, SampleCount] = {}
    for each in counts:
        if each.first < firsts.setdefault(each[:3], each).first:
            firsts[each[:3]] = each
    return list(firsts.values())


def pass_rates(scope: Scope, ks: Sequence[int] = USUAL_KS) -> list[RunRates]:
    """Of models. People have none: they learn from one try to the next."""
    people = set(Account.objects.filter(is_human=True).values_list("id", flat=True))
    return run_rates(scope, [each for each in sample_counts(scope) if each.account not in people], ks)


def run_rates(scope: Scope, counts: Iterable[SampleCount], ks: Sequence[int] = USUAL_KS) -> list[RunRates]:
    """A row for each run, data set and language: by account, and then the oldest run first."""
    accounts = Account.objects.in_bulk()
    labels = {run.pk: str(run) for run in Run.objects.select_related("account").defer("settings")}
    facts = StoredProblem.objects.values_list("id", "dataset", "held_out", "base_case_count")
    problems = {row[0]: row[1:] for row in facts}
    only_base = _passing_only_base(scope) if any(base for *_, base in problems.values()) else {}
    rows: dict[tuple[int, int, str, str], tuple[list[Tally], list[Tally]]] = defaultdict(lambda: ([], []))
    for each in counts:
        if each.problem in problems and each.account in accounts:  # one may have gone a moment ago
            dataset, held_out, has_base = problems[each.problem]
            base = each.passed + only_base.get(each[:4], 0) if has_base else None
            own = rows[each.account, each.run or 0, dataset, each.language]
            own[bool(held_out)].append(Tally(each.made, each.passed, base))
    found = []
    for (pk, run, dataset, language), (sound, unsound) in rows.items():
        name, own_ks = accounts[pk].name, () if accounts[pk].is_human else ks
        found.append(
            RunRates(
                **vars(rates_of(sound, own_ks)),
                account=name,
                run=run or None,
                run_label=labels.get(run, name),
                dataset=dataset,
                language=language,
                all_problems=rates_of(sound + unsound, own_ks) if unsound else None,
            )
        )
    return sorted(found, key=lambda row: (row.account, row.run or 0, row.dataset, row.language))


def _passing_only_base(scope: Scope) -> dict[object, int]:
    failed = scope.all_attempts().filter(is_solved=False, problem__base_case_count__gt=0)
    rows = failed.filter(passed_in_a_row__gte=F("problem__base_case_count")).values_list(*CELL)
    return {row[:-1]: row[-1] for row in rows.annotate(Count("pk"))}
