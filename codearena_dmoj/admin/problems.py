import datetime
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from codearena_dmoj.accounts.access import visible_submissions
from codearena_dmoj.admin.base import CuratorAdmin, ReasonForm, curator_of, list_link
from codearena_dmoj.core.host import current_host
from codearena_dmoj.models import StoredProblem
from codearena_dmoj.problems.curation import change_problems
from codearena_dmoj.problems.lookup import visible_problems

FACTS = (
    "code",
    "dataset",
    "task_id",
    "title",
    "kind",
    "difficulty",
    "date",
    "points",
    "case_count",
)


class EmbargoForm(forms.Form):
    opens_on = forms.DateField(widget=forms.DateInput({"type": "date"}))


class RankedFilter(admin.SimpleListFilter):
    title = parameter_name = "ranked"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Yes"), ("no", "Held out")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[StoredProblem]) -> QuerySet[StoredProblem]:
        if self.value() == "no":
            return queryset.exclude(held_out="")
        return queryset.filter(held_out="") if self.value() else queryset


class ProblemAdmin(CuratorAdmin):
    """The statement, the tests and the points belong to the bundle, and change with it."""

    list_display = ("code", "title", "dataset", "kind", "is_ranked", "embargo_until", "is_opened", "work")
    list_filter = ("dataset", "kind", RankedFilter, "is_opened")
    lookups = ("dataset", "kind", "ranked", "is_opened__exact")
    wide_columns = ("statement",)
    search_fields = ("code", "task_id", "title")
    ordering = ("id",)
    fields = (*FACTS, "work", "held_out", "embargo_until", "is_opened")
    readonly_fields = (*FACTS, "work")
    actions = ("hold_out", "rank", "embargo", "lift_embargo", "open_tests", "close_tests", "rejudge")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def get_queryset(self, request: HttpRequest) -> QuerySet[StoredProblem]:
        return visible_problems(curator_of(request))

    @admin.display(boolean=True)
    def is_ranked(self, problem: StoredProblem) -> bool:
        return not problem.held_out

    def work(self, problem: StoredProblem) -> str:
        return list_link("submission", "Submissions", problem=problem.pk)

    def save_model(self, request: HttpRequest, obj: StoredProblem, form: Any, change: bool) -> None:
        columns = {name: form.cleaned_data[name] for name in form.changed_data}
        change_problems(StoredProblem.objects.filter(pk=obj.pk), **columns)

    @admin.action(description="Hold out of the ranking")
    def hold_out(self, request: HttpRequest, problems: QuerySet[StoredProblem]) -> Any:
        def hold_out(reason: str) -> None:
            self._change(request, problems, f"Held out. {reason}", held_out=reason)

        explanation = f"{_some(problems)} will give no points. Everyone can read the reason."
        return self.ask(request, "Hold out", explanation, hold_out, ReasonForm)

    @admin.action(description="Rank again")
    def rank(self, request: HttpRequest, problems: QuerySet[StoredProblem]) -> None:
        self._change(request, problems, "Ranked.", held_out="")

    @admin.action(description="Embargo tests and solutions")
    def embargo(self, request: HttpRequest, problems: QuerySet[StoredProblem]) -> Any:
        def embargo(opens_on: datetime.date) -> None:
            self._change(request, problems, f"Embargoed until {opens_on}.", embargo_until=opens_on)

        explanation = f"{_some(problems)} will show tests and solutions only to curators until this day."
        return self.ask(request, "Embargo", explanation, embargo, EmbargoForm)

    @admin.action(description="Lift the embargo")
    def lift_embargo(self, request: HttpRequest, problems: QuerySet[StoredProblem]) -> None:
        self._change(request, problems, "Lifted the embargo.", embargo_until=None)

    @admin.action(description="Open hidden tests")
    def open_tests(self, request: HttpRequest, problems: QuerySet[StoredProblem]) -> Any:
        def open_tests() -> None:
            self._change(request, problems, "Opened.", is_opened=True)

        explanation = (
            f"{_some(problems)} will show every reader a task's hidden tests, and on a site the tests and "
            "people's code that it keeps private. An embargo still holds."
        )
        return self.ask(request, "Open hidden tests", explanation, open_tests)

    @admin.action(description="Close hidden tests")
    def close_tests(self, request: HttpRequest, problems: QuerySet[StoredProblem]) -> None:
        self._change(request, problems, "Closed.", is_opened=False)

    @admin.action(description="Rejudge their submissions")
    def rejudge(self, request: HttpRequest, problems: QuerySet[StoredProblem]) -> Any:
        submissions = visible_submissions(curator_of(request)).filter(problem__in=problems)

        def rejudge() -> None:
            current_host().rejudge(submissions)
            self.record(request, problems.defer("statement"), "Queued the submissions for a rejudge.")

        explanation = (
            f"Submissions that lose their result until they are judged again: {submissions.count():,}."
        )
        return self.ask(request, "Rejudge", explanation, rejudge)

    def _change(
        self, request: HttpRequest, problems: QuerySet[StoredProblem], what: str, **columns: Any
    ) -> None:
        chosen = list(problems.defer("statement"))  # afterwards, the list's filter may no longer find them
        change_problems(problems, **columns)
        self.record(request, chosen, what)


def _some(problems: QuerySet[StoredProblem]) -> str:
    count = problems.count()
    return "This problem" if count == 1 else f"These {count:,} problems"
