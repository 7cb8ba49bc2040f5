"""Other people's results on each problem: plain rows, and the files that leaderboards publish."""

import csv
import datetime
import io
import json
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field

from problem_importers.findings import InputError
from problem_importers.rows import (
    DATA_SUFFIXES,
    Row,
    TaskId,
    data_files,
    decode,
    parse_json,
    read_rows,
    reading,
    suffix_of,
    unpacked,
)
from problem_importers.size_limit import LARGE_MB, max_record_bytes, too_large

MAX_MODEL_LENGTH = 200
MAX_LABEL_LENGTH = 60
FIRST_YEAR = 1971  # a number such as 20230501 would be read as seconds since 1970
PLAIN_DATASET = "results"
# What EvalPlus adds to the name of a model's samples.
EVALPLUS_ENDING = re.compile(r"[._]?(eval|evalperf)_results(\.brief)?\.json(\.\w+)?$", re.IGNORECASE)
# LiveCodeBench's other scenarios use the same ids, and only the file's name tells them apart.
SCENARIO = re.compile("repair|testgen|execution", re.IGNORECASE)


class Result(NamedTuple):
    dataset: str  # as the file names it
    model: str
    task_id: str
    pass_rate: float
    date: datetime.date | None = None
    difficulty: str = ""
    source: str = ""


def _name(text: str) -> str:
    if not text.isprintable():
        raise ValueError("it has a character that cannot be printed")
    return unicodedata.normalize("NFC", text)


def _number(value: object) -> object:
    """A spreadsheet writes a pass as TRUE."""
    return {"true": 1, "false": 0}.get(value.strip().lower(), value) if isinstance(value, str) else value


def _day(moment: datetime.datetime) -> datetime.datetime:
    if moment.year < FIRST_YEAR:
        raise ValueError("write it like 2023-08-31")
    return moment


Name = Annotated[str, Field(min_length=1, max_length=MAX_MODEL_LENGTH), AfterValidator(_name)]
Label = Annotated[str, Field(max_length=MAX_LABEL_LENGTH), AfterValidator(_name)]
Percentage = Annotated[float, Field(ge=0, le=100)]


class _Shape(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True, coerce_numbers_to_str=True, allow_inf_nan=False)


class PlainRow(_Shape):
    """The second spellings are eval-arena's."""

    model: Name
    task_id: Annotated[TaskId, AfterValidator(_name)] = Field(
        validation_alias=AliasChoices("task_id", "example_id", "question_id")
    )
    pass_rate: Annotated[float, Field(ge=0, le=1), BeforeValidator(_number)] = Field(
        validation_alias=AliasChoices("pass_rate", "pass1")
    )
    dataset: Label = Field("", validation_alias=AliasChoices("dataset", "benchmark_id"))
    date: Annotated[datetime.datetime, AfterValidator(_day)] | None = None
    difficulty: Label = ""
    source: Label = Field("", validation_alias=AliasChoices("source", "platform"))

    def result(self, dataset: str, full_marks: float = 1) -> Result:
        facts = self.date and self.date.date(), self.difficulty.lower(), self.source.lower()
        return Result(self.dataset or dataset, self.model, self.task_id, self.pass_rate / full_marks, *facts)


class PercentRow(PlainRow):
    """As LiveCodeBench and EvalPerf give a result."""

    pass_rate: Percentage = Field(validation_alias=AliasChoices("pass@1"))


def read(path: Path) -> Iterator[Result]:
    """Of a file, or of a folder's files."""
    for file in _files(path):
        with reading(file):
            yield from _results_in(file)


def _files(path: Path) -> list[Path]:
    with reading(path):
        if not path.is_dir():
            return [path]
        # EvalPlus writes each model's results beside its samples, or in the samples' own folder.
        near = sorted(file for file in (*path.glob("[!.]*"), *path.glob("[!.]*/*")) if file.is_file())
        evalplus = [file for file in near if EVALPLUS_ENDING.search(file.name)]
        tables = [file for file in near if file.parent == path and suffix_of(file) == ".csv"]
        if files := evalplus or data_files(path) + tables:
            return files
    raise InputError(f"{path}: this folder has no JSON, JSON Lines, CSV, Parquet or Arrow file.")


def _results_in(file: Path) -> Iterator[Result]:
    suffix = suffix_of(file)
    document = {} if suffix in {*DATA_SUFFIXES, ".csv"} else _document(file)
    if isinstance(document.get("performances"), list):
        yield from _livecodebench(file, document["performances"])
    elif isinstance(document.get("eval"), dict):
        yield from _evalplus(file, document["eval"])
    elif document and all(isinstance(each, dict) and "pass@1" in each for each in document.values()):
        raise InputError(
            f"{file}: it has only each model's total, and no result on any problem. "
            "From EvalPlus, import the files whose names end in eval_results.json."
        )
    else:
        for row in _csv_rows(file) if suffix == ".csv" else read_rows(file):
            given = {name: value for name, value in row.fields.items() if value != ""}
            shape = "a row of model, task_id and pass_rate"
            yield Row(row.place, given).parse(PlainRow, shape).result(PLAIN_DATASET)


def _text(file: Path) -> str:
    with unpacked(file) as stream:
        content = stream.read(max_record_bytes(LARGE_MB) + 1)
    if len(content) > max_record_bytes(LARGE_MB):
        raise InputError(f"{file}: {too_large(LARGE_MB)}.")
    return decode(content, str(file))


def _document(file: Path) -> dict[str, Any]:
    """Empty if the file is not one JSON object."""
    text = _text(file).strip()
    is_lines = re.match(r"\{.*\}\s*\n\s*\{", text)
    return parse_json(text, str(file)) if text.startswith("{") and not is_lines else {}


def _csv_rows(file: Path) -> Iterator[Row]:
    text = _text(file)
    delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)
    lines = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        filled = (cells for cells in lines if any(map(str.strip, cells)))
        headings = next(filled, [])
        if len(headings) == 1:
            raise InputError(f"{file}: its first row must name the columns, with commas between them.")
        for cells in filled:
            place = f"{file}, line {lines.line_num}"
            if any(cells[len(headings) :]):
                raise InputError(f"{place}: it has more cells than there are headings.")
            yield Row(place, dict(zip(headings, map(str.strip, cells), strict=False)))
    except csv.Error as error:
        raise InputError(f"{file}, line {lines.line_num}: broken CSV: {error}.") from None


def _livecodebench(file: Path, performances: list[Any]) -> Iterator[Result]:
    scenario = SCENARIO.search(file.name)
    dataset = f"livecodebench-{scenario[0].lower()}" if scenario else "livecodebench"
    for number, fields in enumerate(performances, 1):
        row = Row(f"{file}, performance {number}", fields if isinstance(fields, dict) else {})
        yield row.parse(PercentRow, "a result of LiveCodeBench").result(dataset, 100)


def _evalplus(file: Path, tasks: dict[str, Any]) -> Iterator[Result]:
    """The file does not name its model, so its own name must."""
    model = EVALPLUS_ENDING.sub("", file.name).removesuffix(".json") or file.resolve().parent.name
    for task_id, found in tasks.items():
        place = f"{file}, {json.dumps(task_id[:100])}"
        try:
            dataset, percentage = _evalplus_result(task_id.partition("/")[0].lower(), found)
        except (LookupError, TypeError, ZeroDivisionError):
            raise InputError(f"{place}: this is not a result of EvalPlus.") from None
        row = Row(place, {"model": model, "task_id": task_id, "pass@1": percentage, "dataset": dataset})
        yield row.parse(PercentRow, "a result of EvalPlus").result(dataset, 100)


def _evalplus_result(benchmark: str, found: Any) -> tuple[str, Any]:
    """A sample passes the plus tests only if it passes the base tests too."""
    if isinstance(found, list):
        base, plus = [each["base_status"] for each in found], [each["plus_status"] for each in found]
    elif "pass@1" in found:
        return "evalperf", found["pass@1"]
    else:  # before 0.2.1
        base, plus = [each[0] for each in found["base"]], [each[0] for each in found["plus"]]
    statuses = zip(base, plus, strict=False) if any(plus) else zip(base, strict=False)
    passed = sum(set(each) <= {"pass", "success"} for each in statuses)
    return benchmark + "+" * any(plus), 100 * passed / len(base)
