from collections.abc import Callable
from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, ResolverMatch, resolve

from codearena_dmoj.api import monitoring

Handler = Callable[[HttpRequest], HttpResponse]


def probes_first(get_response: Handler) -> Handler:
    """Probes and scrapers come by IP address and plain HTTP, which later middleware would turn away."""
    return lambda request: monitoring.VIEWS.get(request.path_info.strip("/"), get_response)(request)


def api_next(get_response: Handler) -> Handler:
    """The API has no use for sessions, messages or static files. A DMOJ site spares it those too."""

    def respond(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith("/api/") and (route := _api_route(request.path_info)):
            request.resolver_match = route
            return route.func(request, *route.args, **route.kwargs)
        return get_response(request)

    return respond


@lru_cache(64)
def _api_route(path: str) -> ResolverMatch | None:
    try:
        route = resolve(path)
    except Resolver404:
        return None
    return route if getattr(route.func, "short_circuit_middleware", False) else None
