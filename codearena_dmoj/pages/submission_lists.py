"""Lists of submissions. They hold no code, and so cost the viewer nothing."""

from django.db.models import Exists, OuterRef, QuerySet

from codearena_dmoj.accounts.access import visible_submissions
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.models import Account, StoredProblem, Submission
from codearena_dmoj.submissions.lookup import current_submissions, up_to_date


def newest_first(viewer: Account | None, filters: Filters) -> QuerySet[Submission]:
    # As a plain filter, it would make SQLite read every problem's submissions and then sort them all.
    found = Submission.objects.filter(Exists(current_submissions(viewer).filter(pk=OuterRef("pk"))))
    return filtered(found, filters).order_by("-id")


def filtered(found: QuerySet[Submission], filters: Filters) -> QuerySet[Submission]:
    if filters.model_dump(include=Filters.model_fields.keys() - {"language"}, exclude_none=True):
        found = found.filter(problem__in=filters.narrow(StoredProblem.objects.all()))
    return found.filter(language=filters.language) if filters.language else found


def listed(page: QuerySet[Submission], viewer: Account | None) -> list[Submission]:
    """The ids are read first, so that the database sorts no wide rows."""
    chosen = visible_submissions(viewer).filter(id__in=list(page.values_list("id", flat=True)))
    return up_to_date(
        chosen.defer("source", "cases", "examples", "metadata", "message").order_by("-id"), viewer
    )
