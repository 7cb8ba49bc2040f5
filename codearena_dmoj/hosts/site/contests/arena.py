"""The arena as a run in a contest meets it: with that contest's problems, and under its rules."""

from collections.abc import Iterator, Sequence

from judge import models as site

from codearena_dmoj.accounts import model_account
from codearena_dmoj.arenas.local import LocalArena
from codearena_dmoj.common.digests import digest
from codearena_dmoj.common.progress import warn
from codearena_dmoj.common.storable import MAX_SOUGHT_LENGTH, storable_text
from codearena_dmoj.errors import Conflict, NotFound, Refused
from codearena_dmoj.hosts.site import enrolment
from codearena_dmoj.hosts.site.contests import entries
from codearena_dmoj.hosts.site.contests.placing import Placing, placing_of
from codearena_dmoj.hosts.site.contests.scores import FORMAT
from codearena_dmoj.models import Run, StoredProblem
from codearena_dmoj.problems.lookup import posed, summary_of
from codearena_dmoj.wire.inputs import NewSubmission, RunSetUp
from codearena_dmoj.wire.replies import ProblemSummary
from codearena_dmoj.wire.runs import OpenedRun, Posed

DATASET = "site"  # of the problems that it enrols


class ContestArena(LocalArena):
    """It serves one run. Nothing changes until that is opened."""

    def __init__(self, key: str, samples_a_problem: int) -> None:
        super().__init__()
        contest = site.Contest.objects.filter(key=storable_text(key).strip()[:MAX_SOUGHT_LENGTH]).first()
        if not contest:
            raise NotFound(f'The site has no contest with the key "{key}".')
        if not contest.started:
            raise Conflict(f"The contest {contest.key} starts at {contest.start_time:%Y-%m-%d %H:%M %Z}.")
        if limited := contest.contest_problems.filter(max_submissions__lt=samples_a_problem).first():
            raise Refused(
                f"The contest limits submissions to {limited.problem.code} to {limited.max_submissions}, "
                f"and this run would make {samples_a_problem}. Lower -n, or give fewer languages."
            )
        self._contest = contest
        self._problems = {problem.code: problem for problem in _problems_of(contest)}
        if not self._problems:
            raise Conflict(f"The contest {contest.key} has no problems.")

    def problems(self, dataset: str | None) -> list[ProblemSummary]:
        return list(map(summary_of, self._problems.values()))

    def questions(self, problems: Sequence[str], languages: Sequence[str]) -> Iterator[Posed]:
        return (posed(self._problems[code], languages) for code in problems)

    def open_run(self, account: str, set_up: RunSetUp, contents: str | None = None) -> OpenedRun:
        entries.refuse_if_banned(model_account(account), self._contest)
        if own := [code for code, problem in self._problems.items() if not problem.pk]:
            enrolment.enrol(own, DATASET)
            warn(f"The contest has problems of the site's own, which are now enrolled: {', '.join(own)}.")
        opened = super().open_run(account, self._in_contest(set_up), contents)
        self._run = Run.objects.get(pk=opened.id)
        self._participation = entries.enter(self._run, self._contest)
        others = Run.objects.filter(participation=self._participation.pk).exclude(pk=opened.id)
        if self._contest.format_name == FORMAT and (earlier := others.exclude(submissions=None).first()):
            warn(f"The contest counts a model's first attempts, and {earlier} has made some already.")
        return opened

    def why_refused(self, account: str, problem: str, language: str) -> str | None:
        try:
            entries.check(self._run, self._problems[problem].site_id)
        except Refused as error:
            return str(error)
        return super().why_refused(account, problem, language)

    def submit(self, account: str, items: Sequence[NewSubmission]) -> list[int | Refused]:
        entered = [new.model_copy(update={"run": new.run and self._in_contest(new.run)}) for new in items]
        return super().submit(account, entered)

    def placing(self) -> Placing:
        return placing_of(self._participation.pk)

    def _in_contest(self, set_up: RunSetUp) -> RunSetUp:
        """One set-up is another run in each contest."""
        key = digest(set_up.model_dump(exclude={"name"}), self._contest.pk)
        return set_up.model_copy(update={"key": key})


def _problems_of(contest: site.Contest) -> Iterator[StoredProblem]:
    """In its order. Those that the arena lacks are not saved."""
    for entry in contest.contest_problems.select_related("problem").order_by("order"):
        theirs = entry.problem
        ours = StoredProblem.objects.filter(site_id=theirs.pk).first()
        if not ours:
            ours = StoredProblem(code=theirs.code, task_id=theirs.code, site_id=theirs.pk, is_enrolled=True)
        if ours.is_enrolled:
            ours.statement = theirs.description  # our copy may lag
        yield ours
