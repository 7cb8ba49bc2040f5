"""Judging a file of samples as one run."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from codearena_dmoj.arenas.base import AnyArena
from codearena_dmoj.common.digests import contents_digest, digest
from codearena_dmoj.common.storable import storable_json, storable_text
from codearena_dmoj.errors import Refused
from codearena_dmoj.llm.questions import Question
from codearena_dmoj.problems.lookup import ProblemIndex
from codearena_dmoj.runs.samples import PlacedSample, Sample, bigcode
from codearena_dmoj.runs.transcripts import transcript_of
from codearena_dmoj.wire.inputs import NewSubmission, RunSetUp
from codearena_dmoj.wire.replies import ProblemSummary
from codearena_dmoj.wire.runs import OpenedRun, Outcome

Questions = Mapping[tuple[str, str], Question]  # by problem and language


@dataclass(frozen=True)
class Filing:
    """Where a file's samples go."""

    model: str
    dataset: str | None = None  # in which to look for the task ids
    run_name: str = ""
    replaces: bool = False  # the model's other samples for these problems


@dataclass(frozen=True)
class Evaluation:
    run: OpenedRun | None  # None if no sample's problem is there
    outcomes: list[Outcome]  # one for each sample, in order
    voided: int = 0


def evaluate(
    arena: AnyArena,
    samples: Sequence[PlacedSample],
    filing: Filing,
    show_verdicts: Callable[[Sequence[Outcome]], None] = lambda _: None,  # if times are still to come
) -> Evaluation:
    """The same samples are the same run, of which nothing is judged twice."""
    model, problems = filing.model, _problems(arena, samples, filing.dataset)
    known = {
        at: (each.sample, problem.id)
        for at, each in enumerate(samples)
        if (problem := problems[at]) and not each.fault
    }
    key = contents_digest(
        storable_json(each.sample.model_dump() | {"task_id": each.sample.task_id.casefold()})
        for each in samples
    )
    set_up = RunSetUp(key=key, name=filing.run_name[:200], model=model[:200])
    new = _submissions(list(known.values()), _questions(arena, list(known.values())), set_up)
    run = arena.open_run(model, set_up, _as_stored(new)) if new else None
    if run and filing.replaces:
        arena.replace_others(run, [])  # so that one who may not is refused before anything is sent
    received = dict(zip(known, arena.submit(model, new), strict=True))
    voided = (
        arena.replace_others(run, sorted({each.problem for each in new})) if run and filing.replaces else 0
    )
    ids = [each for each in received.values() if isinstance(each, int)]
    arena.wait(model, ids, lambda: show_verdicts(arena.outcomes(ids)))
    judged = dict(zip(ids, arena.outcomes(ids), strict=True))
    transcripts = {at: each.job for at, each in zip(known, new, strict=True)}
    skips = {} if all(problems) else arena.skips(filing.dataset)

    def outcome(at: int) -> Outcome:
        if fault := samples[at].fault:
            return _not_judged(samples[at], "provider_error", f"the provider gave no answer: {fault}")
        if at not in received:
            return _not_judged(samples[at], "unknown_problem", _why_unknown(samples[at].sample, skips))
        if isinstance(result := received[at], Refused):
            return _not_judged(samples[at], "refused", str(result))
        return replace(judged[result], truncated=sent.is_truncated if (sent := transcripts[at]) else None)

    return Evaluation(run, list(map(outcome, range(len(samples)))), voided)


def _as_stored(new: Sequence[NewSubmission]) -> str:
    """The key that `old_runs` gives to the run of these samples."""
    return contents_digest(
        (
            each.problem,
            each.language,
            storable_json(each.metadata),
            (each.job and each.job.reply) or storable_text(each.source),
        )
        for each in new
    )


def _problems(
    arena: AnyArena, samples: Sequence[PlacedSample], dataset: str | None
) -> list[ProblemSummary | None]:
    problems = arena.problems(dataset)
    if samples and samples[0].position is not None:
        posed = arena.questions([each.id for each in problems], ["python"])
        questions = {each.task_id: each.questions[0] for each in posed if each.questions}
        samples = bigcode.named(samples, questions, list(arena.skips(dataset)))
    index, found = ProblemIndex(problems), []
    for each in samples:
        try:
            found.append(next(filter(None, map(index.find, (each.sample.task_id, *each.other_ids))), None))
        except Refused as error:
            raise Refused(f"{each.place}: {error}") from None
    return found


def _questions(arena: AnyArena, samples: Sequence[tuple[Sample, str]]) -> Questions:
    """For the samples whose code must be completed or extracted."""
    wanted = {(problem, sample.language) for sample, problem in samples if sample.needs_question()}
    problems, languages = (sorted({pair[at] for pair in wanted}) for at in (0, 1))
    posed = arena.questions(problems, languages)
    return {(each.problem, question.language): question for each in posed for question in each.questions}


def _submissions(
    samples: Sequence[tuple[Sample, str]], questions: Questions, set_up: RunSetUp
) -> list[NewSubmission]:
    """Their keys follow from their content, and equal lines are separate samples."""
    seen: Counter[str] = Counter()
    submissions = []
    for sample, problem in samples:
        sent = sample.solution, sample.completion, sample.response
        content = digest(problem, sample.language, sent, storable_json(sample.metadata))
        seen[content] += 1
        # A language that is not offered has no question. The arena then refuses it, and says why.
        question = questions.get((problem, sample.language)) or Question("", sample.language)
        submissions.append(
            NewSubmission(
                problem=problem,
                language=sample.language,
                source=sample.source_for(question),
                metadata=sample.metadata,
                run=set_up,
                job=transcript_of(reply) if (reply := sample.reply) else None,
                idempotency_key=digest(content, seen[content]),
            )
        )
    return submissions


def _why_unknown(sample: Sample, skips: Mapping[str, str]) -> str:
    if reason := skips.get(sample.task_id.casefold()):
        return f'the import skipped "{sample.task_id}": {reason}.'
    return f'there is no problem with the task id "{sample.task_id}".'


def _not_judged(each: PlacedSample, failure: str, cause: str) -> Outcome:
    return Outcome(each.sample.task_id, each.sample.language, failure=failure, cause=f"{each.place}: {cause}")
