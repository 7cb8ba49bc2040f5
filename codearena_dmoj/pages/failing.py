"""What a standalone arena says when Django turns a request away."""

from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse

from codearena_dmoj.pages.rendering import render_page
from codearena_dmoj.pages.submitting import expired_form, submit_page


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Plain text, as there is no session yet for the frame."""
    text, status = "The request cannot be read.", 400
    if isinstance(exception, DisallowedHost):
        text = "The arena does not know this host name. Its operator names it in CODEARENA_PUBLIC_URL."
    if isinstance(exception, RequestDataTooBig):
        text, status = "The request is too large. Go back, and send less.", 413
    return HttpResponse(text, "text/plain", status)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    match = request.resolver_match
    if match and match.func is submit_page and not reason.startswith(("Origin", "Referer")):
        return expired_form(request, **match.kwargs)
    return render_page(request, "expired", "The form was not sent", {"reason": reason}, 403)
