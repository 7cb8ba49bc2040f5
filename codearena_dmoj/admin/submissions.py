from typing import Any

from django.contrib import admin, messages
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse

from codearena_dmoj.accounts.access import hidden_submissions
from codearena_dmoj.admin.base import CuratorAdmin, curator_of, link
from codearena_dmoj.core.host import current_host
from codearena_dmoj.models import Account, StoredProblem, Submission
from judge_executors.languages import LANGUAGES
from judge_executors.results import FAULTS, Verdict


class VerdictFilter(admin.SimpleListFilter):
    """Django's own filter would read every row to learn the choices."""

    title = parameter_name = "verdict"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("waiting", "Waiting"), *((str(each), str(each)) for each in Verdict if each != "SC")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Submission]) -> QuerySet[Submission]:
        verdict = self.value()
        return queryset.filter(verdict=None if verdict == "waiting" else verdict) if verdict else queryset


class LanguageFilter(admin.SimpleListFilter):
    title = parameter_name = "language"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(each.name, each.label) for each in LANGUAGES.values()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Submission]) -> QuerySet[Submission]:
        return queryset.filter(language=self.value()) if self.value() else queryset


class SubmissionAdmin(CuratorAdmin):
    """It shows no code, reply or output. The submission's own page does, under the access rules."""

    list_display = ("id", "account", "problem", "language", "verdict", "failure", "not_counted", "created_at")
    list_filter = (VerdictFilter, LanguageFilter)
    lookups = ("verdict", "language", "account", "problem", "run")
    wide_columns = ("failure_evidence", "message", "jury_message", "metadata", "cases", "examples", "source")
    list_select_related = ()
    sortable_by = ("id",)
    ordering = ("-id",)
    search_fields = ("id",)
    search_help_text = "A submission's number, a problem's id or part of an account's name."
    fields = (
        "contents",
        *list_display,
        "passed",
        "total",
        "cpu_ms",
        "memory_kb",
        "judge",
        "runtime",
        "judge_fault",
    )
    actions = ("rejudge",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Submission]:
        # Not joined, so that the database skips to a late page in an index.
        problems = Prefetch("problem", StoredProblem.objects.only("dataset", "task_id"))
        visible = Submission.objects.exclude(pk__in=hidden_submissions(curator_of(request)))
        return visible.prefetch_related("account", problems)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        if not (term := search_term.strip()):
            return queryset, False
        is_match = Q(account__in=Account.objects.filter(name__icontains=term))
        is_match |= Q(
            problem__in=StoredProblem.objects.filter(Q(code__iexact=term) | Q(task_id__iexact=term))
        )
        if term.isdecimal() and len(term) < 19:
            is_match |= Q(pk=int(term))
        return queryset.filter(pk__in=Submission.objects.filter(is_match)), False

    def contents(self, submission: Submission) -> str:
        return link(reverse("codearena:submission", args=[submission.pk]), "Code, reply and cases")

    def judge_fault(self, submission: Submission) -> str | None:
        return (
            f"{submission.message}\n{submission.jury_message}".strip()
            if submission.verdict in FAULTS
            else None
        )

    @admin.action(description="Rejudge")
    def rejudge(self, request: HttpRequest, submissions: QuerySet[Submission]) -> Any:
        count = submissions.count()

        def rejudge() -> None:
            current_host().rejudge(submissions)
            self.message_user(request, f"Submissions queued for a rejudge: {count:,}.", messages.SUCCESS)

        explanation = f"Submissions that lose their result until they are judged again: {count:,}."
        return self.ask(request, "Rejudge", explanation, rejudge)
