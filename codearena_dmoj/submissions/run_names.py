"""A run goes by its number, by MODEL@NAME, or by its name alone if no other run has that."""

import itertools
import re

from django.db.models import Exists, OuterRef, Q, QuerySet

from codearena_dmoj.accounts.access import visible_submissions
from codearena_dmoj.common.storable import MAX_SOUGHT_LENGTH, storable_text
from codearena_dmoj.errors import NotFound, Refused
from codearena_dmoj.models import Account, Run


def visible_runs(viewer: Account | None) -> QuerySet[Run]:
    """A run is known only by its submissions."""
    return Run.objects.filter(Exists(visible_submissions(viewer).filter(run=OuterRef("pk"))))


def run_named(label: str, among: QuerySet[Run]) -> Run:
    label = storable_text(label).strip()[:MAX_SOUGHT_LENGTH]
    model, _, name = label.rpartition("@")
    is_it = Q(pk=int(name)) if re.fullmatch("[0-9]{1,18}", name) else Q(name__iexact=name) & ~Q(name="")
    runs = among.filter(is_it, **{"account__name__iexact": model} if model else {})
    found = list(runs.select_related("account").order_by("id")[:5])
    if len(found) > 1:
        raise Refused(f'Several runs are named "{name}". Give one such as {", ".join(map(str, found))}.')
    if not found:
        raise NotFound(f'There is no run "{label[:200]}".')
    return found[0]


def plain_name(wanted: str) -> str:
    """One that is safe to type, and is not taken for a number."""
    name = re.sub(r"[^\w.+=-]+", "-", wanted).strip("-")
    return (f"run-{name}" if name.isdecimal() else name)[: Run.MAX_NAME_LENGTH - 6]


def free_name(account: Account, wanted: str) -> str:
    if not (stem := plain_name(wanted)):
        return ""
    taken = {name.casefold() for name in account.runs.values_list("name", flat=True)}
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(name for name in names if name.casefold() not in taken)
