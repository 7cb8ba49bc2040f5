"""The form of the board's filters, which most pages have."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.db.models import QuerySet

from codearena_dmoj.board.filters import Filters
from codearena_dmoj.hosts import current_host
from codearena_dmoj.models import StoredProblem
from judge_executors.languages import LANGUAGES


@dataclass(frozen=True)
class Menu:
    name: str
    label: str
    options: list[tuple[str, str, bool]]  # each has a value, its words, and whether it is chosen


def menu(name: str, label: str, words: Mapping[str, str], chosen: str | None, blank: str = "All") -> Menu:
    """A URL may choose what the menu lacks. It is added, so that the form shows what is in force."""
    options = {"": blank, **words} if blank else dict(words)
    chosen = chosen or ""
    if chosen not in options:
        chosen = next((value for value in options if value.casefold() == chosen.casefold()), chosen)
        options.setdefault(chosen, chosen)
    return Menu(name, label, [(value, text, value == chosen) for value, text in options.items()])


def menu_of_names(name: str, label: str, names: Any, chosen: str | None, blank: str = "All") -> Menu:
    return menu(name, label, {each: each for each in sorted(names, key=str.casefold) if each}, chosen, blank)


def filter_form(
    query: Filters, *first: Menu, problems: QuerySet[StoredProblem] | None = None, has_language: bool = True
) -> dict[str, Any]:
    """The context of `parts/filters.html`. The menus offer what `problems` have; by default, public ones."""
    problems = current_host().visible_problems() if problems is None else problems
    facts = list(problems.values_list("dataset", "difficulty", "tags").distinct())
    languages = {language.name: language.label for language in LANGUAGES.values()}
    filters = query.filters()
    menus = [
        *first,
        menu_of_names("dataset", "Data set", {dataset for dataset, _, _ in facts}, query.dataset),
        *([menu("language", "Language", languages, query.language)] if has_language else []),
        menu_of_names("difficulty", "Difficulty", {level.lower() for _, level, _ in facts}, query.difficulty),
        menu_of_names("tag", "Family", {tag.lower() for *_, tags in facts for tag in tags}, query.tag),
    ]
    return {
        "menus": menus,
        "filters": filters,
        "has_dates": query.since or query.until or problems.exclude(date=None).exists(),
        "filter_query": urlencode(filters.model_dump(exclude_none=True)),
    }
