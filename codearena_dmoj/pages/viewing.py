"""What every view shares: who is looking, what they asked for, and how a refusal looks."""

import re
from collections.abc import Callable, Collection
from functools import wraps
from typing import Any, TypeVar

from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods
from pydantic import BaseModel, ValidationError

from codearena_dmoj.accounts.signing_in import signed_in_account
from codearena_dmoj.errors import Refused, Unauthenticated, UnknownFilter
from codearena_dmoj.hosts import current_host
from codearena_dmoj.pages.rendering import render_page
from codearena_dmoj.settings import arena_settings
from problem_importers.rows import first_cause

View = Callable[..., HttpResponse]
Query = TypeVar("Query", bound=BaseModel)
TITLES = {403: "Closed", 404: "Not found"}
# Other sites add the last two to the links that they show.
NO_FILTER = re.compile(r"page|sort|utm_\w+|\w+clid")


def page_view(*, is_always_public: bool = False, takes_post: bool = False) -> Callable[[View], View]:
    """The view gets the viewer's account, or None, after the request."""

    def decorate(view: View) -> View:
        @require_http_methods(["GET", "HEAD", "POST"] if takes_post else ["GET", "HEAD"])
        @wraps(view)
        def wrapped(request: HttpRequest, **arguments: Any) -> HttpResponse:
            viewer = signed_in_account(request)
            try:
                if not (viewer or is_always_public or arena_settings().public_pages):
                    raise Unauthenticated
                current_host().catch_up_soon()
                return view(request, viewer, **arguments)
            except Unauthenticated:
                return redirect_to_login(request.get_full_path())
            except Refused as refusal:
                title = TITLES.get(refusal.status, "This cannot be shown")
                return render_page(request, "refusal", title, {"cause": str(refusal)}, refusal.status)

        return wrapped

    return decorate


def refuse_unknown_filters(request: HttpRequest, known: Collection[str] = ()) -> None:
    for name in request.GET:
        if name not in known and not NO_FILTER.fullmatch(name):
            raise UnknownFilter(name, list(known))


def query_of(request: HttpRequest, shape: type[Query]) -> Query:
    """A form sends its empty fields too."""
    refuse_unknown_filters(request, shape.model_fields)
    try:
        return shape.model_validate({name: value for name, value in request.GET.items() if value})
    except ValidationError as error:
        raise Refused(f"This filter cannot be used: {first_cause(error)}") from None


def page_of(request: HttpRequest, items: Any, size: int = 50, default: int = 1) -> Page:
    return Paginator(items, size).get_page(request.GET.get("page", default))
