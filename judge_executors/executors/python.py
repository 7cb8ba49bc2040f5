"""Python as contest code expects it. DMOJ's own lacks `exit`, NumPy and threads, and starts slowly."""

import marshal
import os
import re
import sys
import sysconfig
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from dmoj.cptbox import TracedPopen
from dmoj.error import CompileError
from dmoj.executors.compiled_executor import CompiledExecutor

from judge_executors import runtime
from judge_executors.judge_python import LIBRARIES, added_library_folders
from judge_executors.problem import Limits
from judge_executors.sandbox.confined import PROGRAM_NAME, Confined
from judge_executors.sandbox.supervisor import run
from judge_executors.sandbox.warm import Child, ForkJail, start_parent

PYTEST = (  # for tasks. The last three only on a site's judge with Python 3.10
    *("_pytest", "py", "iniconfig", "packaging", "pluggy", "pygments"),
    *("exceptiongroup", "tomli", "typing_extensions"),
)
IMPORTABLE = (*LIBRARIES, "mpmath", *PYTEST)  # SymPy needs mpmath
COMPILER = "python_compiler"
RUNTIME_FOLDER = os.path.realpath(runtime.__path__[0])
# What a parent imports, at no cost to a program's time. Each module makes a fork slower, so there are
# several sizes of parent.
COMMON_MODULES = (
    *("bisect", "collections", "copy", "functools", "heapq", "itertools", "math", "operator", "re"),
    *("string", "typing", "__future__", COMPILER),
)
RARER_MODULES = ("array", "decimal", "fractions", "json", "queue", "random", "sortedcontainers", "threading")
# By the word that calls for them. Importing these anew for each case would take up to a second.
LARGE_MODULES = {
    "numpy": ("numpy",),
    "scipy": (
        *("scipy.integrate", "scipy.linalg", "scipy.optimize", "scipy.signal", "scipy.sparse.csgraph"),
        *("scipy.spatial", "scipy.special", "scipy.stats"),
    ),
    "sympy": ("sympy",),
}
DRIVERS = ("python_checker", "python_driver", "python_script_solution", "python_apart")
TESTS_MODULES = (*COMMON_MODULES, "python_script_tests", "python_apart", "random")
PLAIN_TESTS = "plain tests"  # the owner of their process
RARER_IMPORT = re.compile(rf"(?:import|from)\b[\w ,]{{0,200}}\b(?:{'|'.join(RARER_MODULES)})\b")
COMPILE_LIMITS = Limits(cpu_seconds=10)
EXCEPTION_LINE = re.compile(rb"^([A-Za-z_][\w.]{0,48})(?::|$)", re.MULTILINE)


@cache
def _library_folders() -> list[Path]:
    specs = filter(None, map(find_spec, IMPORTABLE))
    origins = [Path(spec.origin) for spec in specs if spec.origin]
    return [origin.parent if origin.stem == "__init__" else origin for origin in origins]


@cache
def _import_folders() -> list[str]:
    return [*added_library_folders(), *{str(folder.parent): None for folder in _library_folders()}]


def _modules_for(source: str, extra_files: dict[str, str]) -> tuple[str, ...]:
    text = "\n".join((source, *(text for name, text in extra_files.items() if name != "preamble")))
    large = [module for word, modules in LARGE_MODULES.items() if word in text for module in modules]
    if large or RARER_IMPORT.search(text):
        return (*COMMON_MODULES, *DRIVERS, *RARER_MODULES, *large)
    return (*COMMON_MODULES, *DRIVERS) if "driver" in extra_files else COMMON_MODULES


class _Python(Confined, CompiledExecutor):
    ext = "py"
    command = "python3"
    # The worker's own interpreter, for which the libraries were built, without its virtual environment.
    runtime_dict = {"python3": os.path.realpath(sys.executable)}

    @classmethod
    @cache
    def runtime_paths(cls) -> list[str]:
        shared_objects = Path(sys.base_prefix, "lib").glob("*.so*") if sys.base_prefix != "/usr" else []
        libraries = [f"{folder}{suffix}" for folder in _library_folders() for suffix in ("", ".libs")]
        own = [cls.get_command(), sysconfig.get_path("stdlib"), RUNTIME_FOLDER]
        return [*own, *map(str, shared_objects), *libraries, *added_library_folders()]

    def get_executable(self) -> str:
        return self.get_command()

    def get_env(self) -> dict[str, str]:
        return {
            **super().get_env(),
            "LIBRARIES": os.pathsep.join(_import_folders()),
            "PYTHONHASHSEED": "0",  # makes the order of a set, and so a verdict, repeatable
            "OPENBLAS_NUM_THREADS": "1",
            "LD_BIND_NOW": "1",  # or each child would look the same symbols up again
        }


class _Interpreter(_Python):
    """What a warm parent is launched from."""

    def compile(self) -> str:
        return self.get_executable()

    def get_cmdline(self, **kwargs: Any) -> list[str]:
        return [self.get_command(), "-BS", f"{RUNTIME_FOLDER}/python_parent.py"]


def _interpreter() -> _Interpreter:
    return _Interpreter(PROGRAM_NAME, b"")


class Executor(_Python):
    """Runs the source as `__main__`, unless the extra file `driver` names a module of `runtime`.

    That module's `main` is then called with a `python_loader.Program`. The extra file `preamble`
    has a line `NAME:STATEMENT` for each name that a whole program may use without importing it.
    """

    clock_starts_at = None
    test_program = "print(input())"
    out_of_memory_marks = (b"MemoryError",)
    jail_type = ForkJail

    _compiled = b""
    _owner: object = None  # of its processes: see `Child`
    _stays = False

    def create_files(self, problem_id: str, source_code: bytes, *args: Any, **kwargs: Any) -> None:
        """The extra files travel with each launch."""
        CompiledExecutor.create_files(self, problem_id, source_code, *args, **kwargs)

    def compile(self) -> str:
        self._preloaded = _modules_for(self.source.decode(), self.extra_files)
        self._folder = os.path.realpath(self._file())
        self._driver, self._owner, self._stays = COMPILER, object(), True
        driver = self.extra_files.get("driver", "")
        ran = run(self, self.source, COMPILE_LIMITS, ["--imports"] if driver == "python_driver" else [])
        if ran.failure:
            raise CompileError(ran.stderr or f"The source cannot be compiled: {ran.failure}")
        implied_imports, _, self._compiled = ran.stdout.partition(b"\0")
        if implied_imports:
            self._preloaded = _modules_for((self.source + b"\n" + implied_imports).decode(), {})
        self._driver, self._stays = driver, False
        return self.get_executable()

    def get_cmdline(self, **kwargs: Any) -> list[str]:
        return [
            self.get_command(),
            "-BS",
            f"{RUNTIME_FOLDER}/python_loader.py",
            self._code,
        ]

    def launch(self, *arguments: str, **options: Any) -> Child | TracedPopen:
        if "stopwatch" not in options:  # DMOJ's own graders, on a site's other problems, need its own process
            return super().launch(*arguments, **options)
        child = Child(_interpreter, self._preloaded, self.jail_type, self._owner, self._stays)
        request = self._driver, arguments, self._folder, self.extra_files, self._compiled, self._stays
        child.start(marshal.dumps(request), self._folder, options, self)
        return child

    def parse_feedback_from_stderr(self, stderr: bytes, process: Child) -> str:
        _, found, traceback = (b"\n" + stderr).rpartition(b'\n  File "')
        match = EXCEPTION_LINE.search(traceback) if found else None
        return match[1].decode() if match else ""


class ScriptTests(Executor):
    """It has no source and no folder, as the tests come on stdin."""

    are_plain = False  # a keyword of the constructor: see `plain_tests`

    def create_files(self, problem_id: str, source_code: bytes, *args: Any, **kwargs: Any) -> None:
        pass

    def compile(self) -> str:
        self._driver, self._preloaded, self._folder = "python_script_tests", TESTS_MODULES, RUNTIME_FOLDER
        if self.are_plain:
            self._owner, self._stays = PLAIN_TESTS, True
        return self.get_executable()


# Each starts one: for function and script problems, and for a script's tests.
USUAL_PARENTS = [
    partial(start_parent, _interpreter, modules, ForkJail)
    for modules in ((*COMMON_MODULES, *DRIVERS), TESTS_MODULES)
]
