"""Models' submissions that a judge or the bridge dropped as it stopped. They are judged again.

The site gives those an IE with no text. A judge that fails on a submission says why, and that IE stays.
"""

from django.core.cache import cache
from django.db.models import Q
from django.utils import timezone
from judge import models as site

from codearena_dmoj.hosts.site import bridge
from codearena_dmoj.hosts.site.task_queue import RESCORE, send
from codearena_dmoj.models import Account, StoredProblem

MAX_STOPS = 3  # the submission may be what stops the judges
STOPS_KEPT_SECONDS = 7 * 24 * 3600
GIVEN_UP = f"A judge stopped {MAX_STOPS} times while it had this submission."


def is_lost(theirs: site.Submission, account: Account) -> bool:
    """A member's submission is the site's own affair."""
    return theirs.status == "IE" and not (theirs.error or theirs.is_locked or account.is_site_member)


def send_again() -> None:
    lost = site.Submission.objects.filter(Q(error="") | Q(error=None), status="IE")
    ours = lost.filter(
        user__user__in=Account.objects.filter(is_site_member=False).values("user"),
        problem__in=StoredProblem.objects.values("site_id"),
    ).exclude(locked_after__lt=timezone.now())
    ids = list(ours.order_by("id").values_list("id", flat=True))
    if not ids or bridge.why_unreachable():
        return
    for pk in ids:
        theirs = lost.filter(pk=pk).first()
        # Only one process gets it. The new date tells the mirror, even if it ends as an IE again.
        if not theirs or not lost.filter(pk=pk).update(status="QU", rejudged_date=timezone.now()):
            continue
        if theirs.error == "" and _count_stop(pk) >= MAX_STOPS:  # the bridge's own stop leaves None
            site.Submission.objects.filter(pk=pk).update(status="IE", error=GIVEN_UP)
        else:
            theirs.judge(batch_rejudge=True)
            lost.filter(pk=pk).update(error="")  # refused at once, which must count too
    send(RESCORE)


def _count_stop(site_id: int) -> int:
    stops = cache.get(key := f"codearena.stops:{site_id}", 0) + 1
    cache.set(key, stops % MAX_STOPS, STOPS_KEPT_SECONDS)
    return stops
