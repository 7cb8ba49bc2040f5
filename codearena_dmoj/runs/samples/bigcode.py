"""bigcode-evaluation-harness saves a list of programs for each problem, in order, and names none."""

import codecs
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import ijson

from codearena_dmoj.llm.questions import Question
from codearena_dmoj.runs.samples.sample import PlacedSample, sample_in
from problem_importers.findings import InputError
from problem_importers.rows import Row, unpacked

LIST_OF_LISTS = re.compile(rb"\s*\[\s*\[")
SHORTEST_PROMPT = 20  # characters, without white space


def is_its_file(path: Path) -> bool:
    if not path.is_file():
        return False
    with unpacked(path) as stream:
        return bool(LIST_OF_LISTS.match(stream.peek().removeprefix(codecs.BOM_UTF8)))


def samples_in(path: Path, language: str) -> Iterator[PlacedSample]:
    with unpacked(path) as stream:
        stream.read(len(codecs.BOM_UTF8) * stream.peek().startswith(codecs.BOM_UTF8))
        try:
            for position, programs in enumerate(ijson.items(stream, "item")):
                place = f"{path}, list {position + 1}"
                if not isinstance(programs, list):
                    raise InputError(f"{place}: expected a list of programs.")
                for program in programs:
                    sample = sample_in(
                        Row(place, {"task_id": f"list {position + 1}", "solution": program}), language
                    )
                    yield PlacedSample(place, sample, position=position)
        except ijson.JSONError as error:
            raise InputError(
                f"{path}: broken JSON: {str(error).partition(chr(10))[0].rstrip('.')}."
            ) from None


def named(
    samples: Sequence[PlacedSample], questions: Mapping[str, Question], skipped: Sequence[str]
) -> list[PlacedSample]:
    """With task ids. `questions` has the data set's, in order. `skipped` are those that it lacks."""
    programs = {each.position or 0: each.sample.solution or "" for each in reversed(samples)}
    ids = _by_prompt(programs, questions) or _by_order(
        max(programs) + 1, [*questions, *skipped], bool(skipped)
    )
    if not ids:
        raise InputError(
            f"{samples[0].place}: this file names no problems, and its programs start with no known prompt. "
            f"They can only be matched in order, but it has {max(programs) + 1:,} lists, and the data set "
            f"{len(questions):,} problems. Import just those problems, and choose them with --dataset."
        )
    return [
        replace(each, other_ids=(ids[at],)) if (at := each.position or 0) in ids else each for each in samples
    ]


def _by_prompt(programs: Mapping[int, str], questions: Mapping[str, Question]) -> dict[int, str]:
    """A program for HumanEval or MBPP starts with its prompt."""
    prompts = [
        (task_id, prompt)
        for task_id, each in questions.items()
        if len(prompt := _prompt(each)) >= SHORTEST_PROMPT
    ]
    ids = {}
    for position, program in programs.items():
        start = _squeezed(program)
        if found := [(len(prompt), task_id) for task_id, prompt in prompts if start.startswith(prompt)]:
            ids[position] = max(found)[1]
    # EvalPlus rewords a few prompts. Where the ids count up with the lists, those follow too.
    parts = [(position, re.fullmatch(r"(.*?)(\d+)", task_id)) for position, task_id in ids.items()]
    rules = {(found[1], int(found[2]) - position) if found else None for position, found in parts}
    if len(ids) > 1 and len(rules) == 1 and (rule := rules.pop()):
        return {position: f"{rule[0]}{position + rule[1]}" for position in programs}
    return ids


def _prompt(question: Question) -> str:
    task, is_mbpp, rest = question.statement.partition("Your code should pass this test:")
    if is_mbpp:
        return _squeezed(task + rest.replace("```python", "").replace("```", ""))
    return (
        _squeezed(question.starter_code)
        if '"""' in question.starter_code or "'''" in question.starter_code
        else ""
    )


def _squeezed(text: str) -> str:
    return "".join(text.split()).removeprefix('"""')


def _by_order(count: int, task_ids: list[str], has_gaps: bool) -> dict[int, str]:
    if all(map(str.isdecimal, task_ids)):
        task_ids, has_gaps = sorted(task_ids, key=int), False
    return dict(enumerate(task_ids)) if count == len(task_ids) and not has_gaps else {}
