"""Judging a file of samples as one run."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from codearena_dmoj.arenas.base import AnyArena
from codearena_dmoj.errors import Refused
from codearena_dmoj.runs.samples import PlacedSample
from codearena_dmoj.runs.spool import Ready, Spool
from codearena_dmoj.wire.inputs import RunSetUp
from codearena_dmoj.wire.runs import OpenedRun, Outcome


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


class _Sent(NamedTuple):
    submission: int
    is_truncated: bool | None


def evaluate(
    arena: AnyArena,
    samples: Iterable[PlacedSample],
    filing: Filing,
    show_verdicts: Callable[[Sequence[Outcome]], None] = lambda _: None,  # if times are still to come
) -> Evaluation:
    """The same samples are the same run, of which nothing is judged twice."""
    model, run, voided = filing.model, None, 0
    with Spool(arena, filing.dataset) as spool:
        spool.fill(samples)
        set_up = RunSetUp(key=str(spool.key), name=filing.run_name[:200], model=model[:200])
        if spool.problems:
            run = arena.open_run(model, set_up, str(spool.key_as_stored))
        if run and filing.replaces:
            arena.replace_others(run, [])  # so that one who may not is refused before anything is sent
        received = [each for batch in spool.batches() for each in _submit(arena, model, set_up, batch)]
        if run and filing.replaces:
            voided = arena.replace_others(run, sorted(spool.problems))
    ids = [each.submission for each in received if isinstance(each, _Sent)]
    arena.wait(model, ids, lambda: show_verdicts(arena.outcomes(ids)))
    judged = iter(arena.outcomes(ids))
    outcomes = [
        replace(next(judged), truncated=each.is_truncated) if isinstance(each, _Sent) else each
        for each in received
    ]
    return Evaluation(run, outcomes, voided)


def _submit(
    arena: AnyArena, model: str, set_up: RunSetUp, batch: list[Ready | Outcome]
) -> Iterator[_Sent | Outcome]:
    new = [each.submission.model_copy(update={"run": set_up}) for each in batch if isinstance(each, Ready)]
    receipts = iter(arena.submit(model, new))
    for each in batch:
        if isinstance(each, Outcome):
            yield each
        elif isinstance(receipt := next(receipts), Refused):
            yield each.refused(receipt)
        else:
            yield _Sent(receipt, transcript.is_truncated if (transcript := each.submission.job) else None)
