"""A problem on disk: a DMOJ problem folder, plus `problem.yml`.

Only `problem.yml` and the archive that it names are ever read back. DMOJ runs the other files
unconfined, so they are always written anew from this package's own code.
"""

import dataclasses
import hashlib
import os
import struct
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from operator import itemgetter
from pathlib import Path
from typing import Any, BinaryIO

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from judge_executors import plain_yaml
from judge_executors.dmoj_files import dmoj_files
from judge_executors.large_cases import MAX_TEXT_BYTES, LargeCase, StoredText, loaded, member_text
from judge_executors.problem import Case, Problem, Provenance, Workload
from judge_executors.validation import MAX_CASES, MAX_WORKLOADS, validate_problem

FORMAT_VERSION = 1
MAX_DESCRIPTION_BYTES = 8 << 20
MAX_DATA_BYTES = 4096 << 20
LOADED_BYTES = 64 << 20  # the rest of a problem's tests stays on disk

_PROBLEM = TypeAdapter(Problem)
_CASE = TypeAdapter(Case)
_PROVENANCE = TypeAdapter(Provenance)
_BEARS_ON_NO_VERDICT = {
    *("statement", "title", "url", "difficulty", "tags", "date"),
    *("points", "starter_code", "references", "held_out", "is_curated"),
    *("example_count", "stated_examples", "human_acceptance", "known_wrong"),
    *("input_validators", "figures"),
}


def content_hash(problem: Problem) -> str:
    return _hash(problem, {}, None)


def tests_hash(problem: Problem) -> str:
    """Changes only when a verdict or a time could."""
    left_out: dict[str, Any] = dict.fromkeys(_BEARS_ON_NO_VERDICT, True)
    left_out["workloads"] = {"__all__": {"cases": {"__all__": {"provenance"}}}}
    return _hash(problem, left_out, {"provenance"})


def _hash(problem: Problem, left_out: dict[str, Any], left_out_of_cases: set[str] | None) -> str:
    """Of the problem as JSON, which is never whole in memory."""
    without_cases = _PROBLEM.dump_json(
        dataclasses.replace(problem, cases=()), exclude_defaults=True, exclude=left_out
    )
    before, opening, after = without_cases.partition(
        b'"cases":['
    )  # within a text, its quotes would be escaped
    digest = hashlib.sha256(before + opening)
    for at, case in enumerate(problem.cases):
        digest.update(b"," if at else b"")
        digest.update(_CASE.dump_json(loaded(case), exclude_defaults=True, exclude=left_out_of_cases))
    digest.update(after)
    return digest.hexdigest()


def to_json(problem: Problem) -> bytes:
    whole = dataclasses.replace(problem, cases=tuple(map(loaded, problem.cases)))
    return _PROBLEM.dump_json(whole, exclude_defaults=True)


def from_json(text: bytes) -> Problem:
    return _PROBLEM.validate_json(text)


def write_bundle(problem: Problem, folder: Path) -> None:
    """A reader sees the old problem or the new one, never a mix of the two.

    Raises ValueError, and writes no file, for a problem that `read_bundle` would refuse.
    """
    validate_problem(problem)
    archive = f"data-{content_hash(problem)[:16]}.zip"
    description = plain_yaml.dump(_description(problem, archive))
    _check_size("the description", len(description), MAX_DESCRIPTION_BYTES)
    folder.mkdir(parents=True, exist_ok=True)
    with replacing(folder / archive) as unfinished:
        _write_archive(problem, unfinished)
    for name, content in {"problem.yml": description, **dmoj_files(problem, archive)}.items():
        with replacing(folder / name) as unfinished:
            unfinished.write_bytes(content)
    # Old archives, and what a writer that was killed has left.
    for old in (*folder.glob("data-*.zip"), *folder.glob(".*.*.[0-9]*")):
        if old.name != archive:
            old.unlink()


def read_bundle(folder: Path) -> Problem:
    """Raises ValueError, naming the file and the cause, for anything but a sound bundle."""
    with _blaming(folder / "problem.yml", MAX_DESCRIPTION_BYTES) as path:
        fields = plain_yaml.load(path.read_bytes())
        layout = _layout(fields)
        fields.setdefault("is_curated", bool(fields.get("held_out")))  # no importer of release 0.1 held out
        fields["held_out"] = fields.get("held_out") or layout.warning
    with _blaming(folder / layout.archive, MAX_DATA_BYTES) as path, path.open("rb") as file:
        texts = _texts(file, path)
        fields["cases"] = _cases(texts, "", layout.cases)
        fields["workloads"] = [
            Workload(each.size, _cases(texts, f"workload-{number}/", each.cases))
            for number, each in enumerate(layout.workloads, 1)
        ]
        fields["figures"] = {name: _text(texts, f"figures/{name}") for name in layout.figures}
        fields["references"] = [
            {**reference, "source": _text(texts, f"reference-{number}")}
            for number, reference in enumerate(layout.references, 1)
        ]
    with _blaming(folder / "problem.yml", MAX_DESCRIPTION_BYTES):
        problem = _PROBLEM.validate_python(fields)
        validate_problem(problem)
    return problem


class _WorkloadLayout(BaseModel):
    size: int
    cases: int = Field(ge=1, le=MAX_CASES)


class _Layout(BaseModel):
    format: int
    archive: str = Field(pattern=r"^[\w.-]{1,100}$")
    cases: int = Field(ge=1, le=MAX_CASES)
    references: list[dict[str, Any]] = []
    workloads: list[_WorkloadLayout] = Field([], max_length=MAX_WORKLOADS)
    figures: list[str] = []
    warning: str = ""  # where release 0.1 said why a right answer might be refused


def _layout(fields: Any) -> _Layout:
    if not isinstance(fields, dict):
        raise ValueError("it does not describe a problem")
    if isinstance(fields.get("format"), int) and fields["format"] > FORMAT_VERSION:
        raise ValueError(f"bundle format {fields['format']} needs a newer CodeArena")
    known = {*_Layout.model_fields, *(field.name for field in dataclasses.fields(Problem))}
    if unknown := [str(name)[:40] for name in fields if name not in known]:
        raise ValueError(f"unknown field {unknown[0]!r}. It is misspelt, or needs a newer CodeArena")
    return _Layout.model_validate(fields)


@contextmanager
def _blaming(path: Path, max_bytes: int) -> Iterator[Path]:
    try:
        if not path.is_file():
            raise ValueError("there is no such file")
        _check_size("it", path.stat().st_size, max_bytes)
        yield path
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"{path}: {'.'.join(map(str, first['loc']))[:100]}: {first['msg'][:200]}") from None
    # zipfile raises a RuntimeError for features that it lacks.
    except (
        ValueError,
        OSError,
        EOFError,
        RuntimeError,
        zipfile.BadZipFile,
        zlib.error,
        struct.error,
    ) as error:
        raise ValueError(f"{path}: {error}") from None


def _check_size(what: str, size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise ValueError(f"{what} is over the limit of {max_bytes >> 20} MB")


Texts = dict[str, str | StoredText]


def _texts(file: BinaryIO, path: Path) -> Texts:
    """The smallest are read now, as far as there is room for them."""
    with zipfile.ZipFile(file) as archive:
        members = archive.infolist()
    sized = sorted(((_size(member), member) for member in members), key=itemgetter(0))
    _check_size("its content", sum(size for size, _ in sized), MAX_DATA_BYTES)
    if sized:
        _check_size(repr(sized[-1][1].filename[:40]), sized[-1][0], MAX_TEXT_BYTES)
    texts: Texts = {}
    room = LOADED_BYTES
    for size, member in sized:
        is_loaded = (room := room - size) >= 0
        texts[member.filename] = (
            member_text(file, member) if is_loaded else StoredText(str(path.absolute()), member)
        )
    return texts


def _size(member: zipfile.ZipInfo) -> int:
    return max(member.file_size, member.compress_size)


def _member(texts: Texts, name: str) -> str | StoredText:
    if name not in texts:
        raise ValueError(f"{name} is missing")
    return texts[name]


def _text(texts: Texts, name: str) -> str:
    return text if isinstance(text := _member(texts, name), str) else text.read()


def _cases(texts: Texts, folder: str, count: int) -> tuple[Case, ...]:
    return tuple(_case(texts, f"{folder}{number}") for number in range(1, count + 1))


def _case(texts: Texts, name: str) -> Case:
    other_outputs: tuple[str, ...] = ()
    while (other := f"{name}.out.{len(other_outputs) + 1}") in texts:
        other_outputs += (_text(texts, other),)
    provenance = _PROVENANCE.validate_json(_text(texts, f"{name}.from")) if f"{name}.from" in texts else None
    given, wanted = _member(texts, f"{name}.in"), _member(texts, f"{name}.out")
    if isinstance(given, str) and isinstance(wanted, str):
        return Case(given, wanted, other_outputs, provenance)
    return LargeCase(given, wanted, other_outputs, provenance)


def _description(problem: Problem, archive: str) -> dict[str, Any]:
    fields = _PROBLEM.dump_python(dataclasses.replace(problem, cases=()), mode="json", exclude={"workloads"})
    fields["figures"] = list(problem.figures)
    if problem.workloads:
        fields["workloads"] = [{"size": each.size, "cases": len(each.cases)} for each in problem.workloads]
    for reference in fields["references"]:
        del reference["source"]
    return {"format": FORMAT_VERSION, "archive": archive, **fields, "cases": len(problem.cases)}


def _write_archive(problem: Problem, path: Path) -> None:
    total = 0
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in _members(problem):
            # A bare ZipInfo has a fixed date, so equal problems give equal bytes.
            archive.writestr(member := zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED, compresslevel=1)
            _check_size("a case", member.file_size, MAX_TEXT_BYTES)
            _check_size("the test data", total := total + member.file_size, MAX_DATA_BYTES)


def _members(problem: Problem) -> Iterator[tuple[str, str]]:
    yield from ((f"reference-{n}", reference.source) for n, reference in enumerate(problem.references, 1))
    yield from _case_members("", problem.cases)
    for number, workload in enumerate(problem.workloads, 1):
        yield from _case_members(f"workload-{number}/", workload.cases)
    yield from ((f"figures/{name}", content) for name, content in problem.figures.items())


def _case_members(folder: str, cases: Sequence[Case]) -> Iterator[tuple[str, str]]:
    for number, case in enumerate(cases, 1):
        name = f"{folder}{number}"
        yield f"{name}.in", case.input
        yield f"{name}.out", case.output
        yield from ((f"{name}.out.{n}", output) for n, output in enumerate(case.other_outputs, 1))
        if case.provenance:
            yield f"{name}.from", _PROVENANCE.dump_json(case.provenance).decode()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    unfinished = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        yield unfinished
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
