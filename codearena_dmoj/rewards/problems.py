"""Problems in memory, and their prompts as a trainer's data set."""

import logging
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from codearena_dmoj.common.findings import settled
from codearena_dmoj.llm.prompts import UNIFIED, read_template
from codearena_dmoj.llm.questions import question_of
from judge_executors.cross_check import cross_checked
from judge_executors.drivers import why_not_offered
from judge_executors.languages import find_language
from judge_executors.problem import Problem
from judge_executors.shared_pool import shared_pool
from problem_importers import FORMATS, Finding, InputError, Skipped
from problem_importers.findings import problem_in
from problem_importers.locations import locate
from problem_importers.stated_examples import with_stated_examples

MAX_REASONS = 5

Problems = Mapping[str, Problem]  # by task id

logger = logging.getLogger(__name__)


def load_problems(format: str, path: str | Path) -> dict[str, Problem]:
    """From what `codearena import FORMAT PATH` takes. Those that it would not rank are left out."""
    name = format.strip().lower()
    if name not in FORMATS:
        raise InputError(f'The format "{format}" is unknown. Use one of: {", ".join(FORMATS)}.')
    problems: dict[str, Problem] = {}
    skipped: list[Skipped] = []
    for found in map(_finished, FORMATS[name](locate(name, str(path)))):
        if isinstance(found, Skipped):
            skipped.append(found)
        elif problems.setdefault(found.task_id, found) != found:
            raise InputError(f'{path}: it has two different problems with the id "{found.task_id}".')
    first = f" The first, {skipped[0].id}: {skipped[0].reason}" if skipped else ""
    if not problems:
        raise InputError(f"{path}: it has no problem that can be judged.{first}")
    if skipped:
        reasons = Counter(each.reason for each in skipped).most_common(MAX_REASONS)
        listed = "".join(f"\n  {count}: {reason}" for reason, count in reasons)
        logger.warning(
            "%s: %d problems are held out or skipped, and left out.%s%s", path, len(skipped), first, listed
        )
    return problems


def _finished(finding: Finding) -> Problem | Skipped:
    if isinstance(finding, Skipped):
        return finding
    try:
        problem = settled(finding, shared_pool())
    except ValueError as error:
        return Skipped(problem_in(finding).task_id, str(error))
    problem = cross_checked(with_stated_examples(problem), shared_pool())
    return Skipped(problem.task_id, problem.held_out) if problem.held_out else problem


def problem_named(task_id: object, problems: Problems) -> Problem:
    if str(task_id) not in problems:
        some = ", ".join(list(problems)[:3])
        raise ValueError(f'There is no problem with the task id "{task_id}". The ids are like: {some}.')
    problem = problems[str(task_id)]
    if problem.held_out:
        raise ValueError(f"{task_id} is held out, so it gives no reward: {problem.held_out}.")
    return problem


def offered_language(spelling: str, problem: Problem) -> str:
    language = find_language(spelling).name
    if cause := why_not_offered(problem, language):
        raise ValueError(f"{problem.task_id}: {cause}")
    return language


def prompt_rows(
    problems: Problems, language: str = "python", template: str | Path = UNIFIED
) -> list[dict[str, Any]]:
    """A row for each problem that is offered in the language, with the columns of both TRL and verl."""
    language, prompts = find_language(language).name, read_template(Path(template))
    offered = [
        (name, each)
        for name, each in problems.items()
        if not (each.held_out or why_not_offered(each, language))
    ]
    return [
        {
            "prompt": [{"role": "user", "content": prompts.prompt_for(question_of(problem, language))}],
            "task_id": task_id,
            "language": language,
            "data_source": "codearena",
            "reward_model": {"style": "rule", "ground_truth": task_id},
            "extra_info": {"index": index, "language": language},
        }
        for index, (task_id, problem) in enumerate(offered)
    ]
