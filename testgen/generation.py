"""From a problem to the same problem with more tests."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

from judge_executors.drivers import why_not_offered
from judge_executors.languages import LANGUAGES
from judge_executors.pool import Pool
from judge_executors.problem import Case, Problem, Workload
from judge_executors.results import Verdict
from testgen import MAX_CALLS, MAX_PROGRAM_CASES, batch
from testgen.candidates import Candidate, Inputs, Rejections, Shape, values_in
from testgen.checkers import Freedom, with_checker
from testgen.errors import CannotGenerate
from testgen.model_programs import Model, ModelInputs, sampled_solutions
from testgen.mutants import Mutant, mutants_of
from testgen.offline import OfflineInputs, grown_shapes
from testgen.oracles import Oracles, Solution, agreed_cases, passing, references_of
from testgen.runner import can_run, judged, with_time_limit
from testgen.script_calls import calls_of
from testgen.selection import chosen
from testgen.strength import Kills, measurable, mutant_kills, submission_kills
from testgen.workloads import Workloads

MAX_SMALL_STEPS = 20_000
MAX_SMALL_LENGTH = 5_000
MAX_UNLIMITED_NUMBER = 5_000
SMALL_SECONDS = 2
HEADROOM = 8  # a large case takes the oracles at most this part of the time limit
MAX_LARGE_SECONDS = 1
MAX_DISAGREEMENT = 0.25  # beyond this share, the oracles' agreement on the rest is no evidence
WORKLOADS_SHARE = 4  # they get at most this part of the new cases


@dataclass(frozen=True)
class Options:
    model: Model | None = None  # without one, inputs are made offline
    max_cases: int | None = None
    accepted: Sequence[Solution] = ()  # submissions, each by another author
    wrong: Sequence[Solution] = ()
    mutate: Callable[[str], list[Mutant]] = mutants_of
    freedom: Freedom | None = None  # of a problem that is held out for lack of a checker


@dataclass
class NewTests:
    problem: Problem  # with the new cases last
    added: int = 0
    large: int = 0  # how many of those added are to catch slow code
    timed: int = 0  # and how many are in workloads
    rejections: Rejections = field(default_factory=Rejections)
    score_before: float | None = None
    mutation_score: float | None = None
    survivors: list[str] = field(default_factory=list)
    wrong_caught: int = 0  # of `Options.wrong`, by the new cases alone
    is_consensus: bool = False
    note: str = ""  # why nothing was added
    has_new_checker: bool = False

    @property
    def is_changed(self) -> bool:
        return bool(self.added or self.has_new_checker)


def generate(problem: Problem, pool: Pool, options: Options) -> NewTests:
    """Cases are only ever added. Given its own result, it adds no more than kills something new."""
    outcome = NewTests(problem)
    try:
        if options.freedom:
            outcome.problem = with_checker(problem, options.freedom, pool, options.model)
            outcome.has_new_checker = True
        _Generation(outcome.problem, pool, options, outcome).run()
    except CannotGenerate as error:
        outcome.note = str(error)
    return outcome


def version_of(problem: Problem) -> int:
    return max((case.provenance.version for case in problem.all_cases if case.provenance), default=0)


def without_version(problem: Problem, version: int) -> Problem:
    def stays(case: Case) -> bool:
        return not case.provenance or case.provenance.version != version

    workloads = tuple(each for each in problem.workloads if all(map(stays, each.cases)))
    return replace(problem, cases=tuple(filter(stays, problem.cases)), workloads=workloads)


class _Generation:
    def __init__(self, problem: Problem, pool: Pool, options: Options, outcome: NewTests) -> None:
        if problem.task or problem.interactor:
            raise CannotGenerate("tests are not generated for tasks or interactive problems")
        if problem.held_out:
            raise CannotGenerate(
                f"it is held out, so new tests could refuse right answers: {problem.held_out}"
            )
        self.problem, self.pool, self.options, self.outcome = problem, pool, options, outcome
        self.rejections = outcome.rejections
        self.max_cases = options.max_cases or (MAX_PROGRAM_CASES if problem.kind == "stdio" else MAX_CALLS)
        self.seen = {_key(problem, case.input) for case in problem.cases}
        # Prompts and mutations see only the source's own cases, so that a second run repeats the first.
        self.original = replace(
            problem, cases=tuple(c for c in problem.cases if not c.provenance) or problem.cases
        )
        self.oracles = self._oracles()
        self.source = self.oracles.python_source
        outcome.is_consensus = self.oracles.is_consensus

    def run(self) -> None:
        if self.problem.script:
            self._add_workloads_alone()
        else:
            self._add_cases_and_workloads()

    def _add_workloads_alone(self) -> None:
        """Nothing says which of a script's inputs are valid, so none may decide a verdict."""
        if self.problem.workloads:
            raise CannotGenerate("it has its workloads, and a script problem gets no other tests")
        calls = calls_of(self.original)
        kinds = chain(self._asked_shapes(calls), grown_shapes(self.pool, calls, None))
        if not (workloads := self._workloads(calls, kinds, self.max_cases)):
            raise CannotGenerate("no larger inputs like its own were found, and a script gets no others")
        self._accept(_next_version(self.problem, [], workloads), large=0)

    def _asked_shapes(self, calls: Problem) -> Iterable[Sequence[Shape]]:
        with suppress(CannotGenerate):  # no usable validator
            if self.options.model:
                yield from ModelInputs(self.pool, calls, self.options.model, self.rejections).shapes()

    def _workloads(self, problem: Problem, kinds: Iterable[Sequence[Shape]], room: int) -> list[Workload]:
        making = Workloads(self.pool, problem, self.oracles.fast, self._suits_every_language)
        return [] if problem.workloads else making.made(kinds, room, self.rejections)

    def _add_cases_and_workloads(self) -> None:
        mutants = self.options.mutate(self.source) if self.source else []
        known = measurable(self.pool, self.problem, self.source) if self.source else []
        kills = dict(zip(mutants, self._kills(mutants, known, []), strict=True))
        self.outcome.score_before = self._record_score(kills, self.problem.cases)

        inputs = self._inputs()
        small = self._small_cases(self._modest(inputs, inputs.small()))
        kills |= self._kills_of_survivors(kills, small)
        if self.source and (survivors := [mutant for mutant in mutants if not kills[mutant]]):
            aimed = self._small_cases(self._modest(inputs, inputs.aimed(self.source, survivors)))
            kills |= self._kills_of_survivors(kills, aimed)
            small += aimed
        disagreements = self.rejections.counts["disagreement"]
        if disagreements > MAX_DISAGREEMENT * (disagreements + len(small) + len(self._earlier())):
            raise CannotGenerate(
                f"its solutions disagree on {disagreements} inputs: one is wrong, or answers may differ"
            )
        large = self._large_cases(inputs) if inputs.keeps_stated_limits else []
        workloads = self._workloads(self.problem, inputs.shapes(), self.max_cases // WORKLOADS_SHARE)
        cases = [_stamped(case, has_time_limit=inputs.keeps_stated_limits) for case, _ in small]
        self._add(cases, large, workloads, list(kills.values()))
        self._record_score(kills, self.outcome.problem.cases)

    def _oracles(self) -> Oracles:
        if references := references_of(self.problem):
            if solutions := passing(self.pool, self.problem, references):
                return Oracles(solutions, is_consensus=False)
            raise CannotGenerate("no reference solution passes its tests")
        accepted = (each for each in self.options.accepted if can_run(self.problem, each.code))
        if len(solutions := passing(self.pool, self.problem, accepted)) > 1:
            return Oracles(solutions, is_consensus=True)
        if not self.options.model:
            raise CannotGenerate("it has no reference solution, and fewer than two accepted submissions")
        return Oracles(sampled_solutions(self.pool, self.original, self.options.model), is_consensus=True)

    def _inputs(self) -> Inputs:
        if self.options.model:
            return ModelInputs(self.pool, self.original, self.options.model, self.rejections)
        return OfflineInputs(self.pool, self.original, self.source or "", self.rejections)

    def _earlier(self) -> list[Case]:
        return [case for case in self.problem.cases if case.provenance]

    def _unseen(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        unseen = []
        for candidate in candidates:
            if (key := _key(self.problem, candidate.input)) in self.seen:
                self.rejections.add("duplicate", candidate.input)
            else:
                self.seen.add(key)
                unseen.append(candidate)
        return unseen

    def _modest(self, inputs: Inputs, candidates: list[Candidate]) -> list[Candidate]:
        """Where no limit is stated, a right solution may recurse as deep as a number is large."""
        most = max(MAX_UNLIMITED_NUMBER, *(_largest_number(case.input) for case in self.original.cases))
        return [
            each for each in candidates if inputs.keeps_stated_limits or _largest_number(each.input) <= most
        ]

    def _small_cases(self, candidates: Sequence[Candidate]) -> list[tuple[Case, int]]:
        """With the steps that each takes."""
        unseen = self._unseen(candidates)
        inputs = [each.input for each in unseen if len(each.input) <= MAX_SMALL_LENGTH]
        counts: Sequence[int | None] = [0] * len(inputs)
        if self.source:
            counts = batch.steps_taken(self.pool, self.problem, self.source, inputs, MAX_SMALL_STEPS)
        steps = {given: count for given, count in zip(inputs, counts, strict=True) if count is not None}
        for candidate in unseen:
            if candidate.input not in steps:
                self.rejections.add("costly", candidate.input)
        cheap = [each for each in unseen if each.input in steps]
        trial = with_time_limit(self.problem, SMALL_SECONDS)
        cases = agreed_cases(self.pool, trial, self.oracles, cheap, self.rejections)
        return [(case, steps[case.input]) for case in cases if self._suits_every_language(case)]

    def _large_cases(self, inputs: Inputs) -> list[Case]:
        makers = {(c.provenance.model, c.provenance.generator) for c in self._earlier() if c.provenance}
        if (inputs.name, "large") in makers:
            return []
        trial = with_time_limit(
            self.problem, min(MAX_LARGE_SECONDS, self.problem.limits.cpu_seconds / HEADROOM)
        )
        cases = []
        for alternatives in inputs.large():
            for candidate in alternatives:
                if not self._unseen([candidate]):
                    break
                agreed = agreed_cases(self.pool, trial, self.oracles.fast, [candidate], self.rejections)
                if agreed and self._suits_every_language(agreed[0]):
                    cases += agreed
                    break
        return cases[: self.max_cases // 2]

    def _suits_every_language(self, case: Case) -> bool:
        """An integer past 2^53 would end the offer of JavaScript."""
        if self.problem.signature and "long" in self.problem.signature.type_names():
            alone = replace(self.problem, cases=(case,))
            return all(
                why_not_offered(self.problem, name) for name in LANGUAGES if why_not_offered(alone, name)
            )
        return True

    def _kills(
        self, mutants: Sequence[Mutant], known: Sequence[tuple[Case, int]], new: Sequence[tuple[Case, int]]
    ) -> list[Kills]:
        return mutant_kills(self.pool, self.problem, self.source or "", mutants, known, new)

    def _kills_of_survivors(
        self, kills: dict[Mutant, Kills], new: Sequence[tuple[Case, int]]
    ) -> dict[Mutant, Kills]:
        survivors = [mutant for mutant, killers in kills.items() if not killers]
        return dict(zip(survivors, self._kills(survivors, [], new), strict=True))

    def _add(
        self, small: list[Case], large: list[Case], workloads: list[Workload], kills: list[Kills]
    ) -> None:
        def kills_of(submissions: Sequence[Solution]) -> list[Kills]:
            others = (
                s for s in submissions if s not in self.oracles.solutions and can_run(self.problem, s.code)
            )
            return [submission_kills(self.pool, self.problem, each.code, small) for each in others]

        of_wrong = kills_of(self.options.wrong)
        kills += kills_of(self.options.accepted)
        if not self._earlier():  # a wrong submission already fails, so it is no reason to grow a suite again
            kills += of_wrong
        max_small = (
            self.max_cases - len(large) - sum(len(each.cases) for each in workloads or self.problem.workloads)
        )
        suite = chosen(self.problem.cases, small, kills, max_small, max_small - len(self._earlier()))
        if not suite and not large and not workloads:
            raise CannotGenerate(
                "no new input adds anything" if small or self._earlier() else "every input was rejected"
            )
        # The limits of a function problem are for many cases together.
        for kept_large in (large, []) if large and suite else (large,):
            problem = _next_version(self.problem, [*suite, *kept_large], workloads)
            if all(
                judged(self.pool, problem, s.code).verdict is Verdict.AC for s in self.oracles.fast.solutions
            ):
                self._accept(problem, len(kept_large))
                self.outcome.wrong_caught = sum(any(c.input in each for c in suite) for each in of_wrong)
                return
        raise CannotGenerate(
            "a solution fails the new tests when it runs again, so it is random or near a limit"
        )

    def _accept(self, problem: Problem, large: int) -> None:
        outcome = self.outcome
        outcome.problem, outcome.large = problem, large
        outcome.added = len(problem.all_cases) - len(self.problem.all_cases)
        outcome.timed = outcome.added - (len(problem.cases) - len(self.problem.cases))

    def _record_score(self, kills: dict[Mutant, Kills], cases: Sequence[Case]) -> float | None:
        inputs = {case.input for case in cases}
        self.outcome.survivors = [mutant.change for mutant, killers in kills.items() if not killers & inputs]
        self.outcome.mutation_score = 1 - len(self.outcome.survivors) / len(kills) if kills else None
        return self.outcome.mutation_score


def _next_version(problem: Problem, cases: Sequence[Case], workloads: Sequence[Workload]) -> Problem:
    def stamped(cases: Sequence[Case]) -> tuple[Case, ...]:
        return tuple(_stamped(case, version=version) for case in cases)

    version = version_of(problem) + 1
    new_workloads = tuple(Workload(each.size, stamped(each.cases)) for each in workloads)
    return replace(problem, cases=problem.cases + stamped(cases), workloads=problem.workloads + new_workloads)


def _stamped(case: Case, **facts: Any) -> Case:
    return replace(case, provenance=case.provenance and replace(case.provenance, **facts))


def _largest_number(given: str) -> int:
    """Among a function's integer arguments, or on the first line of stdin."""
    values = values_in(given)
    values = values if isinstance(values, list) else map(values_in, given.partition("\n")[0].split()[:100])
    return max((abs(each) for each in values if isinstance(each, int)), default=0)


def _key(problem: Problem, given: str) -> str:
    """The same for inputs that differ only in their layout."""
    return repr(values_in(given) or given) if problem.signature else " ".join(given.split())
