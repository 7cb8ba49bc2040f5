"""What is said beside an account or a submission, wherever it is shown."""

from typing import NamedTuple

from codearena_dmoj.analysis.leaks import LeakReport, leak_report
from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.models import Account, Score, Submission
from codearena_dmoj.pages.lagging import keep, lagging
from judge_executors.results import FAULTS

SUSPECTS = "suspects"


class Reason(NamedTuple):
    label: str  # for a list
    sentence: str


def suspects() -> set[str]:
    """The names of the accounts that the leak search flags."""
    return lagging(SUSPECTS, lambda: _names_in(leak_report()), Score.objects.all(), meanwhile=set())


def keep_suspects(found: LeakReport) -> None:
    keep(SUSPECTS, _names_in(found))


def _names_in(found: LeakReport) -> set[str]:
    return {each.account for each in found.suspicions}


def why_unranked(account: Account) -> str:
    settings = arena_settings()
    if account.is_ranked:
        return ""
    if not account.follows_site:
        return "a curator has left it out of the ranking"
    if settings.ranked_people == "approved":
        return "this site ranks only the people whom a curator has approved"
    members = (
        f'listed members of the group "{settings.ranked_group}"' if settings.ranked_group else "listed users"
    )
    return f"this site ranks only its {members}"


def why_not_counted(submission: Submission) -> Reason:
    """Of a judged submission that has no score."""
    if submission.not_counted:
        label = "voided" if submission.not_counted.startswith("Voided") else "saw the answers"
        return Reason(label, f"It does not count. {submission.not_counted}")
    if submission.verdict in FAULTS:
        return Reason("no attempt", "The judge failed, so this used up no attempt.")
    if held_out := submission.problem.held_out:
        return Reason("held out", f"It earns no points, as the problem is held out: {held_out.rstrip('.')}.")
    if cause := why_unranked(submission.account):
        return Reason("unranked", f"It earns no points, as the account is unranked: {cause}.")
    if submission.is_hidden:
        return Reason("hidden", "It earns no points while the site hides it, as during a contest.")
    if submission.account.is_human:
        return Reason("not its best", "Another attempt counts: a person's best at each problem.")
    return Reason("not its first", "Another attempt counts: a model's first at each problem.")
