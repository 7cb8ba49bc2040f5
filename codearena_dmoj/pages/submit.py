"""The submit form of a standalone arena. Whatever goes wrong, the reply still holds the typed code."""

import logging
import secrets
from contextlib import suppress
from typing import Any

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from codearena_dmoj.accounts.access import sight_of
from codearena_dmoj.accounts.authentication import admit, signed_in_account
from codearena_dmoj.accounts.seen_answers import has_seen_answers
from codearena_dmoj.board.refresh import refresh
from codearena_dmoj.common.digests import digest
from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.errors import BadSetUp, Forbidden, Refused
from codearena_dmoj.llm.prompts import example_for
from codearena_dmoj.llm.questions import declares, question_of
from codearena_dmoj.models import Account, Role, StoredProblem, Submission
from codearena_dmoj.pages.cases import failed_row
from codearena_dmoj.pages.forms import form_page
from codearena_dmoj.problems.lookup import required_bundle
from codearena_dmoj.submissions.intake import check_offered, receive_one
from codearena_dmoj.wire.inputs import NewSubmission
from judge_executors.languages import LANGUAGES
from judge_executors.problem import Problem
from judge_executors.tasks.files import files_as_text

logger = logging.getLogger(__name__)


class _Failed(Refused):
    status = 503


class SubmitForm(forms.Form):
    language = forms.CharField(max_length=40, error_messages={"required": "Choose a language."})
    source = forms.CharField(strip=False, required=False)
    page_key = forms.CharField(max_length=64, required=False)

    def clean_source(self) -> str:
        if not (source := self.cleaned_data["source"]).strip():
            raise forms.ValidationError("There is no code to submit.")
        return source.replace("\r\n", "\n")  # a browser sends CRLF, whatever was typed


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def submit_page(request: HttpRequest, code: str) -> HttpResponse:
    problem, account = _problem(code), signed_in_account(request)
    if request.method != "POST":
        return (
            _first_form(request, problem, account) if account else redirect_to_login(request.get_full_path())
        )
    if not account:
        return expired_form(request, code)
    if "starter" in request.POST:  # the button for a browser with no JavaScript
        return _page(request, problem, SubmitForm(initial={"language": request.POST.get("language")}))
    form, refusal = SubmitForm(request.POST), None
    if form.is_valid():
        try:
            submission = _submit(account, problem, **form.cleaned_data)
        except Refused as error:
            refusal = error
        else:
            return redirect(f"{request.path}?sent={submission.pk}")
    return _page(request, problem, form, refusal)


def expired_form(request: HttpRequest, code: str) -> HttpResponse:
    """For a POST from a page whose session has ended."""
    mend = "Submit it again." if request.user.is_authenticated else "Sign in in another tab, and try again."
    refusal = Forbidden(f"This page had expired, so the code was not sent. {mend}")
    form = SubmitForm(request.POST)
    if signed_in_account(request) or arena_settings().public_pages:
        return _page(request, _problem(code), form, refusal)
    typed = {"source": form["source"].value() or "", "language": form["language"].value()}
    languages = [each for each in LANGUAGES.values() if each.name == typed["language"]]
    return form_page(request, "submit", "Submit", form, refusal, languages=languages, starters={}, **typed)


@never_cache
@require_safe
def verdict_card(request: HttpRequest, number: int) -> HttpResponse:
    """The part of the page that its script asks for, until the result is final."""
    own = Submission.objects.filter(account=signed_in_account(request))
    submission = _scored(get_object_or_404(own, pk=number))
    return render(request, "codearena/verdict_card.html", _verdict(submission))


def _verdict(sent: Submission) -> dict[str, Any]:
    """The context of `verdict_card.html`."""
    sight = sight_of(sent.account, sent, wants_answers=False)
    return {"sent": sent, "problem": sent.problem, "failed_row": failed_row(sent, sight)}


def _problem(code: str) -> StoredProblem:
    return get_object_or_404(StoredProblem.objects.defer("statement"), code=code)


def _first_form(request: HttpRequest, problem: StoredProblem, account: Account) -> HttpResponse:
    """It goes on from a submission whose code the account may see, or else has the starter code."""
    number = request.GET.get("sent", "")
    own = account.submissions.order_by("-id")
    sent = problem.submissions.filter(pk=number).first() if number.isdecimal() and len(number) < 19 else None
    if sent and sight_of(account, sent, has_seen_answers(account, problem)).shows_code:
        form = SubmitForm(initial={"language": sent.language, "source": sent.source})
        return _page(request, problem, form, sent=_scored(sent) if sent.account == account else None)
    language = request.GET.get("language") or own.values_list("language", flat=True).first()
    return _page(request, problem, SubmitForm(initial={"language": language}))


def _submit(
    account: Account, problem: StoredProblem, language: str, source: str, page_key: str
) -> Submission:
    admit(account, Role.GENERATOR)
    # A double click sends it once. Going back and changing the code sends it anew.
    key = digest(page_key, problem.code, language, source) if page_key else None
    new = NewSubmission(problem=problem.code, language=language, source=source, idempotency_key=key)
    try:
        return receive_one(new, account, account)
    except (BadSetUp, DatabaseError):
        logger.exception("A submission could not be stored.")
        raise _Failed("The arena could not store the code. Its log has the cause. Try again later.") from None


def _scored(submission: Submission) -> Submission:
    if submission.verdict:
        refresh(StoredProblem.objects.filter(pk=submission.problem_id))
    return submission


def _page(
    request: HttpRequest,
    problem: StoredProblem,
    form: SubmitForm,
    refusal: Refused | None = None,
    sent: Submission | None = None,
) -> HttpResponse:
    account, starters = signed_in_account(request), _starters(problem)
    language, source = form["language"].value(), form["source"].value()
    if language not in starters:
        language = next(iter(starters), "")
    context = {
        "problem": problem,
        "account": account,
        "may_submit": not account or account.has_role(Role.GENERATOR),
        "has_seen_answers": account and has_seen_answers(account, problem),
        "languages": [LANGUAGES[name] for name in starters],
        "starters": starters,
        "language": language,
        "source": starters.get(language, "") if source is None else source,
        "page_key": secrets.token_hex(16),
        **(_verdict(sent) if sent else {}),
    }
    return form_page(request, "submit", f"Submit: {problem.title}", form, refusal, **context)


def _starters(problem: StoredProblem) -> dict[str, str]:
    """By language, for those in which the arena would take this problem now."""
    starters = {}
    for language in LANGUAGES:
        with suppress(Refused, BadSetUp):
            check_offered(Account(), problem, language)
            starters[language] = starter_code(required_bundle(problem), language)
    return starters


def starter_code(bundle: Problem, language: str) -> str:
    """The language must be offered for the problem."""
    question = question_of(bundle, language)
    if bundle.task:
        return question.starter_code or files_as_text(bundle.task.starter)
    if bundle.kind == "stdio":
        example, program = example_for(question)  # it shows how the language reads and writes
        return program if example.language == language else ""
    code, name = question.starter_code, question.entry_point
    if language == "python" and name and not declares(code, name):
        return f"{code.rstrip()}\n\n\ndef {name}(*arguments):\n    ".lstrip()
    return code
