from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.password_validation import validate_password
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from codearena_dmoj.accounts import add_account, change_account, change_sign_in, new_token
from codearena_dmoj.admin.base import CuratorAdmin, ReasonForm, list_link
from codearena_dmoj.errors import Forbidden, Refused
from codearena_dmoj.models import Account, Role
from codearena_dmoj.submissions import voids

LAST_CURATOR = "That would leave no curator who can sign in. First make another one, with a password."


class NewAccountForm(forms.Form):
    name = forms.CharField(
        max_length=Account.MAX_NAME_LENGTH, widget=forms.TextInput({"class": "vTextField"})
    )
    role = forms.ChoiceField(choices=Role.choices, initial=Role.GENERATOR)
    is_human = forms.BooleanField(required=False, help_text="A person's best attempt counts, not the first.")


class PasswordForm(forms.Form):
    password = forms.CharField(
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class AccountForm(forms.ModelForm):
    def clean_role(self) -> str:
        role = self.cleaned_data["role"]
        if role != Role.CURATOR and _are_last_curators([self.instance]):
            raise forms.ValidationError(LAST_CURATOR)
        return role


class AccountAdmin(CuratorAdmin):
    form = AccountForm
    list_display = ("name", "role", "is_human", "is_ranked", "is_active", "training_cutoff", "work")
    list_filter = ("role", "is_human", "is_ranked")
    lookups = ("role__exact", "is_human__exact", "is_ranked__exact")
    list_select_related = ("user",)
    search_fields = ("name",)
    ordering = ("name",)
    fields = ("name", "username", "role", "is_human", "is_ranked", "training_cutoff", "is_active", "work")
    readonly_fields = ("name", "username", "is_active", "work")
    actions = ("rank", "unrank", "void", "new_token", "set_password", "deactivate", "activate")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def username(self, account: Account) -> str:
        return account.user.username

    @admin.display(boolean=True)
    def is_active(self, account: Account) -> bool:
        return account.user.is_active

    def work(self, account: Account) -> str:
        return list_link("submission", "Submissions", account=account.pk)

    def save_model(self, request: HttpRequest, obj: Account, form: Any, change: bool) -> None:
        change_account(obj, **{name: form.cleaned_data[name] for name in form.changed_data})

    def add_view(self, request: HttpRequest, *_: Any, **__: Any) -> HttpResponse:
        def add(**fields: Any) -> HttpResponse:
            account = add_account(**fields)
            self.log_addition(request, account, "Made.")
            return self._token_page(request, account)

        explanation = "It gets an API token. To let a person sign in, set a password afterwards."
        return self.ask(request, "Add an account", explanation, add, NewAccountForm)

    @admin.action(description="Rank")
    def rank(self, request: HttpRequest, accounts: QuerySet[Account]) -> None:
        self._set_ranked(request, list(accounts), True)

    @admin.action(description="Unrank")
    def unrank(self, request: HttpRequest, accounts: QuerySet[Account]) -> None:
        self._set_ranked(request, list(accounts), False)

    @admin.action(description="Void all their submissions")
    def void(self, request: HttpRequest, accounts: QuerySet[Account]) -> Any:
        def void(reason: str) -> None:
            count = sum(voids.void(account, reason) for account in accounts)
            self.record(request, accounts, f"Voided {count:,} submissions in all. {reason}")

        explanation = (
            f"The submissions of {_names(accounts)} leave the board for good. Their next attempts count."
        )
        return self.ask(request, "Void submissions", explanation, void, ReasonForm)

    @admin.action(description="Make a new token")
    def new_token(self, request: HttpRequest, accounts: QuerySet[Account]) -> Any:
        def renew() -> HttpResponse:
            account = _only(accounts)
            self.log_change(request, account, "Made a new token.")
            return self._token_page(request, account)

        return self.ask(request, "Make a new token", f"The old token of {_names(accounts)} ends.", renew)

    @admin.action(description="Set a password")
    def set_password(self, request: HttpRequest, accounts: QuerySet[Account]) -> Any:
        def set_password(password: str) -> None:
            change_sign_in(_only(accounts), password=password)
            self.record(request, accounts, "Set a password.")

        explanation = f"This signs {_names(accounts)} out of every browser."
        return self.ask(request, "Set a password", explanation, set_password, PasswordForm)

    @admin.action(description="Deactivate")
    def deactivate(self, request: HttpRequest, accounts: QuerySet[Account]) -> Any:
        explanation = (
            f"The password and the token of {_names(accounts)} stop working. The board stays as it is."
        )
        return self.ask(
            request, "Deactivate", explanation, lambda: self._set_active(request, accounts, False)
        )

    @admin.action(description="Activate")
    def activate(self, request: HttpRequest, accounts: QuerySet[Account]) -> Any:
        explanation = f"The password and the token of {_names(accounts)} work again."
        return self.ask(request, "Activate", explanation, lambda: self._set_active(request, accounts, True))

    def _set_ranked(self, request: HttpRequest, accounts: list[Account], is_ranked: bool) -> None:
        for account in accounts:
            change_account(account, is_ranked=is_ranked)
        self.record(request, accounts, "Ranked." if is_ranked else "Unranked.")

    def _set_active(self, request: HttpRequest, accounts: QuerySet[Account], is_active: bool) -> None:
        ours = [_ours(each) for each in accounts]
        if not is_active and _are_last_curators(ours):
            raise Refused(LAST_CURATOR)
        for account in ours:
            change_sign_in(account, is_active)
        self.record(request, accounts, "Activated." if is_active else "Deactivated.")

    def _token_page(self, request: HttpRequest, account: Account) -> HttpResponse:
        return self.page(request, "token", f"The token of {account}", token=new_token(account))


def _are_last_curators(accounts: list[Account]) -> bool:
    others = Account.objects.filter(role=Role.CURATOR, user__is_active=True).select_related("user")
    others = others.exclude(pk__in=[account.pk for account in accounts])
    # A site's member may sign in through another service, with no password.
    return not any(other.is_site_member or other.user.has_usable_password() for other in others)


def _names(accounts: QuerySet[Account]) -> str:
    return ", ".join(map(str, accounts)) if len(accounts) <= 5 else f"{len(accounts):,} accounts"


def _only(accounts: QuerySet[Account]) -> Account:
    if len(accounts) != 1:
        raise Refused("Select just one account for this.")
    return _ours(accounts[0])


def _ours(account: Account) -> Account:
    """Whoever holds a user's password or token has that user's rights on the site."""
    user = account.user
    has_rights = user.is_staff or user.is_superuser or user.groups.exists() or user.user_permissions.exists()
    if account.is_site_member or has_rights:
        raise Forbidden(f'"{account}" is a user of the site. Only the site can change how it signs in.')
    return account
