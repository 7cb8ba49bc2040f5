"""What a run is to ask. Planning changes nothing."""

from collections import defaultdict
from dataclasses import dataclass

from codearena_dmoj.arenas.base import AnyArena
from codearena_dmoj.core.host import NEEDS_SANDBOX, current_host
from codearena_dmoj.errors import Refused
from codearena_dmoj.llm.prompts import UNIFIED, Template, read_template
from codearena_dmoj.llm.questions import Question
from codearena_dmoj.llm.replies import CHARACTERS_PER_TOKEN
from codearena_dmoj.llm.requests import Request, chat_request, completion_request
from codearena_dmoj.runs.specs import RunSpec
from codearena_dmoj.wire.runs import Posed, Slot
from judge_executors.languages import LANGUAGES
from judge_executors.toolchains import missing_toolchain


@dataclass(frozen=True)
class PlannedSample:
    slot: Slot
    task_id: str
    question: Question


@dataclass(frozen=True)
class Plan:
    spec: RunSpec
    template: Template
    samples: list[PlannedSample]  # in the order of acceptance
    workers: int | None
    left_out: list[str]  # a sentence for each language that some problems cannot take

    def request_for(self, sample: PlannedSample) -> Request:
        if self.spec.completions:
            return completion_request(sample.question, self.template, is_own=bool(self.spec.prompt))
        return chat_request(sample.question, self.template)

    def prompt_tokens(self) -> int:
        """A rough figure for the first turns, since each model has its own tokens."""
        firsts = (sample for sample in self.samples if not sample.slot.sample)
        characters = sum(len(self.request_for(sample).prompt) + len(self.spec.system) for sample in firsts)
        return characters * self.spec.n // CHARACTERS_PER_TOKEN

    def most_completion_tokens(self) -> int | None:
        each = self.spec.sampling.get("max_tokens")
        return each * len(self.samples) * self.spec.turns if each else None


def plan_run(spec: RunSpec, arena: AnyArena, workers: int | None = None) -> Plan:
    if spec.turns > 1:
        _check_sandbox(spec)
    template = read_template(spec.prompt or UNIFIED)
    problems = [problem.id for problem in arena.problems(spec.dataset)]
    offered: list[Posed] = []
    refused = defaultdict(list)
    for posed in arena.questions(problems, spec.languages):
        for language in set(spec.languages) - {question.language for question in posed.questions}:
            refused[language].append(f"{posed.task_id}: {posed.refusals.get(language, '')}")
        offered += [posed] if posed.questions else []
        if len(offered) == spec.limit:
            break
    left_out = [
        f"Problems that cannot take {language}, and are left out in it: {len(own):,}. The first is {own[0]}"
        for language, own in sorted(refused.items())
    ]
    samples = [
        PlannedSample(Slot(posed.problem, question.language, number), posed.task_id, question)
        for posed in offered
        for number in range(spec.n)
        for question in posed.questions
    ]
    if not samples:
        where = f'in the data set "{spec.dataset}"' if spec.dataset else "here"
        raise Refused(
            "\n".join([f"No problem {where} is offered in {' or '.join(spec.languages)}.", *left_out])
        )
    return Plan(spec, template, samples, workers, left_out)


def _check_sandbox(spec: RunSpec) -> None:
    if not current_host().has_sandbox:
        raise Refused(f"--turns runs the public tests between turns. That {NEEDS_SANDBOX}")
    for language in spec.languages:
        if cause := missing_toolchain(LANGUAGES[language]):
            raise Refused(cause)
