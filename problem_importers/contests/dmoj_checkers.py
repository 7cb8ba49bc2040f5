"""A DMOJ problem's checker or interactor, as one of ours."""

import re
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field

from judge_executors.problem import Checker, Convention, JuryProgram
from problem_importers.contests.packages import Package
from problem_importers.contests.programs import jury_program

CONVENTIONS: dict[str, Convention] = {"default": "dmoj", "testlib": "testlib", "coci": "coci"}
ERROR_MODES = {"default": ("absolute", "relative"), "absolute": ("absolute",), "relative": ("relative",)}
FLOATS = {"floats": None, "floatsabs": "absolute", "floatsrel": "relative"}
LINES = "[line.{}() for line in text.splitlines() if line]"
# The rare ones, by what must be equal in the two texts.
RARE = {
    "unordered": "sorted(text.split())",
    "easy": "sorted(''.join(text.lower().split()))",
    "rstripped": "[line.rstrip() for line in text.split('\\n')]",
    "linecount": LINES.format("strip"),
}
COMPARES = """\
def check(input, output, expected):
    essence = lambda text: {}
    return essence(output) == essence(expected)
"""
NOT_GIVEN = re.compile(r"\b(submission_source|submission_language|execution_time|case_position)\b")
# It calls the problem's `check` as the judge would, and answers in the convention `coci`.
CALLER = """\
import sys
from pathlib import Path

from dmoj.result import CheckerResult
from their_checker import check

given, output, answer = (Path(name).read_bytes() for name in sys.argv[1:4])
result = check(output, answer, judge_input=given, point_value=100, **{arguments!r})
if not isinstance(result, CheckerResult):
    result = CheckerResult(result, 100)
print(result.feedback or "", file=sys.stderr)
if result.passed and result.points < 100:
    print(f"partial {{result.points}}/100", file=sys.stderr)
    sys.exit(7)
sys.exit(0 if result.passed else 2)
"""
STAND_INS = {
    "dmoj/__init__.py": "",
    "dmoj/result.py": """\
class CheckerResult:
    def __init__(self, passed, points, feedback=None, extended_feedback=None):
        self.passed, self.points, self.feedback = passed, points, feedback
""",
    "dmoj/utils/__init__.py": "",
    "dmoj/utils/unicode.py": """\
def utf8bytes(text):
    return text.encode() if isinstance(text, str) else text


def utf8text(content, errors="strict"):
    return content.decode(errors=errors) if isinstance(content, bytes) else content
""",
}
UNBUFFERED = """\
#include <stdio.h>
__attribute__((constructor)) static void unbuffered(void) { setvbuf(stdout, NULL, _IONBF, 0); }
"""


class Named(BaseModel):
    name: str = "standard"
    args: dict[str, Any] = {}


class Bridged(BaseModel):
    files: str | list[str]
    type: str = "default"
    args_format_string: str = ""


class Floats(BaseModel):
    precision: int = Field(6, ge=-2, le=300)
    error_mode: str = "default"


def checker_of(package: Package, stated: Any) -> Checker:
    checker = Named.model_validate({"name": stated} if isinstance(stated, str) else stated or {})
    name, arguments = checker.name, checker.args
    if name == "sorted" and arguments.get("split_on") == "whitespace":
        name = "unordered"
    match name:
        case "standard":
            return Checker("contest", {"keeps_lines": True})
        case "identical":
            return Checker("exact")
        case "sorted":
            return Checker("tokens", {"any_order": 1})
        case "bridged":
            return Checker("own", program=_bridged(package, arguments, "checker"))
        case _ if name in FLOATS:
            floats = Floats.model_validate(arguments)
            kinds = ERROR_MODES.get(FLOATS[name] or floats.error_mode, ERROR_MODES["default"])
            return Checker("contest", {"keeps_lines": True, **dict.fromkeys(kinds, 10.0**-floats.precision)})
        case _ if name in RARE:
            is_filtered = name == "rstripped" and arguments.get("filter_new_line")
            return Checker(
                "own", source=COMPARES.format(LINES.format("rstrip") if is_filtered else RARE[name])
            )
        case _ if name.endswith(".py"):
            return Checker("own", program=_python_checker(package.source(name), arguments))
    raise ValueError(f"its checker {name[:40]!r} is not one that CodeArena knows")


def interactor_of(package: Package, stated: dict[str, Any]) -> JuryProgram:
    interactor = _bridged(package, stated, "interactor")
    if interactor.language in ("c", "cpp") and stated.get("unbuffered", True):  # so it need not flush
        return replace(interactor, files=interactor.files | {f"unbuffered.{interactor.language}": UNBUFFERED})
    return interactor


def _bridged(package: Package, stated: dict[str, Any], role: str) -> JuryProgram:
    bridged = Bridged.model_validate(stated)
    if bridged.type not in CONVENTIONS or bridged.args_format_string:
        raise ValueError(f"its {role} is called in a way that CodeArena does not know")
    paths = [bridged.files] if isinstance(bridged.files, str) else bridged.files
    headers = [name for name in package.files if name.endswith(".h") and "/" not in name]
    program = jury_program(package, paths, CONVENTIONS[bridged.type], role, headers)
    if "testlib.h" not in program.files and re.search(r'#\s*include\s*[<"]testlib\.h', program.source):
        raise ValueError(f"its {role} needs testlib.h. Put that file in the problem's folder")
    return program


def _python_checker(source: str, arguments: dict[str, Any]) -> JuryProgram:
    if wanted := NOT_GIVEN.search(source):
        raise ValueError(f"its checker asks for the {wanted[1]}, which CodeArena does not give it")
    if lacking := re.search(r"(?m)^\s*(?:from|import) (dmoj(?!\.result\b|\.utils\.unicode\b)[\w.]*)", source):
        raise ValueError(f"its checker imports {lacking[1][:40]}, which is not in the sandbox")
    files = STAND_INS | {"their_checker.py": source}
    return JuryProgram("python", CALLER.format(arguments=arguments), "coci", files)
