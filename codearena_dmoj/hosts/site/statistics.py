"""The site's statistics, without models. Its rankings and solve rates leave out unlisted users anyway."""

import datetime
import math
from collections.abc import Callable
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.utils import timezone
from judge import models as site

from codearena_dmoj.hosts.site.feeds import model_profiles
from codearena_dmoj.hosts.site.stand_ins import SitesView, extended, sites_match, stand_in

HOT_FOR = datetime.timedelta(days=1)
HOT_CACHE_SECONDS = 900
TRIED = ("AC", "WA", "IR", "RTE", "TLE", "OLE")


def _languages(**lookups: str) -> QuerySet[Any]:
    is_peoples = ~Q(submission__user__in=model_profiles())
    return site.Language.objects.annotate(count=Count("submission", filter=is_peoples & Q(**lookups)))


def _chart(draw: Callable[[HttpRequest, Any], HttpResponse]) -> Callable[..., HttpResponse]:
    @stand_in
    def view(request: HttpRequest) -> HttpResponse:
        sites_match(request)  # a fork may have no such chart
        return draw(request, import_module("judge.views.stats"))

    return view


@_chart
def by_language(request: HttpRequest, charts: Any) -> HttpResponse:
    return charts.language_data(request, _languages())


@_chart
def accepted_by_language(request: HttpRequest, charts: Any) -> HttpResponse:
    return charts.language_data(request, _languages(submission__result="AC"))


@_chart
def by_verdict(request: HttpRequest, charts: Any) -> HttpResponse:
    peoples = site.Submission.objects.exclude(user__in=model_profiles())
    counts = list(peoples.values("result").annotate(count=Count("result")).order_by("-count"))
    return charts.status_data(request, counts or [{"result": None}])  # given none, it would count all


@_chart
def rate_by_language(request: HttpRequest, charts: Any) -> HttpResponse:
    accepted = dict(_languages(submission__result="AC").values_list("id", "count"))
    used = _languages().filter(count__gt=0).order_by("count").values_list("id", "name", "count")
    return JsonResponse(
        charts.get_bar_chart([(name, 100 * accepted[pk] / count) for pk, name, count in used])
    )


class ProblemList:
    _hot: list[int] | None = None

    def get(self, request: HttpRequest, **arguments: Any) -> HttpResponse:
        """Our tables are read first, as the site's `get` takes a missing one for a bad search."""
        if not hasattr(self, "get_hot_problems"):  # VNOI's fork has another formula
            count = settings.DMOJ_PROBLEM_HOT_PROBLEM_COUNT
            self._hot = cache.get_or_set("codearena.hot", lambda: hot_problems(count), HOT_CACHE_SECONDS)
        return super().get(request, **arguments)

    def get_context_data(self, **arguments: Any) -> dict[str, Any]:
        context = super().get_context_data(**arguments)
        if self._hot is not None and context.get("hot_problems") is not None:
            public = site.Problem.get_public_problems().in_bulk(self._hot)
            context["hot_problems"] = [public[pk] for pk in self._hot if pk in public]
        return context


def hot_problems(count: int) -> list[int]:
    """By the site's own formula, whose query cannot be narrowed from outside."""
    problems = site.Problem.get_public_problems().filter(points__gt=3, points__lt=25)
    recent = site.Submission.objects.filter(problem__in=problems, date__gt=timezone.now() - HOT_FOR)
    rows = (
        recent.exclude(user__in=model_profiles())
        .values_list("problem", "problem__points", "problem__ac_rate")
        .annotate(
            users=Count("user", distinct=True),
            tried=Count("id", filter=Q(result__in=TRIED)),
            accepted=Count("id", filter=Q(result="AC")),
        )
    )
    most = max((users for _, _, _, users, _, _ in rows), default=0)
    heat = {
        pk: points / 2 * (0.4 * accepted / tried + 0.6 * rate) + 100 * math.exp(users / most) if tried else 0
        for pk, points, rate, users, tried, accepted in rows
        if users > max(most / 3, 1)
    }
    return sorted(heat, key=lambda pk: -heat[pk])[:count]


urlpatterns = [
    path("problems/", extended(ProblemList, SitesView)),
    path("stats/language/data/all/", by_language),
    path("stats/language/data/ac/", accepted_by_language),
    path("stats/language/data/status/", by_verdict),
    path("stats/language/data/ac_rate/", rate_by_language),
]
