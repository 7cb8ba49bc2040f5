"""What forms share, and the form of the board's filters, which most pages have."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse

from codearena_dmoj.board.filters import Filters
from codearena_dmoj.errors import Refused, TooMany
from codearena_dmoj.models import StoredProblem
from codearena_dmoj.pages.views import render_page
from codearena_dmoj.problems.lookup import visible_problems
from judge_executors.languages import LANGUAGES


def form_page(
    request: HttpRequest,
    template: str,
    title: str,
    form: BaseForm,
    refusal: Refused | None = None,
    **context: Any,
) -> HttpResponse:
    """The form as it was filled in. A refusal gives the status that the API would."""
    status = refusal.status if refusal else 400 if form.errors else 200
    # A 401 would call for HTTP's own sign-in.
    status = 403 if status == 401 else status
    response = render_page(request, template, title, {"form": form, "refusal": refusal, **context}, status)
    if isinstance(refusal, TooMany):
        response["Retry-After"] = refusal.retry_after_seconds
    return response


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
    problems = visible_problems() if problems is None else problems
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
