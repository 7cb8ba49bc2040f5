"""The form of the board's filters, which most pages have. It offers only what would find something."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from codearena_dmoj.analysis.slices import in_order
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ranking import ranked_problems
from codearena_dmoj.models import BoardColumn, StoredProblem, Submission
from codearena_dmoj.pages.forms import Menu, menu, menu_of_names
from judge_executors.languages import LANGUAGES

LABELS = {
    "dataset": "Data set",
    "language": "Language",
    "difficulty": "Difficulty",
    "tag": "Family",
    "since": "Problems from",
    "until": "Problems until",
}


class Findable(NamedTuple):
    """What the filters can ask of one problem that has results."""

    dataset: str
    difficulty: str
    tags: Collection[str]
    date: datetime.date | None
    languages: Collection[str] = ()


def findable(problems: QuerySet[StoredProblem]) -> list[Findable]:
    return [Findable(*row) for row in problems.values_list(*Findable._fields[:4]).distinct()]


def findable_in(submissions: QuerySet[Submission]) -> list[Findable]:
    tried = submissions.order_by().values_list("problem", "language").distinct()
    return _tried(StoredProblem.objects.all(), tried)


def findable_on_the_board() -> list[Findable]:
    problems = ranked_problems(Filters())
    return _tried(problems, BoardColumn.objects.exclude(language="").values_list("problem", "language"))


def _tried(problems: QuerySet[StoredProblem], pairs: Iterable[tuple[int, str]]) -> list[Findable]:
    languages = defaultdict(set)
    for problem, language in pairs:
        languages[problem].add(language)
    rows = problems.values_list("id", *Findable._fields[:4])
    return [Findable._make((*facts, languages[pk])) for pk, *facts in rows if pk in languages]


def filter_form(query: Filters, *first: Menu, among: Sequence[Findable] | None = None) -> dict[str, Any]:
    """The context of `parts/filters.html`. Each menu offers what the other filters leave of `among`."""
    found = findable_on_the_board() if among is None else among

    def left_by_others(*own: str) -> Sequence[Findable]:
        others = query.filters().model_copy(update=dict.fromkeys(own))
        return found if others == Filters() else [each for each in found if _fits(each, others)]

    tried = {name for each in left_by_others("language") for name in each.languages}
    levels = in_order("difficulty", {each.difficulty.lower() for each in left_by_others("difficulty")} - {""})
    names = {
        "dataset": {each.dataset for each in left_by_others("dataset")},
        "tag": {tag.lower() for each in left_by_others("tag") for tag in each.tags},
    }
    languages = {name: each.label for name, each in LANGUAGES.items() if name in (*tried, query.language)}
    dates = [each.date for each in left_by_others("since", "until") if each.date]
    menus = [
        *first,
        menu_of_names("dataset", LABELS["dataset"], names["dataset"], query.dataset),
        menu("language", LABELS["language"], languages, query.language),
        menu("difficulty", LABELS["difficulty"], {level: level for level in levels}, query.difficulty),
        menu_of_names("tag", LABELS["tag"], names["tag"], query.tag),
    ]
    return {
        "menus": menus,
        "filters": query.filters(),
        "has_dates": bool(dates or query.since or query.until),
        "first_date": min(dates, default=None),
        "last_date": max(dates, default=None),
    }


def _fits(problem: Findable, filters: Filters) -> bool:
    """As `Filters.narrow` would find it."""
    named = (filters.dataset, [problem.dataset]), (filters.difficulty, [problem.difficulty])
    return (
        all(
            not wanted or wanted.casefold() in map(str.casefold, own)
            for wanted, own in (*named, (filters.tag, problem.tags))
        )
        and (not filters.language or not problem.languages or filters.language in problem.languages)
        and (not filters.since or bool(problem.date and problem.date >= filters.since))
        and (not filters.until or bool(problem.date and problem.date <= filters.until))
    )
