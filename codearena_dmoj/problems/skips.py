"""Why an import left a problem out, kept for whoever sends a sample for it."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from codearena_dmoj.common.storable import storable_text
from codearena_dmoj.models import Skip
from problem_importers import Skipped


def skips_in(dataset: str | None) -> QuerySet[Skip]:
    """Of all data sets, if none is named."""
    skips = Skip.objects.order_by("id")
    return skips.filter(dataset__iexact=storable_text(dataset).strip()) if dataset else skips


@transaction.atomic
def note_skips(dataset: str, skipped: Iterable[Skipped]) -> None:
    reasons = {storable_text(each.id).casefold(): storable_text(each.reason) for each in skipped}
    for task_id, reason in reasons.items():
        if len(task_id) <= Skip.MAX_TASK_ID_LENGTH:  # else it is a place in a file
            Skip.objects.update_or_create({"reason": reason}, dataset=dataset, task_id=task_id)
