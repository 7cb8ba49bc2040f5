"""Generating tests for the arena's problems, or for one that is on its way to another arena."""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import TypeVar

from django.db import connection
from django.db.models import Min

from codearena_dmoj.board.refresh import refresh
from codearena_dmoj.core.host import current_host
from codearena_dmoj.errors import BadSetUp, TooLarge
from codearena_dmoj.imports.importer import Imported
from codearena_dmoj.llm.faults import Hopeless, ProviderError
from codearena_dmoj.models import StoredProblem
from codearena_dmoj.problems.lookup import bundle_of
from codearena_dmoj.problems.storage import NONE_PASSES
from codearena_dmoj.submissions.queue import judge_until_done
from codearena_dmoj.test_generation.cached_replies import Replies
from codearena_dmoj.test_generation.versions import Loss, foreseen_losses, store_version
from judge_executors.cross_check import REFERENCES_DISAGREE
from judge_executors.pool import Pool
from judge_executors.problem import Problem, Reference
from judge_executors.results import JudgeFault
from problem_importers.review import SEVERAL_ANSWERS, TESTS_DISAGREE
from problem_importers.several_answers import frees_only_the_order
from problem_importers.wording import Wording
from testgen.checkers import Freedom
from testgen.generation import NewTests, Options, generate, version_of
from testgen.oracles import Solution

Done = TypeVar("Done")

MAX_ACCEPTED = 20
MAX_WRONG = 10


@dataclass
class Report:
    task_id: str
    added: int = 0
    rejected: int = 0
    mutation_score: float | None = None
    score_before: float | None = None
    large: int = 0
    timed: int = 0
    version: int = 0
    is_consensus: bool = False
    wrong_caught: int = 0
    rejections: dict[str, int] = field(default_factory=dict)
    disagreements: list[str] = field(default_factory=list)
    survivors: list[str] = field(default_factory=list)
    lost: list[Loss] = field(default_factory=list)
    checker: str = ""  # the evidence for one that it found, with which the problem is released
    note: str = ""


class Generation:
    """Without `replies`, it works offline."""

    def __init__(self, replies: Replies | None, max_cases: int | None) -> None:
        self.replies, self._max_cases = replies, max_cases
        self.faults = 0  # problems on which the provider or the judge failed

    def for_problems(
        self, problems: Sequence[StoredProblem], pool: Pool, is_dry_run: bool = False
    ) -> Iterator[Report]:
        """Each problem is stored as soon as it is done, so a run that is stopped loses little."""

        # A contest's own submissions are hidden while it runs.
        contested = current_host().community.contested_problems()
        refresh(contested)
        in_play = set(contested.filter(submissions__is_hidden=True).values_list("id", flat=True))

        def outcome_of(problem: StoredProblem) -> NewTests | None:
            bundle = bundle_of(problem)
            if bundle and problem.pk in in_play:
                return NewTests(bundle, note="its contest has begun, and new tests would change its verdicts")
            # A curator's reason, or references that all fail, need not mean that answers are in doubt.
            if bundle and (problem.is_curated or problem.held_out.startswith(NONE_PASSES)):
                bundle = replace(bundle, held_out="")
            elif bundle:
                bundle = replace(bundle, held_out=problem.held_out)
            return self._outcome(bundle, pool, problem) if bundle else None

        for problem in problems:  # what an earlier, stopped run left in the queue
            if not is_dry_run and problem.submissions.filter(verdict=None).exists():
                judge_until_done(problem.submissions.all(), pool.size)
        with closing(in_threads(outcome_of, problems, pool.size)) as outcomes:
            for problem, outcome in zip(problems, outcomes, strict=True):
                if not outcome:
                    yield Report(problem.task_id, note="it is the site's own problem")
                    continue
                report = _report(outcome)
                if outcome.is_changed and is_dry_run:
                    report.lost = foreseen_losses(problem, outcome.problem, pool)
                elif outcome.is_changed:
                    report.lost = store_version(problem, outcome.problem, pool, outcome.has_new_checker)
                yield report

    def for_import(self, imported: Imported, is_local: bool) -> Iterator[Report]:
        """Only the local arena's submissions can take part, as further solutions."""
        problems = imported.problems()
        if is_local:
            stored = StoredProblem.objects.defer("statement")
            yield from self.for_problems([stored.get(code=each.id) for each in problems], imported.pool)
            return
        for bundle in filter(None, map(imported.bundle, problems)):
            outcome = self._outcome(bundle, imported.pool, None)
            try:
                if outcome.is_changed:
                    imported.store(outcome.problem)
            except TooLarge as error:
                outcome = NewTests(bundle, note=str(error))
            yield _report(outcome)

    def _outcome(self, bundle: Problem, pool: Pool, problem: StoredProblem | None) -> NewTests:
        options = Options(
            model=self.replies.model_for(bundle) if self.replies else None,
            max_cases=self._max_cases,
            accepted=_submissions(problem, MAX_ACCEPTED, is_solved=True) if problem else (),
            wrong=_submissions(problem, MAX_WRONG, verdict="WA") if problem else (),
            freedom=_freedom(bundle),
        )
        try:
            return generate(bundle, pool, options)
        except Hopeless as error:
            raise BadSetUp(str(error)) from None
        except (ProviderError, JudgeFault) as error:
            self.faults += 1
            culprit = "judge" if isinstance(error, JudgeFault) else "provider"
            return NewTests(bundle, note=f"the {culprit} failed: {error}")


def _freedom(bundle: Problem) -> Freedom | None:
    """None unless a checker would release it."""
    if bundle.held_out not in (SEVERAL_ANSWERS, TESTS_DISAGREE, REFERENCES_DISAGREE):
        return None
    if bundle.kind not in ("stdio", "function") or bundle.checker.name == "own":
        return None
    if bundle.held_out != SEVERAL_ANSWERS:
        return Freedom.NOTHING
    return Freedom.ORDER if frees_only_the_order(Wording.of(bundle.statement)) else Freedom.ANSWER


def in_threads(
    work: Callable[[StoredProblem], Done], problems: Sequence[StoredProblem], count: int
) -> Generator[Done, None, None]:
    """The results in order. Few are made ahead, for each may hold a problem's tests."""

    def with_own_connection(problem: StoredProblem) -> Done:
        with closing(connection):
            return work(problem)

    threads = ThreadPoolExecutor(count)
    try:
        ahead = [threads.submit(with_own_connection, problem) for problem in problems[:count]]
        for at in range(len(problems)):
            done = ahead.pop(0).result()
            ahead += [
                threads.submit(with_own_connection, each) for each in problems[at + count : at + count + 1]
            ]
            yield done
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def _submissions(problem: StoredProblem, count: int, **filters: object) -> list[Solution]:
    """The first of each account, and no code twice, so that no author can make a consensus alone."""
    matching = problem.submissions.filter(**filters).exclude(source="")
    firsts = matching.values("account").annotate(first=Min("id")).order_by("first")[:count]
    rows = matching.filter(id__in=[each["first"] for each in firsts]).order_by("id")
    solutions: dict[str, Solution] = {}
    for pk, language, source in rows.values_list("id", "language", "source"):
        solutions.setdefault(
            "".join(source.split()), Solution(f"submission {pk}", Reference(language, source))
        )
    return list(solutions.values())


def _report(outcome: NewTests) -> Report:
    counts = outcome.rejections.counts
    return Report(
        task_id=outcome.problem.task_id,
        added=outcome.added,
        rejected=counts.total(),
        mutation_score=outcome.mutation_score,
        score_before=outcome.score_before,
        large=outcome.large,
        timed=outcome.timed,
        version=version_of(outcome.problem),
        is_consensus=outcome.is_consensus,
        wrong_caught=outcome.wrong_caught,
        rejections={str(reason): count for reason, count in counts.items()},
        disagreements=outcome.rejections.examples.get("disagreement", []),
        survivors=outcome.survivors,
        checker=outcome.problem.checker.evidence if outcome.has_new_checker else "",
        note=outcome.note,
    )
