from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from codearena_dmoj.admin.base import CuratorAdmin, ReasonForm, list_link
from codearena_dmoj.models import Run
from codearena_dmoj.submissions import voids


class RunAdmin(CuratorAdmin):
    list_display = (
        "id",
        "account",
        "name",
        "model",
        "provider",
        "prompt_version",
        "created_at",
        "voided",
        "work",
    )
    search_fields = ("account__name", "name", "model")
    ordering = ("-id",)
    fields = (*list_display, "settings")
    actions = ("void",)

    def work(self, run: Run) -> str:
        return list_link("submission", "Submissions", run=run.pk)

    @admin.action(description="Void")
    def void(self, request: HttpRequest, runs: QuerySet[Run]) -> Any:
        def void(reason: str) -> None:
            count = sum(voids.void(run.account, reason, run) for run in runs)
            self.record(request, runs, f"Voided {count:,} submissions in all. {reason}")

        explanation = (
            f"Runs whose submissions leave the board for good: {len(runs):,}. They can be run again."
        )
        return self.ask(request, "Void runs", explanation, void, ReasonForm)
