"""One model's run: planning its jobs, asking for what is missing, and seeing it judged."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from codearena_dmoj.client import inputs
from codearena_dmoj.digests import digest
from codearena_dmoj.errors import Refused
from codearena_dmoj.hosts import current_host
from codearena_dmoj.llm.extraction import extract_code
from codearena_dmoj.llm.prompts import UNIFIED, Template, read_template
from codearena_dmoj.llm.provider import Provider
from codearena_dmoj.llm.questions import Question
from codearena_dmoj.llm.replies import Reply
from codearena_dmoj.progress import progress_bar, warn
from codearena_dmoj.rewards.feedback import feedback_on
from codearena_dmoj.runs.asking import Asking, Budget
from codearena_dmoj.runs.conversations import Conversation, Revision, is_finished
from codearena_dmoj.runs.holding import Hold
from codearena_dmoj.runs.ordering import FilingOrder
from codearena_dmoj.runs.specs import RunSpec
from codearena_dmoj.runs.venues import Slot, Venue
from codearena_dmoj.submissions.jobs import transcript_of
from codearena_dmoj.submissions.outcomes import Outcome
from judge_executors.languages import LANGUAGES
from judge_executors.pool import Pool
from judge_executors.results import JudgeFault
from judge_executors.toolchains import missing_toolchain

Causes = dict[Slot, tuple[str, str]]  # why jobs have no verdict: a class of failure, and a sentence

NOT_ASKED = "not_asked", "The run stopped before it asked for every job. The same command goes on."
HELD = "held", "A reply is kept until the earlier samples of its problem are in. The same command goes on."


@dataclass(frozen=True)
class PlannedSample:
    slot: Slot
    task_id: str
    question: Question


@dataclass(frozen=True)
class Plan:
    spec: RunSpec
    template: Template
    jobs: list[PlannedSample]  # in the order of acceptance
    workers: int | None


@dataclass(frozen=True)
class Ending:
    outcomes: list[Outcome]  # one for each job, in order
    tokens: int  # of the whole run, earlier commands included
    stopped_by: str | None


def plan_run(spec: RunSpec, venue: Venue, workers: int | None = None) -> Plan:
    """It changes nothing."""
    if spec.turns > 1:
        _check_sandbox(spec)
    template = read_template(spec.prompt or UNIFIED)
    jobs = [
        PlannedSample(Slot(posed.problem, question.language, sample), posed.task_id, question)
        for posed in venue.problems(spec.dataset, spec.languages, spec.limit)
        for sample in range(spec.n)
        for question in posed.questions
    ]
    if not jobs:
        where = f'in the data set "{spec.dataset}"' if spec.dataset else "here"
        raise Refused(f"No problem {where} is offered in {' or '.join(spec.languages)}.")
    return Plan(spec, template, jobs, workers)


def _check_sandbox(spec: RunSpec) -> None:
    if not current_host().has_sandbox:
        raise Refused(
            "--turns runs the public tests between turns, and a site's own process has no sandbox for that. "
            "Run the standalone `codearena run` with this site's address as --url."
        )
    for language in spec.languages:
        if cause := missing_toolchain(LANGUAGES[language]):
            raise Refused(cause)


def carry_out(plan: Plan, venue: Venue) -> Ending:
    """Raises `Hopeless` only if the model cannot be asked at all."""
    spec = plan.spec
    provider = Provider(spec, warn)
    set_up = inputs.RunSetUp(
        model=spec.model,
        provider=provider.host,
        prompt_version=plan.template.version,
        settings=spec.run_settings,
    )
    run = venue.open(set_up)
    hold = Hold(run)
    filed = {each.slot: each for each in venue.filed()}
    held = hold.replies()
    for slot in held.keys() & filed.keys():  # the last command was killed in between
        hold.drop(slot)
        del held[slot]
    jobs = _acceptable(plan.jobs, set(filed), venue)
    unfiled = [job for job in jobs if job.slot not in filed]
    finished = {slot: reply for slot, reply in held.items() if is_finished(reply)}
    unasked = [job for job in unfiled if job.slot not in finished]
    warn(f"{spec.model}, run {run.id}: {len(jobs)} jobs, of which {len(unasked)} are still to ask for.")

    tokens = sum(each.tokens for each in filed.values()) + sum(reply.tokens for reply in held.values())
    by_slot = {job.slot: job for job in unfiled}

    def file(slot: Slot, reply: Reply) -> None:
        venue.file(_submission(by_slot[slot], reply, run.id, set_up))

    order = FilingOrder(file, hold, by_slot)
    for slot, reply in finished.items():
        order.add(slot, reply)
    with Pool(plan.workers) as pool:  # for the public tests between turns
        conversations = _conversations(plan, unasked, venue, hold, pool)
        asking = Asking(provider, conversations, Budget(tokens, spec.token_budget or math.inf))
        causes = _collect(asking, order, venue, len(unasked), spec.concurrency) if unasked else {}
    venue.finish()

    causes |= dict.fromkeys(order.waiting, HELD)
    causes |= {slot: ("refused", cause) for slot, cause in order.refusals.items()}
    outcomes = _outcomes(jobs, causes, venue)
    if asking.budget.is_spent and any(outcome.failure == NOT_ASKED[0] for outcome in outcomes):
        warn(f"The budget of {spec.token_budget:,} tokens is spent. Raise it to go on.")
    return Ending(outcomes, asking.budget.spent, str(asking.error) if asking.error else None)


def _conversations(
    plan: Plan, jobs: list[PlannedSample], venue: Venue, hold: Hold, pool: Pool
) -> Iterator[tuple[Slot, Conversation]]:
    """The venue is read now, so that the threads which draw from this need no database."""
    turns = plan.spec.turns
    held = hold.replies() if turns > 1 else {}
    public = {code: venue.public_part(code) for code in {job.slot.problem for job in jobs if turns > 1}}

    def conversation(job: PlannedSample) -> Conversation:
        prompt, keep = plan.template.prompt_for(job.question), partial(hold.add, job.slot)
        if turns == 1:
            return Conversation(prompt, keep)
        examine = partial(feedback_on, language=job.slot.language, public=public[job.slot.problem], pool=pool)
        return Revision(prompt, keep, job.question, examine, turns, held.get(job.slot))

    return ((job.slot, conversation(job)) for job in jobs)


def _acceptable(jobs: list[PlannedSample], filed: set[Slot], venue: Venue) -> list[PlannedSample]:
    """Without those that the arena would refuse, such as for a missing compiler."""
    pairs = dict.fromkeys(job.slot[:2] for job in jobs if job.slot not in filed)
    refused = {pair: cause for pair in pairs if (cause := venue.why_refused(*pair))}
    kept = [job for job in jobs if job.slot in filed or job.slot[:2] not in refused]
    languages = {job.slot.language for job in kept}
    for (_, language), cause in refused.items():
        if language not in languages:
            raise Refused(cause)
    if refused:
        warn(f"{len(jobs) - len(kept)} jobs are left out. The first: {next(iter(refused.values()))}")
    return kept


def _submission(
    job: PlannedSample, reply: Reply, run_id: int, set_up: inputs.RunSetUp
) -> inputs.NewSubmission:
    place = {"run": set_up, "sample": job.slot.sample, "prompt_version": set_up.prompt_version}
    return inputs.NewSubmission(
        problem=job.slot.problem,
        language=job.slot.language,
        source=extract_code(reply.text, job.question),
        job=transcript_of(reply).model_copy(update=place),
        idempotency_key=digest(run_id, job.slot),
    )


def _collect(asking: Asking, order: FilingOrder, venue: Venue, total: int, concurrency: int) -> Causes:
    """Files replies as they arrive, while judging goes on. Gives why the other jobs have none."""
    causes: Causes = {}
    done = 0
    with (
        venue.judging() as step,
        progress_bar("Asking", total) as show,
        asking.running(min(concurrency, total)),
    ):
        while not asking.is_done:
            step()
            for slot, arrival in asking.arrivals():
                if isinstance(arrival, Reply):
                    order.add(slot, arrival)
                elif isinstance(arrival, JudgeFault):
                    causes[slot] = "judge_error", f"{arrival} The same command goes on."
                else:
                    causes[slot] = "provider_error", f"The provider failed: {arrival}"
                show(done := done + 1)
    return causes


def _outcomes(jobs: list[PlannedSample], causes: Causes, venue: Venue) -> list[Outcome]:
    judged = {each.slot: each.outcome for each in venue.filed()}

    def unjudged(job: PlannedSample) -> Outcome:
        failure, cause = causes.get(job.slot, NOT_ASKED)
        return Outcome(job.task_id, job.slot.language, failure=failure, cause=cause)

    return [judged.get(job.slot) or unjudged(job) for job in jobs]
