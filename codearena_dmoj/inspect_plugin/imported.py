"""Asking and judging the problems of an imported data set. Nothing goes to the board."""

from dataclasses import dataclass
from pathlib import Path

from django.db import connections

from codearena_dmoj.common.storable import storable_text
from codearena_dmoj.errors import BadSetUp, Refused
from codearena_dmoj.llm.extraction import extract_code
from codearena_dmoj.llm.prompts import UNIFIED, read_template
from codearena_dmoj.problems.lookup import (
    ProblemIndex,
    in_dataset,
    question_for,
    required_bundle,
    why_not_answerable,
)
from codearena_dmoj.submissions.intake import language_named
from judge_executors.jobs import Job
from judge_executors.languages import LANGUAGES
from judge_executors.results import JudgeFault
from judge_executors.shared_pool import Judging, shared_pool
from judge_executors.toolchains import missing_toolchain


@dataclass(frozen=True)
class Judged:
    source: str
    verdict: str
    passed: int
    total: int


class ImportedSet:
    def __init__(self, dataset: str, language: str) -> None:
        self._dataset, self._language = dataset, language_named(language)
        if cause := missing_toolchain(LANGUAGES[self._language]):
            raise Refused(cause)
        self._problems = list(in_dataset(dataset).order_by("id"))
        self._index = ProblemIndex(self._problems)

    def prompts(self, template: Path | None) -> dict[str, str]:
        """By task id, for the problems that are ranked and offered in the language."""
        wording = read_template(template or UNIFIED)
        prompts = {
            each.task_id: wording.prompt_for(question_for(each, self._language))
            for each in self._problems
            if each.has_bundle and not (each.held_out or why_not_answerable(each, self._language))
        }
        if not prompts:
            raise Refused(f'"{self._dataset}" has no ranked problem that is offered in {self._language}.')
        return prompts

    def judged(self, task_id: str, reply: str) -> Judged | str:
        """Or else why the reply gets no score."""
        try:
            if not (problem := self._index.find(task_id)):
                return f'"{self._dataset}" has no problem with the task id "{task_id}".'
            if problem.held_out:
                return f"The problem is held out: {problem.held_out}."
            source = storable_text(extract_code(reply, question_for(problem, self._language)))
            job = Job(required_bundle(problem), self._language, source, kept_output_bytes=0)
            result = Judging(shared_pool(), job).result()
        except (JudgeFault, BadSetUp, Refused) as error:
            return str(error)
        finally:
            connections.close_all()  # this thread's, which may not be used again
        return Judged(source, result.verdict.value, result.passed, problem.case_count)
