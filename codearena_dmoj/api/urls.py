"""The API's routes, each with and without a closing slash."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from importlib.metadata import version
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, re_path
from ninja import NinjaAPI

from codearena_dmoj.api import (
    analysis,
    auth,
    curation,
    docs,
    intake,
    paper,
    problems,
    published,
    ranking,
    report,
    runs,
    submissions,
)
from codearena_dmoj.api.errors import error_response, handle_errors
from codearena_dmoj.api.requests import BodyParser, refusing_unknown_filters
from codearena_dmoj.core.host import current_host

View = Callable[..., HttpResponse]

api = NinjaAPI(
    title="CodeArena",
    version=version("codearena-dmoj"),
    urls_namespace="codearena-api",
    docs_url=None,
    parser=BodyParser(),
    description="Send `Authorization: Bearer TOKEN`. Each route works with and without a closing slash.",
)
handle_errors(api)
for module in (auth, problems, curation, intake, submissions, runs, report, ranking, analysis, published):
    api.add_router("", refusing_unknown_filters(module.router))
api.add_router("v2", paper.submitting)
if not current_host().has_api_v2:
    api.add_router("v2", refusing_unknown_filters(paper.reading))


def _api_view(views: list[View]) -> View:
    """`views` are those of one path. Each router has its own, which knows only that router's methods."""

    def wrapped(request: HttpRequest, **arguments: Any) -> HttpResponse:
        allowed = []
        for view in views:
            response = view(request, **arguments)
            if response.status_code != 405:
                return response
            allowed.append(response["Allow"])
        refusal = error_response(405, f"This route takes only {', '.join(allowed)}.")
        refusal["Allow"] = ", ".join(allowed)
        return refusal

    # DMOJ then runs none of its middleware, which answers bad tokens in plain text and stores a
    # session for each call. `SiteHost.caller` runs the token check itself.
    vars(wrapped).update(csrf_exempt=True, short_circuit_middleware=True)
    return wrapped


def _routes() -> Iterator[URLPattern]:
    patterns: Any = api.urls[0]
    views = defaultdict(list)
    for pattern in patterns:
        views[str(pattern.pattern)].append(pattern.callback)
    for pattern in patterns:
        if route := str(pattern.pattern):
            yield from (path(route + end, _api_view(views[route]), name=pattern.name) for end in ("/", ""))
        else:  # only a name for ninja to reverse; a site may have a page of its own here
            yield pattern


app_name = api.urls_namespace
urlpatterns = [*docs.urlpatterns, *_routes()]

# For a host to put last.
unknown_route = re_path(
    r"^api/.", _api_view([lambda request: error_response(404, "There is no such route. See /api/docs.")])
)
