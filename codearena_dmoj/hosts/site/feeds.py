"""The site's lists of submissions, its home page and its sitemap, without models.

A model's own page lists its submissions, and so does a contest that it is in.
"""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import Max, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import path, re_path
from judge import models as site
from judge.sitemap import UserSitemap
from judge.views.submission import SubmissionsListBase

from codearena_dmoj.hosts.site.judges import ASKER
from codearena_dmoj.hosts.site.stand_ins import SitesView, extended, sites_match, stand_in, use_template
from codearena_dmoj.models import Account

# A user who is newer than the page may be a model too.
LIVE_LIST = """
{% extends "submission/list.html" %}
{% block js_media %}
  {{ super() }}
  <script>
    (function (models, newest, Receiver, dispatcher) {
      function ofPeople(listen) {
        return function (news) {
          if (!(news.user > newest) && models.indexOf(news.user) < 0) listen(news);
        };
      }
      if (dispatcher) {  // VNOI's fork
        var on = dispatcher.on.bind(dispatcher);
        dispatcher.on = function (channel, listen) { return on(channel, ofPeople(listen)); };
      } else {
        window.EventReceiver = function (socket, poller, channels, last, listen) {
          return new Receiver(socket, poller, channels, last, ofPeople(listen));
        };
      }
    })({{ arena_models }}, {{ arena_newest }}, window.EventReceiver, window.event_dispatcher);
  </script>
{% endblock %}
"""


def model_profiles() -> list[int]:
    """With the user that checks the judges. A list, since MariaDB plans the site's joins badly otherwise."""
    models = Account.objects.filter(is_human=False, is_site_member=False).values("user")
    users = User.objects.filter(Q(id__in=models) | Q(username=ASKER))
    return list(site.Profile.objects.filter(user__in=users).values_list("id", flat=True))


class PeoplesSubmissions(SubmissionsListBase):
    """It comes after the site's view among the bases, as some of those call past their own class."""

    @property
    def _is_of_a_contest(self) -> bool:
        return self.in_contest if hasattr(self, "in_contest") else self.is_contest_scoped  # VNOI's name

    def _get_queryset(self) -> QuerySet[Any]:
        submissions = super()._get_queryset()
        return submissions if self._is_of_a_contest else submissions.exclude(user__in=model_profiles())

    def _get_result_data(self, queryset: QuerySet[Any] | None = None) -> Any:
        if queryset is not None and not self._is_of_a_contest:  # the chart beside the list
            queryset = queryset.exclude(user__in=model_profiles())
        return super()._get_result_data(queryset)

    def render_to_response(self, context: dict[str, Any], **options: Any) -> Any:
        response = super().render_to_response(context, **options)
        if not self._is_of_a_contest and self.template_name == "submission/list.html":
            newest = site.Profile.objects.aggregate(id=Max("id"))["id"] or 0
            use_template(response, LIVE_LIST, arena_models=model_profiles(), arena_newest=newest)
        return response


class ApiSubmissions:
    """Unless the caller names what it wants, or is a model itself."""

    request: HttpRequest

    def get_unfiltered_queryset(self) -> QuerySet[Any]:
        submissions, models = super().get_unfiltered_queryset(), model_profiles()
        caller = getattr(self.request.user, "profile", None)
        if self.request.GET.keys() & {"user", "id", "contest"} or (caller and caller.pk in models):
            return submissions
        return submissions.exclude(user__in=models)


class HomePage:
    """The counts that an operator's own text on it may show."""

    def get_context_data(self, **arguments: Any) -> dict[str, Any]:
        models = model_profiles()

        def submission_count() -> int:  # the site's own is its highest id
            others = site.Submission.objects.exclude(user__in=models).order_by("-id")
            last = others.values_list("id", flat=True).first() or 0
            return last - site.Submission.objects.filter(user__in=models, id__lt=last).count()

        counts = {
            "user_count": site.Profile.objects.exclude(id__in=models).count,
            "submission_count": submission_count,
        }
        return super().get_context_data(**arguments) | counts


class PeoplesSitemap(UserSitemap):
    def __init__(self) -> None:
        self._models = model_profiles()

    def items(self) -> QuerySet[Any]:
        return super().items().exclude(profile__in=self._models)


@stand_in
def sitemap(request: HttpRequest) -> HttpResponse:
    match = sites_match(request)
    return match.func(request, sitemaps=match.kwargs["sitemaps"] | {"user": PeoplesSitemap})


urlpatterns = [
    path("", extended(HomePage, SitesView)),
    re_path(r"^submissions/\d*$", extended(SitesView, PeoplesSubmissions)),
    re_path(r"^problem/[^/]+/(?:submissions|rank)/\d*$", extended(SitesView, PeoplesSubmissions)),
    path("api/v2/submissions", extended(ApiSubmissions, SitesView)),
    path("sitemap.xml", sitemap),
]
