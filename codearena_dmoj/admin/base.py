"""What the admin's tables share."""

from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME, AdminForm
from django.contrib.admin.views.main import ChangeList
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode

from codearena_dmoj.errors import Refused
from codearena_dmoj.models import Account
from codearena_dmoj.submissions.voids import MAX_REASON_LENGTH


class _LeanList(ChangeList):
    """It reads only the columns that it shows, and counts its rows once."""

    def get_results(self, request: HttpRequest) -> None:
        self.queryset = self.queryset.defer(*self.model_admin.wide_columns)  # type: ignore[attr-defined]
        super().get_results(request)
        self.full_result_count = self.result_count  # without it, wpadmin hides the actions
        self.add_facets = self.is_facets_optional = False


class CuratorAdmin(admin.ModelAdmin):
    """The admin site lets in only curators. By default they may look at a table, and run its actions."""

    lookups: tuple[str, ...] = ()  # all that a list's URL may filter by
    wide_columns: tuple[str, ...] = ()
    show_full_result_count = False
    list_per_page = 50

    def has_module_permission(self, request: HttpRequest) -> bool:
        return True

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would take any column, and `?source__startswith=` would spell out closed code."""
        return lookup in self.lookups

    def get_changelist(self, request: HttpRequest, **_: Any) -> type[ChangeList]:
        return _LeanList

    def ask(
        self,
        request: HttpRequest,
        title: str,
        explanation: str,
        act: Callable[..., HttpResponse | None],
        form_class: type[forms.Form] = forms.Form,
    ) -> Any:
        """A page between a click and `act`, which gets the form's values. None goes back to the list."""
        form = form_class(request.POST if "confirmed" in request.POST else None)
        if form.is_valid():
            try:
                return act(**form.cleaned_data)
            except Refused as error:
                form.add_error(None, str(error))
        carried = ("action", "select_across", ACTION_CHECKBOX_NAME)
        return self.page(
            request,
            "ask",
            title,
            explanation=explanation,
            form=form,
            adminform=AdminForm(form, [(None, {"fields": list(form.fields)})], {}),  # type: ignore[arg-type]
            carried=[(name, value) for name in carried for value in request.POST.getlist(name)],
        )

    def page(self, request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
        request.current_app = self.admin_site.name
        context |= {**self.admin_site.each_context(request), "title": title, "opts": self.opts}
        return TemplateResponse(request, f"admin/codearena/{template}.html", context)

    @transaction.atomic
    def record(self, request: HttpRequest, changed: Iterable[Model], what: str) -> None:
        """Writes it into each one's history, and tells the curator."""
        count = len([self.log_change(request, each, what) for each in changed])
        noun = self.opts.verbose_name if count == 1 else self.opts.verbose_name_plural
        self.message_user(request, f"{count:,} {noun}: {what}", messages.SUCCESS)


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=MAX_REASON_LENGTH, widget=forms.TextInput({"class": "vTextField"}))


def curator_of(request: HttpRequest) -> Account:
    return request.user.codearena_account  # type: ignore[union-attr]


def link(url: str, text: object) -> str:
    return format_html('<a href="{}">{}</a>', url, text)


def list_link(table: str, text: str, **lookups: object) -> str:
    return link(f"{reverse(f'arena:codearena_{table}_changelist')}?{urlencode(lookups)}", text)  # type: ignore[arg-type]
