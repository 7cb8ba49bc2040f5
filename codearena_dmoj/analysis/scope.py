"""Which submissions a report is about."""

from dataclasses import dataclass, field

from django.db.models import QuerySet

from codearena_dmoj.accounts import account_named
from codearena_dmoj.board.attempts import attempts
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ranking import ranked_problems
from codearena_dmoj.board.refresh import make_current
from codearena_dmoj.models import Account, Run, StoredProblem, Submission
from codearena_dmoj.problems.lookup import visible_problems
from codearena_dmoj.submissions.run_names import run_named, visible_runs


@dataclass(frozen=True)
class Scope:
    account: Account | None = None  # by default, all ranked accounts
    filters: Filters = field(default_factory=Filters)
    viewer: Account | None = None  # whose rights decide which messages may be quoted; by default, anyone's
    run: Run | None = None  # of the account; by default, all its runs

    @property
    def label(self) -> str:
        """Of its run, or else of its account."""
        return str(self.run or self.account)

    def problems(self) -> QuerySet[StoredProblem]:
        return ranked_problems(self.filters)

    def all_problems(self) -> QuerySet[StoredProblem]:
        """With the held-out ones."""
        make_current()
        return self.filters.narrow(visible_problems())

    def attempts(self) -> QuerySet[Submission]:
        """All that are judged and public, not only each problem's first."""
        return self._attempts_at(self.problems())

    def all_attempts(self) -> QuerySet[Submission]:
        return self._attempts_at(self.all_problems())

    def _attempts_at(self, problems: QuerySet[StoredProblem]) -> QuerySet[Submission]:
        judged = attempts(self.account).filter(problem__in=problems, is_solved__isnull=False)
        judged = judged.filter(run=self.run) if self.run else judged
        return judged.filter(language=self.filters.language) if self.filters.language else judged


def scope_of(model: str | None, run: str | None, filters: Filters, viewer: Account | None = None) -> Scope:
    """From the names that a user gave."""
    account = account_named(model) if model else None
    if not run:
        return Scope(account, filters, viewer)
    runs = visible_runs(viewer)
    found = run_named(run, runs.filter(account=account) if account else runs)
    return Scope(found.account, filters, viewer, found)
