"""What a site adds to the arena's admin: maintaining problems in the background, and watching that."""

import shlex
from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.text import Truncator

from codearena_dmoj.admin.base import CuratorAdmin
from codearena_dmoj.admin.problems import ProblemAdmin
from codearena_dmoj.admin.site import site
from codearena_dmoj.common.progress import printable
from codearena_dmoj.errors import Conflict
from codearena_dmoj.hosts.site import background_commands
from codearena_dmoj.hosts.site.task_queue import BACKGROUND, send
from codearena_dmoj.models import BackgroundCommand, StoredProblem

RELOAD_SECONDS = 3
SHOWN_CHARACTERS = 100


class ModelChoice(forms.Form):
    model = forms.CharField(
        required=False,
        max_length=200,
        help_text="Asked with the Celery worker's OPENAI_API_KEY and OPENAI_BASE_URL. If empty, none is.",
    )


class MaintainedProblems(ProblemAdmin):
    list_display = (*ProblemAdmin.list_display, "is_published")  # type: ignore[assignment]
    actions = (*ProblemAdmin.actions, "verify", "generate_tests")  # type: ignore[assignment]

    @admin.display(boolean=True, description="Published")
    def is_published(self, problem: StoredProblem) -> bool:
        return not problem.is_unpublished

    @admin.action(description="Verify their references")
    def verify(self, request: HttpRequest, problems: QuerySet[StoredProblem]) -> Any:
        explanation = f"Problems that are held out if none of their references passes: {problems.count():,}."
        return self.ask(request, "Verify", explanation, lambda: self._queue(request, problems, "verify"))

    @admin.action(description="Generate tests")
    def generate_tests(self, request: HttpRequest, problems: QuerySet[StoredProblem]) -> Any:
        def generate(model: str = "") -> HttpResponse:
            return self._queue(request, problems, "testgen", f"--model={model}" if model else "--offline")

        explanation = (
            f"Problems that get more tests, and have their submissions rejudged: {problems.count():,}."
        )
        form = ModelChoice if request.user.is_superuser else forms.Form  # the operator pays for a model
        return self.ask(request, "Generate tests", explanation, generate, form)

    def _queue(self, request: HttpRequest, problems: QuerySet[StoredProblem], *command: str) -> HttpResponse:
        added = background_commands.add([*command, "--", *problems.values_list("code", flat=True)])
        self.record(request, problems.defer("statement"), f"{added} will run `{shlex.join(command)}`.")
        if not send(BACKGROUND):
            self.message_user(
                request, "Celery cannot be reached. It starts when a worker does.", messages.WARNING
            )
        return redirect("arena:codearena_backgroundcommand_change", added.pk)


class CommandAdmin(CuratorAdmin):
    list_display = ("id", "command", "state", "progress", "created_at")
    list_filter = ("state",)
    lookups = ("state__exact",)
    ordering = ("-id",)
    fields = ("command", "state", "progress", "created_at", "tries", "printed")
    actions = ("stop",)

    def command(self, row: BackgroundCommand) -> str:
        return Truncator(shlex.join(row.arguments)).chars(SHOWN_CHARACTERS)

    def progress(self, row: BackgroundCommand) -> str:
        """While it runs, its output ends with the step that is under way."""
        return Truncator(printable(row.output.rstrip().rpartition("\n")[2])).chars(SHOWN_CHARACTERS)

    @admin.display(description="Output")
    def printed(self, row: BackgroundCommand) -> str:
        return format_html(
            '<pre style="white-space: pre-wrap; overflow: auto">{}</pre>', printable(row.output)
        )

    def render_change_form(self, request: HttpRequest, context: Any, *arguments: Any, **options: Any) -> Any:
        response = super().render_change_form(request, context, *arguments, **options)
        if context["original"].state in background_commands.UNFINISHED:
            response["Refresh"] = RELOAD_SECONDS
        return response

    @admin.action(description="Stop")
    def stop(self, request: HttpRequest, commands: QuerySet[BackgroundCommand]) -> None:
        chosen = list(commands.filter(state__in=background_commands.UNFINISHED))
        for command in chosen:
            with suppress(Conflict):  # it has just ended
                background_commands.stop(command)
        self.record(request, chosen, "Stopped.")


site.unregister(StoredProblem)
site.register(StoredProblem, MaintainedProblems)
site.register(BackgroundCommand, CommandAdmin)
