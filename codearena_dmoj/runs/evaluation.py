"""Judging a file of samples under one account."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from codearena_dmoj.arenas.base import AnyArena
from codearena_dmoj.common.digests import digest
from codearena_dmoj.common.storable import storable_json
from codearena_dmoj.errors import Refused
from codearena_dmoj.llm.questions import Question
from codearena_dmoj.problems.lookup import ProblemIndex
from codearena_dmoj.runs.samples import PlacedSample, Sample
from codearena_dmoj.runs.transcripts import transcript_of
from codearena_dmoj.wire.inputs import NewSubmission
from codearena_dmoj.wire.runs import Outcome

Questions = Mapping[tuple[str, str], Question]  # by problem and language


def evaluate(
    arena: AnyArena, samples: Sequence[PlacedSample], model: str, dataset: str | None
) -> list[Outcome]:
    """One outcome for each sample, in order. What was judged before is not judged again."""
    problems = _problems(arena, samples, dataset)
    known = {at: (samples[at].sample, problem) for at, problem in enumerate(problems) if problem}
    new = _submissions(list(known.values()), _questions(arena, list(known.values())))
    received = dict(zip(known, arena.submit(model, new), strict=True))
    ids = [each for each in received.values() if isinstance(each, int)]
    arena.wait(model, ids)
    judged = dict(zip(ids, arena.outcomes(ids), strict=True))
    transcripts = {at: each.job for at, each in zip(known, new, strict=True)}
    skips = {} if all(problems) else arena.skips(dataset)

    def outcome(at: int) -> Outcome:
        if at not in received:
            return _not_judged(samples[at], "unknown_problem", _why_unknown(samples[at].sample, skips))
        if isinstance(result := received[at], Refused):
            return _not_judged(samples[at], "refused", str(result))
        return replace(judged[result], truncated=sent.is_truncated if (sent := transcripts[at]) else None)

    return list(map(outcome, range(len(samples))))


def _problems(arena: AnyArena, samples: Sequence[PlacedSample], dataset: str | None) -> list[str | None]:
    index, ids = ProblemIndex(arena.problems(dataset)), []
    for each in samples:
        try:
            found = index.find(each.sample.task_id)
        except Refused as error:
            raise Refused(f"{each.place}: {error}") from None
        ids.append(found.id if found else None)
    return ids


def _questions(arena: AnyArena, samples: Sequence[tuple[Sample, str]]) -> Questions:
    """For the samples whose code must be completed or extracted."""
    wanted = {(problem, sample.language) for sample, problem in samples if sample.needs_question()}
    problems, languages = (sorted({pair[at] for pair in wanted}) for at in (0, 1))
    posed = arena.questions(problems, languages)
    return {(each.problem, question.language): question for each in posed for question in each.questions}


def _submissions(samples: Sequence[tuple[Sample, str]], questions: Questions) -> list[NewSubmission]:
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
