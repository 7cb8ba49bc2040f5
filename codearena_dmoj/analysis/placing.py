"""Placing an account or a run that was judged here among published results, by task id."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from codearena_dmoj.analysis.comparison import Tried, results_of, side_named
from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.errors import Refused
from codearena_dmoj.models import PublishedProblem

Matches = dict[int, Tried]  # by the published problem's place in its list


@dataclass(frozen=True)
class Placed:
    name: str
    datasets: list[str]  # of the arena, from which its results come
    results: Matches


def placed_among(problems: Sequence[PublishedProblem], name: str, language: str | None) -> Placed:
    """Ids repeat between data sets, so each published one takes the results of a single judged one."""
    scope = side_named(name, Filters(language=language))
    judged = _by_dataset(scope)
    places: dict[str, dict[str, int]] = defaultdict(dict)
    for place, problem in enumerate(problems):
        places[problem.dataset.casefold()][problem.task_id.casefold()] = place
    datasets = set()
    results: Matches = {}
    for published, ids in places.items():
        found = {
            dataset: _matches(published, ids, dataset.casefold(), own) for dataset, own in judged.items()
        }
        likeness = {each: (each.casefold() == published, len(own)) for each, own in found.items() if own}
        if likeness:
            best = max(likeness, key=likeness.__getitem__)
            datasets.add(best)
            results |= found[best]
    name = scope.label
    if not results:
        raise Refused(f'"{name}" has no result here whose task id is among these published ones.')
    taken = {model.casefold() for problem in problems for model in problem.pass_rates}
    while name.casefold() in taken:
        name += " (judged here)"
    return Placed(name, sorted(datasets), results)


def _by_dataset(scope: Scope) -> dict[str, list[Tried]]:
    datasets = sorted(scope.attempts().values_list("problem__dataset", flat=True).distinct())
    parts = (
        replace(scope, filters=Filters(language=scope.filters.language, dataset=each)) for each in datasets
    )
    return {dataset: list(results_of(part).values()) for dataset, part in zip(datasets, parts, strict=True)}


def _matches(published: str, ids: dict[str, int], dataset: str, results: list[Tried]) -> Matches:
    """All names are in lower case."""
    found = {}
    for tried in results:
        own = tried.task_id.casefold()
        # MBPP calls a problem 2, and EvalPlus calls it Mbpp/2.
        prefix = dataset.rstrip("+")
        spellings = own, f"{prefix}/{own}", own.removeprefix(f"{published.rstrip('+')}/")
        if match := next((each for each in spellings if each in ids), None):
            found[match] = tried
    # LiveCodeBench's 2727 is not APPS's, as its other ids and its name show.
    is_akin = published.startswith(dataset) or dataset.startswith(published) or all(map(str.isdecimal, ids))
    is_chance = not is_akin and all(map(str.isdecimal, found))
    return {} if is_chance else {ids[task_id]: tried for task_id, tried in found.items()}
