"""One model's run: asking for what is missing, and seeing it judged."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from codearena_dmoj.arenas.base import AnyArena
from codearena_dmoj.common.digests import digest
from codearena_dmoj.common.progress import progress_bar, warn
from codearena_dmoj.core.outages import patiently
from codearena_dmoj.errors import Refused
from codearena_dmoj.llm.feedback import feedback_on
from codearena_dmoj.llm.provider import Provider
from codearena_dmoj.llm.replies import Reply
from codearena_dmoj.runs.conversations import Conversation, Revision, is_finished
from codearena_dmoj.runs.held_replies import FilingOrder, Hold
from codearena_dmoj.runs.plans import Plan, PlannedSample
from codearena_dmoj.runs.reply_threads import Asking, Budget
from codearena_dmoj.runs.specs import RunSpec
from codearena_dmoj.runs.transcripts import transcript_of
from codearena_dmoj.wire import inputs
from codearena_dmoj.wire.runs import Filed, OpenedRun, Outcome, Slot
from judge_executors.pool import Pool
from judge_executors.results import JudgeFault

Causes = dict[Slot, tuple[str, str]]  # why samples have no verdict: a class of failure, and a sentence

NOT_ASKED = "not_asked", "The run stopped before it asked for every sample. The same command goes on."
HELD = "held", "A reply is kept until the earlier samples of its problem are in. The same command goes on."


@dataclass(frozen=True)
class Ending:
    run: OpenedRun
    outcomes: list[Outcome]  # one for each sample, in order
    tokens: int  # of the whole run, earlier commands included
    stopped_by: str | None


def carry_out(plan: Plan, arena: AnyArena, show_verdicts: Callable[[Sequence[Outcome]], None]) -> Ending:
    """`show_verdicts` is as in `evaluate`. Raises `Hopeless` if the model cannot be asked at all."""
    spec, account = plan.spec, plan.spec.account_name
    provider = Provider(spec, warn)
    set_up = inputs.RunSetUp(
        name=spec.run_name,
        model=spec.model,
        provider=provider.host,
        prompt_version=plan.template.version,
        settings=spec.run_settings,
    )
    run = arena.open_run(account, set_up)
    hold = Hold(run)
    filed = {each.slot: each for each in arena.filed(run)}
    held = hold.replies()
    for slot in held.keys() & filed.keys():  # the last command was killed in between
        hold.drop(slot)
        del held[slot]
    samples = patiently(_acceptable, plan, set(filed), arena)
    unfiled = [sample for sample in samples if sample.slot not in filed]
    finished = {slot: reply for slot, reply in held.items() if is_finished(reply)}
    unasked = [sample for sample in unfiled if sample.slot not in finished]
    warn(f"{spec.model}, run {run.id}: {len(samples)} samples, of which {len(unasked)} are still to ask for.")

    tokens = sum(each.tokens for each in filed.values()) + sum(reply.tokens for reply in held.values())
    by_slot = {sample.slot: sample for sample in unfiled}

    def file(slot: Slot, reply: Reply) -> None:
        (received,) = patiently(
            arena.submit, account, [_submission(plan, by_slot[slot], reply, run.id, set_up)]
        )
        if isinstance(received, Refused):
            raise received

    order = FilingOrder(file, hold, by_slot)
    for slot, reply in finished.items():
        order.add(slot, reply)
    with Pool(plan.workers) as pool:  # for the public tests between turns
        conversations = _conversations(plan, unasked, arena, hold, pool)
        asking = Asking(provider, conversations, Budget(tokens, spec.token_budget or math.inf))
        causes = _collect(asking, order, arena, len(unasked), spec) if unasked else {}
    ids = [each.submission for each in patiently(arena.filed, run)]
    arena.wait(account, ids, lambda: show_verdicts(arena.outcomes(ids)))

    causes |= dict.fromkeys(order.waiting, HELD)
    causes |= {slot: ("refused", cause) for slot, cause in order.refusals.items()}
    outcomes = _outcomes(samples, causes, patiently(arena.filed, run))
    if asking.budget.is_spent and any(outcome.failure == NOT_ASKED[0] for outcome in outcomes):
        warn(f"The budget of {spec.token_budget:,} tokens is spent. Raise it to go on.")
    return Ending(run, outcomes, asking.budget.spent, str(asking.error) if asking.error else None)


def _conversations(
    plan: Plan, samples: list[PlannedSample], arena: AnyArena, hold: Hold, pool: Pool
) -> Iterator[tuple[Slot, Conversation]]:
    """The arena is read now, so that the threads which draw from this need no database."""
    turns = plan.spec.turns
    held = hold.replies() if turns > 1 else {}
    public = {
        code: arena.public_part(code) for code in {sample.slot.problem for sample in samples if turns > 1}
    }

    def conversation(sample: PlannedSample) -> Conversation:
        request, keep = plan.request_for(sample), partial(hold.add, sample.slot)
        if turns == 1:
            return Conversation(request.prompt, keep, request.stop)
        examine = partial(
            feedback_on, language=sample.slot.language, public=public[sample.slot.problem], pool=pool
        )
        return Revision(request.prompt, keep, sample.question, examine, turns, held.get(sample.slot))

    return ((sample.slot, conversation(sample)) for sample in samples)


def _acceptable(plan: Plan, filed: set[Slot], arena: AnyArena) -> list[PlannedSample]:
    """Without those that the arena would refuse, such as for a missing compiler."""
    samples, account = plan.samples, plan.spec.account_name
    pairs = dict.fromkeys(sample.slot[:2] for sample in samples if sample.slot not in filed)
    refused = {pair: cause for pair in pairs if (cause := arena.why_refused(account, *pair))}
    kept = [sample for sample in samples if sample.slot in filed or sample.slot[:2] not in refused]
    languages = {sample.slot.language for sample in kept}
    for (_, language), cause in refused.items():
        if language not in languages:
            raise Refused(cause)
    if refused:
        warn(f"{len(samples) - len(kept)} samples are left out. The first: {next(iter(refused.values()))}")
    return kept


def _submission(
    plan: Plan, sample: PlannedSample, reply: Reply, run_id: int, set_up: inputs.RunSetUp
) -> inputs.NewSubmission:
    place = {"sample": sample.slot.sample, "prompt_version": set_up.prompt_version}
    return inputs.NewSubmission(
        problem=sample.slot.problem,
        language=sample.slot.language,
        source=plan.request_for(sample).code_in(reply.text),
        run=set_up,
        job=transcript_of(reply).model_copy(update=place),
        idempotency_key=digest(run_id, sample.slot),
    )


def _collect(asking: Asking, order: FilingOrder, arena: AnyArena, total: int, spec: RunSpec) -> Causes:
    """Files replies as they arrive, while judging goes on. Gives why the other samples have none."""
    causes: Causes = {}
    done = 0
    with (
        arena.judging(spec.account_name) as step,
        progress_bar("Asking", total) as show,
        asking.running(min(spec.concurrency, total)),
    ):
        while not asking.is_done:
            patiently(step)
            for slot, arrival in asking.arrivals():
                if isinstance(arrival, Reply):
                    order.add(slot, arrival)
                elif isinstance(arrival, JudgeFault):
                    causes[slot] = "judge_error", f"{arrival} The same command goes on."
                else:
                    causes[slot] = "provider_error", f"The provider failed: {arrival}"
                show(done := done + 1)
    return causes


def _outcomes(samples: list[PlannedSample], causes: Causes, filed: list[Filed]) -> list[Outcome]:
    judged = {each.slot: each.outcome for each in filed}

    def unjudged(sample: PlannedSample) -> Outcome:
        failure, cause = causes.get(sample.slot, NOT_ASKED)
        return Outcome(sample.task_id, sample.slot.language, failure=failure, cause=cause)

    return [judged.get(sample.slot) or unjudged(sample) for sample in samples]
