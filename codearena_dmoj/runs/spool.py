"""A file's samples, made ready to submit. They wait on disk, so that a large file takes little memory."""

import pickle
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, starmap

from codearena_dmoj.arenas.base import AnyArena
from codearena_dmoj.common.batches import batches
from codearena_dmoj.common.digests import ContentsDigest, digest
from codearena_dmoj.common.storable import storable_json, storable_text
from codearena_dmoj.errors import Refused
from codearena_dmoj.llm.questions import Question
from codearena_dmoj.problems.lookup import ProblemIndex
from codearena_dmoj.runs.samples import PlacedSample, Sample, bigcode
from codearena_dmoj.runs.transcripts import transcript_of
from codearena_dmoj.wire.inputs import NewSubmission
from codearena_dmoj.wire.runs import Outcome

KEPT_QUESTIONS = 1000


@dataclass(frozen=True)
class Ready:
    place: str
    task_id: str
    submission: NewSubmission

    def refused(self, cause: Refused) -> Outcome:
        language = self.submission.language
        return Outcome(self.task_id, language, failure="refused", cause=f"{self.place}: {cause}")


class Spool:
    """Use it in a `with` block."""

    def __init__(self, arena: AnyArena, dataset: str | None) -> None:
        self._arena, self._dataset = arena, dataset
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 - until the block ends
        self._batch_count = 0
        self._questions: dict[tuple[str, str], Question] = {}  # by problem and language
        self._seen: Counter[str] = Counter()
        self.problems: set[str] = set()  # that have a sample which is ready
        self.key = ContentsDigest()  # of the run
        self.key_as_stored = ContentsDigest()  # that `old_runs` gives to the run of these samples

    def fill(self, samples: Iterable[PlacedSample]) -> None:
        """With all of them, so that a bad line is found before any is judged."""
        first = next(samples := iter(samples))
        problems, samples = self._arena.problems(self._dataset), chain([first], samples)
        if first.position is not None:
            posed = self._arena.questions([each.id for each in problems], ["python"])
            questions = {each.task_id: each.questions[0] for each in posed if each.questions}
            samples = bigcode.named(list(samples), questions, list(self._skips))
        index = ProblemIndex(problems)
        for batch in batches(samples):
            found = [(each, _problem_of(each, index), each.sample.bare_source()) for each in batch]
            self._fetch_questions(
                {(problem, each.sample.language) for each, problem, bare in found if problem and not bare}
            )
            pickle.dump(list(starmap(self._prepared, found)), self._file)
            self._batch_count += 1

    def batches(self) -> Iterator[list[Ready | Outcome]]:
        """In the file's order. A sample that cannot be judged has its outcome already."""
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._batch_count))

    def _fetch_questions(self, wanted: set[tuple[str, str]]) -> None:
        """By problem and language, for the samples whose code must be completed or extracted."""
        if len(self._questions) > KEPT_QUESTIONS:
            self._questions.clear()
        problems, languages = (
            sorted({pair[at] for pair in wanted - self._questions.keys()}) for at in (0, 1)
        )
        for each in self._arena.questions(problems, languages):
            self._questions |= {(each.problem, question.language): question for question in each.questions}

    def _prepared(
        self, placed: PlacedSample, problem: str | None, bare_source: str | None
    ) -> Ready | Outcome:
        sample = placed.sample
        self.key.add(storable_json(sample.model_dump() | {"task_id": sample.task_id.casefold()}))
        if placed.fault:
            return _not_judged(placed, "provider_error", f"the provider gave no answer: {placed.fault}")
        if not problem:
            return _not_judged(placed, "unknown_problem", self._why_unknown(sample))
        new = self._submission(sample, problem, bare_source)
        self.problems.add(problem)
        text = (new.job and new.job.reply) or storable_text(new.source)
        self.key_as_stored.add((problem, new.language, storable_json(new.metadata), text))
        return Ready(placed.place, sample.task_id, new)

    def _submission(self, sample: Sample, problem: str, bare_source: str | None) -> NewSubmission:
        """Its key follows from its content, and equal lines are separate samples."""
        sent = sample.solution, sample.completion, sample.response
        content = digest(problem, sample.language, sent, storable_json(sample.metadata))
        self._seen[content] += 1
        # A language that is not offered has no question. The arena then refuses it, and says why.
        question = self._questions.get((problem, sample.language)) or Question("", sample.language)
        return NewSubmission(
            problem=problem,
            language=sample.language,
            source=bare_source or sample.source_for(question),
            metadata=sample.metadata,
            job=transcript_of(reply) if (reply := sample.reply) else None,
            idempotency_key=digest(content, self._seen[content]),
        )

    @cached_property
    def _skips(self) -> Mapping[str, str]:
        return self._arena.skips(self._dataset)

    def _why_unknown(self, sample: Sample) -> str:
        if reason := self._skips.get(sample.task_id.casefold()):
            return f'the import skipped "{sample.task_id}": {reason}.'
        return f'there is no problem with the task id "{sample.task_id}".'

    def __enter__(self) -> "Spool":
        return self

    def __exit__(self, *exception: object) -> None:
        self._file.close()


def _problem_of(placed: PlacedSample, index: ProblemIndex) -> str | None:
    try:
        found = next(filter(None, map(index.find, (placed.sample.task_id, *placed.other_ids))), None)
    except Refused as error:
        raise Refused(f"{placed.place}: {error}") from None
    return found.id if found else None


def _not_judged(each: PlacedSample, failure: str, cause: str) -> Outcome:
    return Outcome(each.sample.task_id, each.sample.language, failure=failure, cause=f"{each.place}: {cause}")
