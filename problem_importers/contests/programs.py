"""A jury's programs, from their files."""

import ast
import posixpath
import re
from collections.abc import Iterable, Sequence

from judge_executors.languages import LANGUAGES
from judge_executors.problem import Convention, JuryProgram, KnownWrong, Reference
from judge_executors.python_source import parse
from judge_executors.validation import FILE_NAME
from problem_importers.contests.packages import Package

SUFFIXES = {
    "python": ".py .py3",
    "c": ".c",
    "cpp": ".cc .cpp .cxx .c++ .C",
    "java": ".java",
    "go": ".go",
    "haskell": ".hs",
    "javascript": ".js",
    "typescript": ".ts",
    "rust": ".rs",
    "csharp": ".cs",
    "ruby": ".rb",
    "php": ".php",
    "kotlin": ".kt",
    "scala": ".scala",
}
LANGUAGE_OF_SUFFIX = {suffix: name for name in LANGUAGES for suffix in SUFFIXES[name].split()}
HEADER_SUFFIXES = (".h", ".hh", ".hpp", ".hxx", ".inc")
PYTHON_2_SHEBANG = re.compile(r"#!.*(?:python2|pypy2?\b)")
PYTHON_2_NAMES = {"raw_input", "xrange"}
STARTS_PROGRAM = re.compile(r"\bmain\s*\(|__main__")

# The verdicts that a jury may expect of a wrong program. Only we tell the kinds of crash apart.
WRONG, TOO_SLOW, CRASHES = "WA", "TLE", "RTE IR MLE OLE"
ANY_FAILURE = f"{WRONG} {TOO_SLOW} {CRASHES}"


def language_of(package: Package, path: str) -> str | None:
    """None unless it is a program in a language that we judge."""
    language = LANGUAGE_OF_SUFFIX.get(posixpath.splitext(path)[1])
    return None if language == "python" and _is_python_2(package.source(path)) else language


def _is_python_2(source: str) -> bool:
    try:
        names = [node for node in ast.walk(parse(source, "it")) if isinstance(node, ast.Name)]
    except ValueError:
        return bool(re.search(r"(?m)^\s*print [^(]|\bexcept [\w.]+, |\b\d+L\b", source))
    undefined = {name.id for name in names} - {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return bool(PYTHON_2_SHEBANG.match(source) or undefined & PYTHON_2_NAMES)


def jury_program(
    package: Package, paths: Sequence[str], convention: Convention, role: str, beside: Iterable[str] = ()
) -> JuryProgram:
    """Of its sources among `paths`. Those, and the headers and modules `beside` it, keep their places."""
    sources = [path for path in paths if language_of(package, path)]
    if not sources:
        shown = paths[0] if paths else "it has no file"
        raise ValueError(f"its {role} ({shown}) is not in a language that CodeArena judges")
    main = min(sources, key=lambda path: _rank_as_main(path, package.source(path)))
    language, folder = language_of(package, main), posixpath.dirname(main)
    assert language
    others = [
        path
        for path in (*beside, *paths)
        if path != main and (path.endswith(HEADER_SUFFIXES) or language_of(package, path) == language)
    ]
    files = {_place(path, folder): package.source(path) for path in others}
    usable = {name: text for name, text in files.items() if all(map(FILE_NAME.fullmatch, name.split("/")))}
    return JuryProgram(language, package.source(main), convention, usable)


def _rank_as_main(path: str, source: str) -> tuple[bool, bool, int]:
    is_named = posixpath.basename(path).lower().startswith(("__main__.", "main."))
    return not is_named, not STARTS_PROGRAM.search(source), path.count("/")


def _place(path: str, folder: str) -> str:
    return path.removeprefix(f"{folder}/") if path.startswith(f"{folder}/") else posixpath.basename(path)


def solution(package: Package, path: str, name: str, fails: str) -> Reference | KnownWrong | None:
    """A reference, unless it `fails` with some verdicts."""
    if not (language := language_of(package, path)):
        return None
    source = package.source(path)
    return KnownWrong(name, source, fails, language) if fails else Reference(language, source, name)


def sorted_out(
    solutions: Iterable[Reference | KnownWrong | None],
) -> tuple[tuple[Reference, ...], tuple[KnownWrong, ...]]:
    found = list(solutions)
    right = tuple(each for each in found if isinstance(each, Reference))
    return right, tuple(each for each in found if isinstance(each, KnownWrong))
