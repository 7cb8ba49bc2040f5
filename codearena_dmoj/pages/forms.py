from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse

from codearena_dmoj.errors import Refused, TooMany
from codearena_dmoj.pages.rendering import render_page


def form_page(
    request: HttpRequest,
    template: str,
    title: str,
    form: BaseForm,
    refusal: Refused | None = None,
    **context: Any,
) -> HttpResponse:
    """The form as it was filled in. A refusal gives the status that the API would."""
    status = refusal.status if refusal else 400 if form.errors else 200
    # A 401 would call for HTTP's own sign-in.
    status = 403 if status == 401 else status
    response = render_page(request, template, title, {"form": form, "refusal": refusal, **context}, status)
    if isinstance(refusal, TooMany):
        response["Retry-After"] = refusal.retry_after_seconds
    return response
