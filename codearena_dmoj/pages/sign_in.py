"""Signing in to a standalone arena, and one's own account. A site has its own pages for these."""

from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.views import RedirectURLMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.decorators import method_decorator
from django.views import View
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from codearena_dmoj.accounts import new_token
from codearena_dmoj.accounts.authentication import account_with_password
from codearena_dmoj.errors import Refused, Unauthenticated
from codearena_dmoj.models import Account
from codearena_dmoj.pages.forms import form_page
from codearena_dmoj.pages.views import render_page

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def _password_field(label: str) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "current-password"})
    return forms.CharField(label=label, strip=False, max_length=4096, widget=widget)


class SignInForm(forms.Form):
    username = forms.CharField(
        label="Account",
        max_length=Account.MAX_NAME_LENGTH,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "username", "autocapitalize": "none"}),
    )
    password = _password_field("Password")


class PasswordForm(SetPasswordForm):
    """Django's own form for this would let the old password be guessed without a limit."""

    old_password = _password_field("Current password")
    field_order = ["old_password"]


@method_decorator(never_cache, "dispatch")
class SignInPage(RedirectURLMixin, View):
    next_page = "codearena:ranking"

    def get(self, request: HttpRequest) -> HttpResponse:
        return form_page(request, "sign_in", "Sign in", SignInForm())

    def post(self, request: HttpRequest) -> HttpResponse:
        form, refusal = SignInForm(request.POST), None
        if form.is_valid():
            try:
                account = account_with_password(
                    request, form.cleaned_data["username"], form.cleaned_data["password"]
                )
            except Refused as error:
                refusal = error
            else:
                request.session.clear_expired()  # nothing else would
                auth.login(request, account.user)
                return redirect(self.get_success_url())
        return form_page(request, "sign_in", "Sign in", form, refusal)


@never_cache
@get_or_post
@login_required
def account_page(request: HttpRequest) -> HttpResponse:
    """A POST makes a token. Only its hash is kept, so this one reply is all that ever shows it."""
    account = get_object_or_404(Account, user=request.user)
    token = new_token(account) if request.method == "POST" else None
    context = {"account": account, "token": token, "api_url": request.build_absolute_uri("/api/")}
    return render_page(request, "account", "Your account", context)


@never_cache
@get_or_post
@login_required
def password_page(request: HttpRequest) -> HttpResponse:
    account, refusal = get_object_or_404(Account, user=request.user), None
    form = PasswordForm(account.user, request.POST or None)
    if form.is_valid():
        try:
            account_with_password(request, account.name, form.cleaned_data["old_password"])
        except Unauthenticated:
            form.add_error("old_password", "This is not your current password.")
        except Refused as error:
            refusal = error
        else:
            form.save()
            auth.update_session_auth_hash(request, account.user)
            messages.success(request, "Your password is changed, and your other browsers are signed out.")
            return redirect("account")
    return form_page(request, "password", "Change your password", form, refusal)
