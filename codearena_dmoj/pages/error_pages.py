"""What a standalone arena says when Django turns a request away."""

from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse

from codearena_dmoj.pages.submit import expired_form, submit_page
from codearena_dmoj.pages.views import render_page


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
    cause = (
        "The page had expired, or your browser refuses cookies. Go back, reload it and try again. "
        f"Behind a proxy, the operator should check CODEARENA_PUBLIC_URL. ({reason})"
    )
    return render_page(request, "refusal", "The form was not sent", {"cause": cause}, 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return render_page(request, "refusal", "Not found", {"cause": "There is no such page."}, 404)
