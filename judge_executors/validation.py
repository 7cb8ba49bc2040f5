"""What a problem must be like to be stored."""

import base64
import math
import re

from judge_executors import checkers
from judge_executors.groups import validate_groups
from judge_executors.languages import LANGUAGES
from judge_executors.problem import JuryProgram, Limits, Problem
from judge_executors.tasks.validation import validate_task
from judge_executors.workloads import as_function_problem

MAX_CASES = 100_000
MAX_WORKLOADS = 20
MAX_LIMITS = Limits(cpu_seconds=600, memory_kb=64 * 1024 * 1024)
MAX_JURY_FILES = 200
MAX_FIGURE_BYTES = 16 << 20  # all together
FILE_NAME = re.compile(r"\w[\w.+-]{0,99}", re.ASCII)
FIGURE_NAME = re.compile(r"\w[\w.+-]{0,99}\.(png|jpe?g|gif|svg|webp)", re.ASCII | re.IGNORECASE)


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
    _validate_contest_parts(problem)
    _validate_figures(problem.figures)


def _validate_workloads(problem: Problem) -> None:
    if problem.kind == "task":
        raise ValueError("a task cannot have workloads")
    as_function_problem(problem)  # which checks the name of a script's function
    sizes = [workload.size for workload in problem.workloads]
    if len(sizes) > MAX_WORKLOADS or sizes != sorted(set(sizes)) or not 0 < sizes[0] <= sizes[-1] < 10**18:
        raise ValueError(f"there may be {MAX_WORKLOADS} workloads, with rising sizes above 0 and below 10^18")
    if not all(workload.cases for workload in problem.workloads):
        raise ValueError("a workload needs a case")


def _validate_contest_parts(problem: Problem) -> None:
    names = [name for name in (problem.input_file, problem.output_file) if name]
    if problem.kind != "stdio" and (problem.jury_programs or problem.groups or names):
        raise ValueError("only a stdio problem can have a jury's programs, groups or named files")
    if not all(map(FILE_NAME.fullmatch, names)) or len(set(names)) < len(names):
        raise ValueError("the input and output files need plain names, and not the same one")
    if problem.interactor and names:
        raise ValueError("an interactive problem cannot have named files")
    for program in problem.jury_programs:
        _validate_jury_program(program)
    validate_groups(problem)
    if any(
        "\0" in word for each in problem.groups for word in each.checker_arguments + each.validator_arguments
    ):
        raise ValueError("an argument cannot hold a NUL")


def _validate_jury_program(program: JuryProgram) -> None:
    if program.language not in LANGUAGES:
        raise ValueError(f"a jury's program must be in one of: {', '.join(LANGUAGES)}")
    if len(program.files) > MAX_JURY_FILES:
        raise ValueError(f"a jury's program may have {MAX_JURY_FILES} files")
    for path in program.files:
        if not all(map(FILE_NAME.fullmatch, path.split("/"))) or path.count("/") > 8:
            raise ValueError(f"a jury's program cannot have a file named {path[:40]!r}")
    if any("\0" in word for word in program.arguments):
        raise ValueError("an argument cannot hold a NUL")


def _validate_figures(figures: dict[str, str]) -> None:
    if sum(map(len, figures.values())) * 3 // 4 > MAX_FIGURE_BYTES:
        raise ValueError(f"its figures are over the limit of {MAX_FIGURE_BYTES >> 20} MB")
    for name, content in figures.items():
        if not FIGURE_NAME.fullmatch(name):
            raise ValueError(f"a figure cannot be named {name[:40]!r}")
        base64.b64decode(content, validate=True)
