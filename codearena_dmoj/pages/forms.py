"""What forms share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse

from codearena_dmoj.errors import Refused, TooMany
from codearena_dmoj.pages.views import render_page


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
