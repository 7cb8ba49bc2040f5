"""Which submissions a report is about."""

from dataclasses import dataclass, field

from django.db.models import QuerySet

from codearena_dmoj.accounts import access
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ranking import ranked_problems
from codearena_dmoj.core.host import current_host
from codearena_dmoj.models import Account, StoredProblem, Submission
from judge_executors.results import FAULTS


@dataclass(frozen=True)
class Scope:
    account: Account | None = None  # by default, all ranked accounts
    filters: Filters = field(default_factory=Filters)
    viewer: Account | None = None  # whose rights decide which messages may be quoted; by default, anyone's

    def problems(self) -> QuerySet[StoredProblem]:
        return ranked_problems(self.filters)

    def attempts(self) -> QuerySet[Submission]:
        """All that are judged and public, not only each problem's first."""
        return self._attempts_at(self.problems())

    def held_out_attempts(self) -> QuerySet[Submission]:
        return self._attempts_at(self.filters.narrow(current_host().visible_problems()).exclude(held_out=""))

    def _attempts_at(self, problems: QuerySet[StoredProblem]) -> QuerySet[Submission]:
        found = Submission.objects.filter(
            problem__in=problems, is_hidden=False, not_counted="", is_solved__isnull=False
        ).exclude(verdict__in=[fault.value for fault in FAULTS])
        if self.filters.language:
            found = found.filter(language=self.filters.language)
        return found.filter(account=self.account) if self.account else found.filter(account__is_ranked=True)

    def quotable_attempts(self) -> QuerySet[Submission]:
        """Those whose code and tests are both open to the viewer."""
        with_open_tests = self.attempts().filter(problem__in=access.problems_with_open_tests(self.viewer))
        return with_open_tests & access.open_solutions(self.viewer)
