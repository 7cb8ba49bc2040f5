"""Runs: the list, one of them, and their pass@k."""

import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.db.models import Count, Exists, OuterRef
from django.http import HttpRequest, HttpResponse

from codearena_dmoj.accounts.access import visible_submissions
from codearena_dmoj.analysis.pass_at_k import pass_rates, run_rates, sample_counts
from codearena_dmoj.analysis.records import records_of
from codearena_dmoj.analysis.report import report
from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ledgers import ATTEMPTS
from codearena_dmoj.models import Account, Run, Submission
from codearena_dmoj.pages.figures import rate_tables
from codearena_dmoj.pages.filter_menus import filter_form, findable_in
from codearena_dmoj.pages.forms import menu_of_names
from codearena_dmoj.pages.lagging import lagging
from codearena_dmoj.pages.submission_lists import filtered, listed, newest_first
from codearena_dmoj.pages.views import page_of, page_view, query_of, render_page
from codearena_dmoj.submissions.run_names import run_named, visible_runs
from codearena_dmoj.submissions.run_records import overshadowed
from codearena_dmoj.wire.figures import RunRates
from codearena_dmoj.wire.inputs import Label

LATEST_SUBMISSIONS = 20


class RunQuery(Filters):
    model: Label | None = None


@dataclass(frozen=True)
class RunRow:
    run: Run
    samples: int
    rates: list[RunRates]


@page_view()
def sampling_page(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    filters = query_of(request, Filters)
    tables = page_of(request, rate_tables(pass_rates(Scope(filters=filters))), 10)
    return render_page(request, "sampling", "pass@k", filter_form(filters) | {"tables": tables})


@page_view()
def runs_page(request: HttpRequest, viewer: Account | None) -> HttpResponse:
    query, visible = query_of(request, RunQuery), visible_submissions(viewer)
    samples = filtered(visible, query)
    runs = Run.objects.filter(Exists(samples.filter(run=OuterRef("pk"))))
    models = menu_of_names("model", "Account", set(runs.values_list("account__name", flat=True)), query.model)
    if query.model:
        runs = runs.filter(account__name__iexact=query.model)
    page = page_of(request, runs.select_related("account").defer("settings").order_by("-id"))
    counts = dict(samples.filter(run__in=list(page)).values_list("run").annotate(Count("pk")))
    rates = _rates_by_run(list(page), query.filters())
    # By their ids, or SQLite would go through all submissions to find a few.
    in_runs = visible.filter(id__in=Submission.objects.filter(run__in=Run.objects.all()).values("id"))
    among = lagging(("in runs", viewer and viewer.pk), lambda: findable_in(in_runs), in_runs, meanwhile=None)
    context = filter_form(query, models, among=among) | {
        "page": page,
        "rows": [RunRow(run, counts.get(run.pk, 0), rates[run.pk]) for run in page],
    }
    return render_page(request, "runs", "Runs", context)


@page_view()
def run_page(request: HttpRequest, viewer: Account | None, number: int) -> HttpResponse:
    filters, run = query_of(request, Filters), run_named(str(number), visible_runs(viewer))
    found = report(Scope(run.account, filters, viewer, run))
    samples = visible_submissions(viewer).filter(run=run)
    context = filter_form(filters, among=findable_in(samples)) | {
        "run": run,
        "account": run.account,
        "report": found,
        "tables": rate_tables(found.models),
        "set_up": _set_up(run),
        "overshadowed": overshadowed(run),
        "sample_count": filtered(samples, filters).count(),
        "waiting_count": filtered(samples, filters).filter(verdict=None).count(),
        "others": visible_runs(viewer)
        .filter(account=run.account)
        .exclude(pk=run.pk)
        .select_related("account"),
        "submissions": listed(newest_first(viewer, filters).filter(run=run)[:LATEST_SUBMISSIONS], viewer),
    }
    return render_page(request, "run", f"Run {run}", context)


def _rates_by_run(runs: Collection[Run], filters: Filters) -> dict[int | None, list[RunRates]]:
    rates = defaultdict(list)
    for account in {None if run.account.is_ranked else run.account for run in runs}:
        attempts = records_of(Scope(account, filters), ATTEMPTS)
        shown = attempts.where(np.isin(attempts["run"], [run.pk for run in runs]))
        for row in run_rates(sample_counts(shown), ks=[1]):
            rates[row.run].append(row)
    return rates


def _set_up(run: Run) -> list[tuple[str, str]]:
    """All of it is in a public export too."""
    named: dict[str, Any] = {"model": run.model, "provider": run.provider, "prompt": run.prompt_version}
    facts = (named | run.settings).items()
    texts = ((name, value if isinstance(value, str) else json.dumps(value)) for name, value in facts)
    return [(name, text) for name, text in texts if text not in ("", "null", "{}", "[]")]
