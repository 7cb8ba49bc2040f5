from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from codearena_dmoj.admin.base import CuratorAdmin
from codearena_dmoj.analysis.checkpoints import take_checkpoint, take_monthly_checkpoints
from codearena_dmoj.models import Checkpoint


class NewCheckpointForm(forms.Form):
    name = forms.CharField(required=False, empty_value=None, help_text="By default, the date and time.")


class CheckpointAdmin(CuratorAdmin):
    """Others cite a checkpoint, so it never changes."""

    list_display = ("name", "as_of", "accounts", "problems")
    ordering = ("-as_of",)
    fields = (*list_display, "taken_at", "rules", "digest")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return True

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        take_monthly_checkpoints()
        return super().changelist_view(request, extra_context)

    def add_view(self, request: HttpRequest, *_: Any, **__: Any) -> HttpResponse:
        def take(name: str | None) -> HttpResponse:
            taken = Checkpoint.objects.get(name=take_checkpoint(name).name)
            self.log_addition(request, taken, "Taken.")
            self.message_user(request, f'Took the checkpoint "{taken}".', messages.SUCCESS)
            return redirect("arena:codearena_checkpoint_changelist")

        explanation = "It freezes the board as it is now, and can be neither changed nor deleted."
        return self.ask(request, "Take a checkpoint", explanation, take, NewCheckpointForm)
