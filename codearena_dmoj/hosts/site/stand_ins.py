"""Views of ours in front of the site's own. They build on whatever view the site, or its fork, has there."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.urls import ResolverMatch, resolve

from codearena_dmoj.hosts.schema import applied_migrations, known_migrations

View = Callable[..., HttpResponse]


def sites_match(request: HttpRequest) -> ResolverMatch:
    request.resolver_match = resolve(request.path_info, settings.CODEARENA_SITE_URLCONF)
    return request.resolver_match


def sites_own(request: HttpRequest) -> HttpResponse:
    match = sites_match(request)
    return match.func(request, *match.args, **match.kwargs)


def stand_in(view: View) -> View:
    """The site's pages must work before `migrate`, and between `uninstall` and the restart."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except DatabaseError:
            if applied_migrations() == known_migrations():
                raise
            return sites_own(request)

    return guarded


def extended(*bases: type) -> View:
    """The site's class-based view, with more bases. `SitesView` marks its place among them."""

    @stand_in
    def view(request: HttpRequest, **_: Any) -> HttpResponse:
        match = sites_match(request)
        return _subclass_view(match.func, bases)(request, *match.args, **match.kwargs)

    return view


def use_template(response: Any, jinja: str, **context: object) -> None:
    """In place of the site's own, with more in its context."""
    response.template_name = engines.all()[0].from_string(jinja)
    response.context_data.update(context)


class SitesView:
    pass


@cache
def _subclass_view(theirs: Any, bases: tuple[type, ...]) -> View:
    parents = tuple(theirs.view_class if base is SitesView else base for base in bases)
    subclass: Any = type(theirs.view_class.__name__, parents, {})
    return subclass.as_view(**theirs.view_initkwargs)
