"""Runs a task's tests under pytest. The tests come on stdin, and are never on a disk.

The submission runs in a sandbox of its own, at the other end of a link, unless the task shares its process.

The report is a line of JSON for each test. A pass is shown by the test's own secret, which is written
at no other time, so nothing that can be read or changed in the report makes a pass.
"""

import io
import json
import linecache
import os
import sys
import tempfile
import traceback
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from time import perf_counter
from typing import Any, NoReturn

import pytest
import testkit  # type: ignore[import-not-found]
from python_task_apart import TestsLink  # type: ignore[import-not-found]
from python_task_code import CodeLink  # type: ignore[import-not-found]
from python_task_guards import Seal, refuse_prying  # type: ignore[import-not-found]
from python_task_modules import FOLDER, TestModules  # type: ignore[import-not-found]
from python_task_values import Operand  # type: ignore[import-not-found]

MAX_TEXT = 2000
SHOWN_FRAMES = 6
UNUSED_PLUGINS = (
    *("cacheprovider", "debugging", "doctest", "faulthandler", "junitxml", "legacypath"),
    *("pastebin", "setuponly", "setupplan", "stepwise", "subtests", "terminal", "terminalprogress"),
    *("threadexception", "unittest", "unraisableexception", "warnings"),
)
OPTIONS = [
    "-s",
    "--assert=plain",
    "--noconftest",
    "-c",
    os.devnull,
    *(f"-pno:{name}" for name in UNUSED_PLUGINS),
]

# Loaded once by the warm parent, and not for each run.
for _plugin in import_module("_pytest.config").default_plugins:
    import_module(f"_pytest.{_plugin}")


class Printed(io.RawIOBase):
    """Keeps the start of what a test prints."""

    kept = b""

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.kept += data[: MAX_TEXT - len(self.kept)]
        return len(data)

    def take(self) -> str:
        kept, self.kept = self.kept, b""
        return kept.decode(errors="replace")


class ModuleInMemory(pytest.Module):
    loaded: Any

    def _getobj(self) -> Any:
        return self.loaded


def _items(node: pytest.Item | pytest.Collector) -> Iterator[pytest.Item]:
    if isinstance(node, pytest.Item):
        yield node
    else:
        for child in node.collect():
            yield from _items(child)


def _admit_code(code_folder: str) -> None:
    sys.path.append(code_folder)  # last, so that it can stand in for no other module
    libraries = (os.path.dirname(path) for path in (os.__file__, __file__))
    refuse_prying((FOLDER, "<frozen", *libraries, *os.environ["LIBRARIES"].split(os.pathsep)))


class Session:
    """A pytest plugin that takes over collecting and reporting."""

    def __init__(self, request: dict[str, Any], code_folder: str, link: TestsLink | None) -> None:
        self._link = link
        self._secrets: dict[str, str] = request["secrets"]
        self._has_conftest = "conftest.py" in request["files"]
        self._modules = TestModules(request["files"], link.import_module if link else None)
        self._code_folder = code_folder
        self._items: dict[str, list[pytest.Item]] = {test_id: [] for test_id in self._secrets}
        self._import_errors: dict[str, BaseException] = {}
        self._errors: list[BaseException] = []
        self._comparisons: dict[int, str] = {}  # the last before each error, by its id
        self._report = os.dup(1)
        os.dup2(2, 1)
        self._printed = Printed()

    def pytest_collection(self, session: pytest.Session) -> bool:
        sys.stdout = sys.stderr = io.TextIOWrapper(self._printed, "utf-8", "replace", write_through=True)
        self._is_seal_broken = partial(self._link.ask, "is_seal_broken") if self._link else Seal().is_broken
        sys.meta_path.insert(0, self._modules)
        if not self._link:
            _admit_code(self._code_folder)
        for name in dict.fromkeys(test_id.partition("::")[0] for test_id in self._secrets):
            try:
                self._collect(session, name)
            except BaseException as error:
                self._import_errors[name] = error
        return True

    def _collect(self, session: pytest.Session, name: str) -> None:
        plugins = session.config.pluginmanager
        if self._has_conftest and not plugins.has_plugin("fixtures-of-the-task"):
            plugins.register(import_module("conftest"), "fixtures-of-the-task")
        module = ModuleInMemory.from_parent(session, path=Path(FOLDER, name), nodeid=name)
        module.loaded = self._modules.load(name)
        for item in _items(module):
            self._items.get(item.nodeid.partition("[")[0], []).append(item)

    def pytest_runtestloop(self, session: pytest.Session) -> NoReturn:
        order = [item for items in self._items.values() for item in items]
        following = dict(pairwise(order))
        for test_id, items in self._items.items():
            began = perf_counter()
            import_error = self._import_errors.get(test_id.partition("::")[0])
            self._errors = [import_error] if import_error else []
            self._comparisons.clear()
            has_ended = [self._run(test_id, item, following.get(item)) for item in items]
            if self._link:
                self._errors += self._link.failed_checks
                self._link.failed_checks.clear()
            if self._is_seal_broken():
                self._errors = [RuntimeError("the code changed pytest, the test kit or a built-in")]
            elif not self._errors and not (has_ended and all(has_ended)):
                self._errors = [RuntimeError("the test did not run to its end")]
            self._send(test_id, (perf_counter() - began) * 1000, is_loaded=not import_error)
        os._exit(0)  # nothing that happens from here on could change a result

    def _run(self, test_id: str, item: pytest.Item, following: pytest.Item | None) -> bool:
        item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        return self._modules.has_run_to_its_end(test_id)

    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> pytest.TestReport:
        if call.excinfo:  # a skip and an expected failure are exceptions too
            self._errors.append(call.excinfo.value)
            self._comparisons.setdefault(id(call.excinfo.value), Operand.explanation())
        outcome: Any = "failed" if call.excinfo else "passed"
        stage: Any = call.when
        return pytest.TestReport(item.nodeid, (item.nodeid, None, item.name), {}, outcome, None, stage)

    def _send(self, test_id: str, milliseconds: float, is_loaded: bool) -> None:
        error = self._errors[0] if self._errors else None
        report = {
            "test": test_id,
            "secret": "" if self._errors else self._secrets[test_id],
            "is_loaded": is_loaded,
            "is_deadlock": isinstance(error, testkit.Deadlock),
            "milliseconds": milliseconds,
            "output": self._printed.take(),
            "error": "" if error is None else self._explained(error),
        }
        os.write(
            self._report, b"\n" + json.dumps(report, ensure_ascii=False).encode(errors="replace") + b"\n"
        )

    def _explained(self, error: BaseException) -> str:
        places = []
        for frame, number in traceback.walk_tb(error.__traceback__):
            path = frame.f_code.co_filename
            if path.startswith(FOLDER):
                places.append((os.path.basename(path), number, self._modules.source_line(path, number)))
            elif path.startswith(self._code_folder):
                places.append(
                    (os.path.relpath(path, self._code_folder), number, linecache.getline(path, number))
                )
        lines = [f"{name}:{number}: {text.strip()[:200]}" for name, number, text in places]
        lines = [*lines, *(self._link.places.get(id(error), ()) if self._link else ())][-SHOWN_FRAMES:]
        cause = "".join(traceback.format_exception_only(error)).strip()
        lines.append(cause.replace(f"{self._code_folder}/", "")[:500])
        if isinstance(error, AssertionError) and (compared := self._comparisons.get(id(error))):
            lines.append(f"Last comparison: {compared}")
        return "\n".join(lines)[:MAX_TEXT]


def check_syntax(code_folder: Path) -> None:
    os.write(1, b"started")
    for path in sorted(code_folder.rglob("*.py")):
        try:
            if path.is_file():
                compile(path.read_bytes(), str(path.relative_to(code_folder)), "exec")
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            sys.exit("".join(traceback.format_exception_only(error)))


def main(program: Any) -> None:
    program.start()
    sys.path.remove(program.path)
    sys.setrecursionlimit(1000)  # as Python's own, where contest code gets more
    code_folder, scratch = f"{program.path}/code", f"{program.path}/scratch"
    if "--check" in program.arguments:
        check_syntax(Path(code_folder))
        return
    request = os.pread(0, os.fstat(0).st_size, 0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for name in [name for name in sys.modules if name.startswith(__name__)]:
        del sys.modules[name]
    tempfile.tempdir = scratch
    if not request:
        link = CodeLink(program.link, code_folder)
        _admit_code(code_folder)
        link.serve_tests()
        return
    task = json.loads(request)
    del request
    session = Session(task, code_folder, None if program.link is None else TestsLink(program.link))
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    places = [f"--rootdir={program.path}", f"--basetemp={scratch}/{task['name']}"]
    pytest.main([*OPTIONS, *places], plugins=[testkit, session])
