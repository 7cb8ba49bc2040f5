"""Stands in for the site's root URL configuration: our routes, then the site's."""

from importlib import import_module

from django.conf import settings
from django.urls import include, path

from codearena_dmoj.api.urls import unknown_route
from codearena_dmoj.core.host import current_host
from codearena_dmoj.hosts.site.admin import site
from codearena_dmoj.hosts.site.problem_page import ProblemWithWorth
from codearena_dmoj.hosts.site.stand_ins import stand_in

_site = import_module(settings.CODEARENA_SITE_URLCONF)

urlpatterns = [
    path("api/", include("codearena_dmoj.api.urls")),
    path("arena/admin/", site.urls),
    path("arena/", include("codearena_dmoj.api.monitoring")),
    path("arena/", include("codearena_dmoj.pages.urls")),
    path("problem/<str:problem>", stand_in(ProblemWithWorth.as_view())),
    path("", include("codearena_dmoj.hosts.site.feeds")),
    path("", include("codearena_dmoj.hosts.site.editor")),
    path("", include("codearena_dmoj.hosts.site.user_page")),
    path("", include("codearena_dmoj.hosts.site.statistics")),
    path("", include("codearena_dmoj.hosts.site.sealed_pages")),
    path("", include("codearena_dmoj.hosts.site.contests.pages")),
]
if current_host().has_api_v2:
    from codearena_dmoj.hosts.site.api_v2 import ProblemWithStatement

    urlpatterns.append(path("api/v2/problem/<str:problem>", ProblemWithStatement.as_view()))
urlpatterns += [*_site.urlpatterns, unknown_route]

# Django looks for error handlers only in the root configuration.
handler400, handler403, handler404, handler500 = (
    getattr(_site, f"handler{status}", None) for status in (400, 403, 404, 500)
)
