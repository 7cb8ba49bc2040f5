"""An attempt does not count once its account has seen the answers, of that problem or of a copy."""

import datetime
from collections.abc import Sequence

from codearena_dmoj.models import Account, Showing, StoredProblem, Submission
from codearena_dmoj.problems.copies import copies_of, marks_of, with_copies

SAW_ANSWERS = "The account had been shown this problem's hidden tests or a solution to it."
WARNING = "You have now seen this problem's hidden tests or a solution. Your later attempts will not count."


def record_showing(viewer: Account, problem: StoredProblem) -> None:
    """Call it before the hidden tests, a reference or another's solution leave the server."""
    Showing.objects.bulk_create([Showing(account=viewer, problem=problem)], ignore_conflicts=True)


def has_seen_answers(account: Account, problem: StoredProblem) -> bool:
    return account.showings.filter(problem__in=copies_of(problem)).exists()


def discount_informed(submissions: Sequence[Submission]) -> None:
    """Marks those of these unsaved submissions that were made after a showing."""
    showings = Showing.objects.filter(account__in={submission.account_id for submission in submissions})
    if not showings.exists():
        return
    tried = {submission.problem.pk for submission in submissions}
    showings = showings.filter(problem__in=with_copies(StoredProblem.objects.filter(pk__in=tried)))
    rows = list(showings.order_by("shown_at").values_list("account", "problem", "shown_at"))
    marks = marks_of(tried | {problem for _, problem, _ in rows})
    first_shown: dict[tuple[int, str], datetime.datetime] = {}
    for account, problem, shown_at in rows:
        for mark in marks[problem]:
            first_shown.setdefault((account, mark), shown_at)
    for submission in submissions:
        times = (first_shown.get((submission.account_id, mark)) for mark in marks[submission.problem.pk])
        if any(shown_at and shown_at <= submission.created_at for shown_at in times):
            submission.not_counted = submission.not_counted or SAW_ANSWERS
