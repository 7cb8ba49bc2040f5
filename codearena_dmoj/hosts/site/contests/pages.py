"""The site's own scoreboard pages. A format is not told who looks at them, so this tells it."""

from django.http import HttpRequest, HttpResponse
from django.urls import path
from judge import models as site

from codearena_dmoj.hosts.site.contests.format import viewer
from codearena_dmoj.hosts.site.contests.scores import FORMAT
from codearena_dmoj.hosts.site.contests.watching import watch
from codearena_dmoj.hosts.site.stand_ins import sites_own


def scoreboard(request: HttpRequest, contest: str, user: str = "") -> HttpResponse:
    for pk in site.Contest.objects.filter(key=contest, format_name=FORMAT).values_list("id", flat=True):
        watch(pk)
    earlier = viewer.set(request.user)
    try:
        return sites_own(request)
    finally:
        viewer.reset(earlier)


urlpatterns = [
    path(f"contest/<str:contest>/{page}", scoreboard)
    for page in ("ranking/", "ranking/ajax", "participations", "participations/<str:user>")
]
