"""The health route, which is public, and the Prometheus metrics, which count hidden submissions too."""

from collections.abc import Iterator

from django.db import Error as DatabaseFailure
from django.db.models import Count, Min
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import GaugeMetricFamily as Gauge
from prometheus_client.registry import Collector

from codearena_dmoj.accounts.authentication import account_with_token
from codearena_dmoj.models import Change, Role, Submission, TimeState
from judge_executors.results import Verdict


class _Tables(Collector):
    """Any process on any machine may judge, so the figures come from the database, and from its indexes.

    All are gauges, since a rejudge lowers the counts.
    """

    def collect(self) -> Iterator[Gauge]:
        counts = dict(Submission.objects.values_list("verdict").annotate(Count("id")))
        yield Gauge("codearena_queue_depth", "Submissions that wait for a verdict.", counts.get(None, 0))
        untimed = Submission.objects.filter(time_state=TimeState.QUEUED).count()
        yield Gauge("codearena_timing_queue_depth", "Solutions that wait for their final time.", untimed)

        verdicts = Gauge("codearena_verdicts", "Submissions that have this verdict.", labels=["verdict"])
        for verdict in Verdict:
            if verdict is not Verdict.SC:
                verdicts.add_metric([verdict.value], counts.get(verdict.value, 0))
        yield verdicts
        faults = counts.get(Verdict.IE.value, 0)
        yield Gauge("codearena_judge_faults", "Submissions on which the judge failed (IE).", faults)

        oldest = Change.objects.aggregate(oldest=Min("created_at"))["oldest"]
        lag = max(0, (timezone.now() - oldest).total_seconds()) if oldest else 0
        yield Gauge("codearena_scoring_lag_seconds", "Age of the oldest change that is not scored yet.", lag)


@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        Change.objects.exists()
    except DatabaseFailure:
        return _no_database()
    return JsonResponse({"status": "ok"})


@never_cache
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    try:
        account = account_with_token(request, token.strip()) if scheme.lower() == "bearer" else None
        if not account or not account.has_role(Role.CURATOR):
            return _refusal(403 if account else 401)
        return HttpResponse(generate_latest(_Tables()), CONTENT_TYPE_PLAIN_0_0_4)
    except DatabaseFailure:
        return _no_database()


def _refusal(status: int) -> HttpResponse:
    cause = "Send a curator's token, as `Authorization: Bearer TOKEN`."
    headers = {"WWW-Authenticate": 'Bearer realm="metrics"'}
    return JsonResponse({"status": "error", "cause": cause}, status=status, headers=headers)


def _no_database() -> HttpResponse:
    return JsonResponse({"status": "error", "cause": "The database does not answer."}, status=503)


VIEWS = {"health": health, "metrics": metrics}
for _view in VIEWS.values():
    vars(_view)["short_circuit_middleware"] = True  # a site's middleware would fail first, on its database

urlpatterns = [path(name + end, view) for name, view in VIEWS.items() for end in ("", "/")]
