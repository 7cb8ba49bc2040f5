"""Addresses that take the visitor's filters along."""

from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse
from pydantic import ValidationError

from codearena_dmoj.board.filters import Filters


def filters_in_force(request: HttpRequest) -> dict[str, str]:
    """None if one cannot be used, or every link would lead to the same refusal."""
    try:
        filters = Filters.model_validate({name: request.GET.get(name) for name in Filters.model_fields})
    except ValidationError:
        return {}
    return filters.model_dump(mode="json", exclude_none=True)


def address(route: str, *arguments: object, **query: object) -> str:
    """Of one of the arena's pages. Empty values are left out."""
    given = urlencode({name: value for name, value in query.items() if value})
    return reverse(f"codearena:{route}", args=arguments) + (f"?{given}" if given else "")
