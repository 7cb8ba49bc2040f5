"""Answers cost the viewer their later attempts, so only a form's POST reveals them, never a link."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from codearena_dmoj.access.showings import has_seen_answers, record_showing
from codearena_dmoj.errors import Forbidden, Unauthenticated
from codearena_dmoj.models import Account, StoredProblem


def has_paid(viewer: Account | None, problem: StoredProblem) -> bool:
    """Nobody gets answers unnamed, or signing out would make them free."""
    return viewer is not None and has_seen_answers(viewer, problem)


def reveal(
    request: HttpRequest, viewer: Account | None, problem: StoredProblem, has_answers: bool
) -> HttpResponse:
    """Answers the form, and leads back to its page."""
    if not viewer:
        raise Unauthenticated
    if not has_answers:
        raise Forbidden("There is nothing here that you may be shown. Your attempts count as before.")
    record_showing(viewer, problem)
    return HttpResponseRedirect(request.get_full_path())
