"""A problem on disk: a DMOJ problem folder, plus `problem.yml`.

Only `problem.yml` and the archive that it names are ever read back. DMOJ runs the other files
unconfined, so they are always written anew from this package's own code.
"""

import dataclasses
import hashlib
import inspect
import io
import math
import os
import struct
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count, takewhile
from pathlib import Path
from typing import Any, BinaryIO

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from judge_executors import checkers, plain_yaml
from judge_executors.harnesses import HARNESSES
from judge_executors.preambles import imports_by_name
from judge_executors.problem import Case, Limits, Problem, Provenance, Workload
from judge_executors.runtime import python_preamble
from judge_executors.tasks.validation import validate_task
from judge_executors.workloads import as_function_problem

FORMAT_VERSION = 1
MAX_DESCRIPTION_BYTES = 8 << 20
MAX_DATA_BYTES = 1024 << 20
MAX_CASES = 100_000
MAX_WORKLOADS = 20
MAX_LIMITS = Limits(cpu_seconds=600, memory_kb=64 * 1024 * 1024)
NAME_AND_EXTRA_SIZES = struct.Struct("<26xHH")  # the header before each member of a zip file

# A judge without this package fails on this import: an IE, where the stock grader would give a WA.
OWN_GRADER = "from judge_executors.daemon import Grader\n"
STDIO_GRADER = """\
from importlib.util import find_spec

if find_spec("judge_executors"):
    from judge_executors.daemon import Grader
else:
    from dmoj.graders import StandardGrader as Grader
"""
# Goes on from STDIO_GRADER's `else`. The judge runs a launcher, so a solution's lines keep their numbers.
STOCK_PREAMBLE = """\\
    import re
    from dmoj.error import CompileError

    IMPORTS, HELPERS = {imports!r}, {helpers!r}
    LAUNCHER = '''if True:
        import sys
        helpers, names = {{}}, {{"__name__": "__main__", "exit": sys.exit}}
        exec(%r, helpers)
        source = %r
        exec(helpers["needed_imports"](source, %r), names)
        sys.setrecursionlimit(50000)
        try:
            exec(helpers["compiled_program"](source, "solution.py"), names)
        except SystemExit:
            pass
    '''

    class Grader(Grader):
        def _generate_binary(self):
            if self.language != "PY3":
                return super()._generate_binary()
            try:
                super()._generate_binary()
            except CompileError as error:
                if not re.search("'return' outside|for nonlocal", str(error)):
                    raise
            source = self.source.decode("utf-8-sig", "replace")
            imports = {{name: IMPORTS[name] for name in IMPORTS.keys() & re.findall(r"\\w+", source)}}
            self.source = (LAUNCHER % (HELPERS, source, imports)).encode()
            return super()._generate_binary()
"""
# Likewise.
STOCK_FORGIVING = """
    class Grader(Grader):
        def grade(self, case):
            result = super().grade(case)
            if case.config.has_time_limit is False and result.result_flag & (result.TLE | result.MLE):
                result.result_flag, result.points = result.AC, case.points
            return result
"""
ANY_LISTED_ANSWER = """

_check_one = check


def check(output, expected, others=(), **options):
    return any(_check_one(output, each, **options) for each in (expected, *map(str.encode, others)))
"""

_PROBLEM = TypeAdapter(Problem)
_PROVENANCE = TypeAdapter(Provenance)
_BEARS_ON_NO_VERDICT = {
    *("statement", "title", "url", "difficulty", "tags", "date"),
    *("points", "starter_code", "references", "held_out", "is_curated"),
    *("example_count", "stated_examples", "human_acceptance", "known_wrong"),
}


def content_hash(problem: Problem) -> str:
    return hashlib.sha256(_PROBLEM.dump_json(problem, exclude_defaults=True)).hexdigest()


def tests_hash(problem: Problem) -> str:
    """Changes only when a verdict or a time could."""
    left_out: dict[str, Any] = dict.fromkeys(_BEARS_ON_NO_VERDICT, True)
    left_out["cases"] = {"__all__": {"provenance"}}
    left_out["workloads"] = {"__all__": {"cases": left_out["cases"]}}
    judged = _PROBLEM.dump_json(problem, exclude_defaults=True, exclude=left_out)
    return hashlib.sha256(judged).hexdigest()


def needs_package(problem: Problem) -> bool:
    """Whether DMOJ's own grader cannot judge it."""
    return problem.kind != "stdio" or problem.checker.name == "own"


def folder_needs_package(folder: Path) -> bool:
    """The same, for one on disk. It opens no file, as that makes a judge announce all its problems again."""
    try:
        return (folder / "grader.py").stat().st_size == len(OWN_GRADER)
    except OSError:
        return False


def write_bundle(problem: Problem, folder: Path) -> None:
    """A reader sees the old problem or the new one, never a mix of the two.

    Raises ValueError, and writes nothing, for a problem that `read_bundle` would refuse.
    """
    validate_problem(problem)
    archive = f"data-{content_hash(problem)[:16]}.zip"
    description = plain_yaml.dump(_description(problem, archive))
    _check_size("the description", len(description), MAX_DESCRIPTION_BYTES)
    files = {
        archive: _archive(problem),
        "checker.py": (inspect.getsource(checkers.module_of(problem.checker)) + ANY_LISTED_ANSWER).encode(),
        "grader.py": _grader(problem).encode(),
        "problem.yml": description,
        # Last, because a judge offers the problem as soon as this file exists.
        "init.yml": plain_yaml.dump(_dmoj_settings(problem, archive)),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        _replace(folder / name, content)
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
        texts = _texts(file)
        fields["cases"] = _cases(texts, "", layout.cases)
        fields["workloads"] = [
            Workload(each.size, _cases(texts, f"workload-{number}/", each.cases))
            for number, each in enumerate(layout.workloads, 1)
        ]
        fields["references"] = [
            {**reference, "source": _member(texts, f"reference-{number}")}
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


def _texts(file: BinaryIO) -> dict[str, str]:
    with zipfile.ZipFile(file) as archive:
        members = archive.infolist()
    _check_size(
        "its content", sum(max(each.file_size, each.compress_size) for each in members), MAX_DATA_BYTES
    )
    texts = {}
    for member in members:
        try:
            texts[member.filename] = _unpacked(file, member).decode()
        except UnicodeDecodeError:
            raise ValueError(f"{member.filename[:40]!r} is not UTF-8 text") from None
    return texts


def _unpacked(file: BinaryIO, member: zipfile.ZipInfo) -> bytes:
    """`ZipFile.open` would take longer than judging a small case does."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(f"{member.filename[:40]!r} must be stored or deflated")
    file.seek(member.header_offset)
    file.seek(sum(NAME_AND_EXTRA_SIZES.unpack(file.read(NAME_AND_EXTRA_SIZES.size))), os.SEEK_CUR)
    content = file.read(member.compress_size)
    if member.compress_type == zipfile.ZIP_DEFLATED:
        content = zlib.decompressobj(-zlib.MAX_WBITS).decompress(content, member.file_size + 1)
    if len(content) != member.file_size or zlib.crc32(content) != member.CRC:
        raise ValueError(f"{member.filename[:40]!r} is damaged or encrypted")
    return content


def _member(texts: dict[str, str], name: str) -> str:
    if name not in texts:
        raise ValueError(f"{name} is missing")
    return texts[name]


def _cases(texts: dict[str, str], folder: str, count: int) -> tuple[Case, ...]:
    return tuple(_case(texts, f"{folder}{number}") for number in range(1, count + 1))


def _case(texts: dict[str, str], name: str) -> Case:
    others = takewhile(texts.__contains__, (f"{name}.out.{n}" for n in count(1)))
    other_outputs = tuple(texts[other] for other in others)
    provenance = _PROVENANCE.validate_json(texts[f"{name}.from"]) if f"{name}.from" in texts else None
    return Case(_member(texts, f"{name}.in"), _member(texts, f"{name}.out"), other_outputs, provenance)


def validate_problem(problem: Problem) -> None:
    checkers.validate(problem.checker)
    if not 1 <= len(problem.cases) <= MAX_CASES:
        raise ValueError(f"a problem must have from 1 to {MAX_CASES:,} cases")
    if problem.kind == "function" and not problem.signature:
        raise ValueError("a function problem needs a signature")
    if problem.kind == "script" and not problem.script:
        raise ValueError("a script problem needs a script")
    if problem.kind == "task":
        validate_task(problem)
    if not 0 < problem.limits.cpu_seconds <= MAX_LIMITS.cpu_seconds:
        raise ValueError(f"the time limit must be above 0 and at most {MAX_LIMITS.cpu_seconds} seconds")
    if not 0 < problem.limits.memory_kb <= MAX_LIMITS.memory_kb:
        raise ValueError(f"the memory limit must be above 0 and at most {MAX_LIMITS.memory_kb} KB")
    if not 0 <= problem.points < math.inf:
        raise ValueError("the points must be a number, and not negative")
    if min(problem.example_count, problem.base_case_count) < 0:
        raise ValueError("example_count and base_case_count must not be negative")
    if problem.workloads:
        _validate_workloads(problem)


def _validate_workloads(problem: Problem) -> None:
    if problem.kind == "task":
        raise ValueError("a task cannot have workloads")
    as_function_problem(problem)  # which checks the name of a script's function
    sizes = [workload.size for workload in problem.workloads]
    if len(sizes) > MAX_WORKLOADS or sizes != sorted(set(sizes)) or not 0 < sizes[0] <= sizes[-1] < 10**18:
        raise ValueError(f"there may be {MAX_WORKLOADS} workloads, with rising sizes above 0 and below 10^18")
    if not all(workload.cases for workload in problem.workloads):
        raise ValueError("a workload needs a case")


def _grader(problem: Problem) -> str:
    if needs_package(problem):
        return OWN_GRADER
    source = STDIO_GRADER
    if preamble := HARNESSES[problem.harness].preamble:
        helpers = inspect.getsource(python_preamble)
        source += STOCK_PREAMBLE.format(imports=imports_by_name(preamble), helpers=helpers)
    return source if all(case.has_time_limit for case in problem.cases) else source + STOCK_FORGIVING


def _description(problem: Problem, archive: str) -> dict[str, Any]:
    fields = _PROBLEM.dump_python(dataclasses.replace(problem, cases=()), mode="json", exclude={"workloads"})
    if problem.workloads:
        fields["workloads"] = [{"size": each.size, "cases": len(each.cases)} for each in problem.workloads]
    for reference in fields["references"]:
        del reference["source"]
    return {"format": FORMAT_VERSION, "archive": archive, **fields, "cases": len(problem.cases)}


def _dmoj_settings(problem: Problem, archive: str) -> dict[str, Any]:
    # DMOJ evaluates the value of a key that ends in `+`. Only the checker's own option names get here.
    def checker(**more: Any) -> dict[str, Any]:
        return {"checker": {"name": "checker.py", "args": {**problem.checker.options, **more}}}

    grades = problem.task.grades if problem.task else {}
    cases = [
        {"in": f"{n}.in", "out": f"{n}.out"}
        | (checker(others=list(case.other_outputs)) if case.other_outputs else {})
        | ({"points": grades[case.input].weight} if case.input in grades else {})
        | ({} if case.has_time_limit else {"has_time_limit": False})
        for n, case in enumerate(problem.cases, 1)
    ]
    return {"archive": archive, "custom_judge": "grader.py", **checker(), "test_cases": cases}


def _archive(problem: Problem) -> bytes:
    members = {f"reference-{n}": reference.source for n, reference in enumerate(problem.references, 1)}
    members |= _case_members("", problem.cases)
    for number, workload in enumerate(problem.workloads, 1):
        members |= _case_members(f"workload-{number}/", workload.cases)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in members.items():
            # A bare ZipInfo has a fixed date, so equal problems give equal bytes.
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED, compresslevel=1)
        _check_size("the test data", sum(member.file_size for member in archive.infolist()), MAX_DATA_BYTES)
    return content.getvalue()


def _case_members(folder: str, cases: Sequence[Case]) -> dict[str, str]:
    members: dict[str, str] = {}
    for number, case in enumerate(cases, 1):
        name = f"{folder}{number}"
        members |= {f"{name}.in": case.input, f"{name}.out": case.output}
        members |= {f"{name}.out.{n}": output for n, output in enumerate(case.other_outputs, 1)}
        if case.provenance:
            members[f"{name}.from"] = _PROVENANCE.dump_json(case.provenance).decode()
    return members


def _replace(path: Path, content: bytes) -> None:
    unfinished = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        unfinished.write_bytes(content)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
