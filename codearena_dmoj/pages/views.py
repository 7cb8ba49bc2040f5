"""What every view shares: who is looking, what they asked for, and how a page or a refusal looks."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import wraps
from typing import Any, TypeVar

from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods
from pydantic import BaseModel, ValidationError

from codearena_dmoj.accounts.authentication import signed_in_account
from codearena_dmoj.accounts.seen_answers import has_seen_answers, record_showing
from codearena_dmoj.core.host import current_host
from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.errors import Forbidden, Refused, Unauthenticated, UnknownFilter
from codearena_dmoj.models import Account, StoredProblem
from codearena_dmoj.pages.links import filters_in_force
from problem_importers.rows import first_cause

View = Callable[..., HttpResponse]
Query = TypeVar("Query", bound=BaseModel)
TITLES = {403: "Closed", 404: "Not found"}
# Other sites add the last two to the links that they show.
NO_FILTER = re.compile(r"page|sort|utm_\w+|\w+clid")


def render_page(
    request: HttpRequest, template: str, title: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    context = {"in_force": filters_in_force(request), **context}
    # A site's first engine is Jinja.
    body = render_to_string(f"codearena/{template}.html", context, request, using="django")
    return current_host().page(request, title, body, status)


def csv_download(name_parts: Iterable[str], text: str) -> HttpResponse:
    name = "-".join(re.sub(r"[^\w.+]+", "-", part).strip("-")[:40] for part in name_parts)
    # Without the byte order mark, Excel misreads names that are not ASCII.
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.csv")}
    return HttpResponse(text.encode("utf-8-sig"), "text/csv; charset=utf-8", headers=headers)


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


def has_paid(viewer: Account | None, problem: StoredProblem) -> bool:
    """Nobody gets answers unnamed, or signing out would make them free."""
    return viewer is not None and has_seen_answers(viewer, problem)


def reveal(
    request: HttpRequest, viewer: Account | None, problem: StoredProblem, has_answers: bool
) -> HttpResponse:
    """Answers the form, and leads back to its page."""
    if not viewer:
        raise Unauthenticated
    if not has_answers:
        raise Forbidden("There is nothing here that you may be shown. Your attempts count as before.")
    record_showing(viewer, problem)
    return HttpResponseRedirect(request.get_full_path())
