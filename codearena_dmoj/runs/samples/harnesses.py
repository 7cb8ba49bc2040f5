"""Other harnesses' records as ours. Each gives the code that its harness would run."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field

from codearena_dmoj.llm.sizes import MAX_SOURCE_LENGTH
from problem_importers.natural_order import in_natural_order
from problem_importers.rows import Row, TaskId, decode

Fields = dict[str, Any]


class LiveCodeBench(BaseModel):
    question_id: TaskId
    code_list: list[str | None]
    output_list: list[str | None] = []
    graded_list: list[bool] = []


def _livecodebench(row: Row) -> Iterator[Fields]:
    record = row.parse(LiveCodeBench, "LiveCodeBench's output")
    kept: dict[str, list[Any]] = {"output": record.output_list, "published_pass": record.graded_list}
    for at, code in enumerate(record.code_list):
        own = {name: values[at] for name, values in kept.items() if at < len(values)}
        yield {"task_id": record.question_id, "solution": code, **own}


class MultiPLE(BaseModel):
    name: str = Field(pattern=r"^[A-Za-z]+_\d+(_|$)")  # such as HumanEval_3_below_zero
    language: str
    prompt: str
    completions: list[str]


def _multipl_e(row: Row) -> Iterator[Fields]:
    record = row.parse(MultiPLE, "MultiPL-E's output")
    task_id = "/".join(record.name.split("_")[:2])
    language = record.language.removesuffix("_test.go")
    for completion in record.completions:
        yield {"task_id": task_id, "language": language, "solution": record.prompt + completion}


class LoggedDocument(BaseModel):
    task_id: TaskId
    test_list: list[str] | None = None  # as MBPP has


class LmEval(BaseModel):
    doc: LoggedDocument
    resps: list[list[str]] = []
    filtered_resps: list[str | list[str]]


def _lm_eval(row: Row) -> Iterator[Fields]:
    record = row.parse(LmEval, "a sample that lm-evaluation-harness logged")
    is_mbpp = record.doc.test_list is not None
    task_id = (
        f"Mbpp/{record.doc.task_id}" if is_mbpp and record.doc.task_id.isdecimal() else record.doc.task_id
    )
    raw = {text for texts in record.resps for text in texts}
    for answer in record.filtered_resps:
        for code in [answer] if isinstance(answer, str) else answer:
            # HumanEval's filter puts the prompt in front. MBPP has nothing to continue.
            yield {"task_id": task_id, "completion" if code in raw and not is_mbpp else "solution": code}


class EvalPlusResults(BaseModel):
    eval: dict[str, list[Fields]]


def _evalplus_results(row: Row) -> Iterator[Fields]:
    for task_id, results in row.parse(EvalPlusResults, "EvalPlus's results").eval.items():
        for result in results:
            yield {"task_id": task_id} | {
                key: value for key, value in result.items() if "fail_tests" not in key
            }


# By the keys that only this harness's records have.
HARNESSES: dict[tuple[str, ...], Callable[[Row], Iterator[Fields]]] = {
    ("question_id", "code_list"): _livecodebench,
    ("name", "prompt", "completions"): _multipl_e,
    ("name", "tests", "results"): lambda _: iter(()),  # MultiPL-E's verdicts, which lie beside its output
    ("doc", "filtered_resps"): _lm_eval,
    ("hash", "eval"): _evalplus_results,
}


def as_ours(row: Row) -> list[Row]:
    names = {key.strip().lower() for key in row.fields}
    for keys, read in HARNESSES.items():
        if names.issuperset(keys) and not names & {"solution", "completion", "response"}:
            return [Row(f"{row.place}, sample {number}", each) for number, each in enumerate(read(row), 1)]
    return [row]


def evalplus_folder(path: Path) -> list[Row]:
    """It has `HumanEval_3/0.py` and so on."""
    files = [
        file for file in path.glob("*/*.py") if not re.search(r"(^|/)\.", f"{file.parent.name}/{file.name}")
    ]
    return [
        Row(str(file), {"task_id": re.sub(r"_(?=\d+$)", "/", file.parent.name), "solution": _code_in(file)})
        for file in in_natural_order(files)
    ]


def _code_in(file: Path) -> str:
    with file.open("rb") as stream:
        content = stream.read(8 * MAX_SOURCE_LENGTH)
        is_cut = bool(stream.read(1))
    # What is so long fails for its length in any case.
    return content.decode(errors="replace") if is_cut else decode(content, str(file)).replace("\r\n", "\n")
