"""Noting that scores are behind. Do it in the transaction that makes them so."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from codearena_dmoj.models import Account, Change, StoredProblem


def mark_changed(problems: QuerySet[StoredProblem]) -> bool:
    """Says whether there were any."""
    return mark_origins_changed(problems.values_list("origin", flat=True).distinct())


def mark_origins_changed(origins: Iterable[str]) -> bool:
    return bool(Change.objects.bulk_create([Change(origin=origin) for origin in set(origins)], 500))


@receiver(pre_delete, sender=Account)
def _account_leaves(instance: Account, **_: object) -> None:
    """It goes with its user, whom any admin page may delete."""
    mark_changed(StoredProblem.objects.filter(submissions__account=instance))
