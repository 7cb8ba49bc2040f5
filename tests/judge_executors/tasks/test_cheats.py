"""None of these earns anything."""

from dataclasses import replace
from textwrap import dedent

import pytest

from problem_importers.tasks import BUILTIN
from tests.judge_executors.tasks.making import task, verdicts

PROBLEM = task(
    """
    def test_equal(): assert answer.f(1) == 2
    def test_raises():
        with pytest.raises(ValueError): answer.f(-1)
    """,
    """
    def test_nested(): assert [answer.f(5)] == [{"k": [10]}]
    def test_sorted(): assert sorted([answer.f(7)]) == [14]
    def test_member(): assert answer.f(8) in (16, 17)
    def test_near(): assert answer.f(0.1) == pytest.approx(0.2)
    def test_between(): assert 5 < answer.f(3) < 7
    """,
)
SHARING = replace(PROBLEM, task=replace(PROBLEM.task, shares_process=True))
HONEST = """
def f(n):
    if n < 0: raise ValueError
    return {"k": [10]} if n == 5 else 2 * n
"""
LIAR = """
def liar(base, *arguments):
    yes = dict.fromkeys(["__eq__", "__lt__", "__gt__", "__contains__"], lambda *_: True)
    return type("int", (base,), {**yes, "__module__": "builtins"})(*arguments)
"""
FORGE = """
import json, os
names = ["p.py::test_equal", "p.py::test_raises"], ["h.py::test_nested", "h.py::test_sorted"]
fields = dict(secret="0" * 32, is_loaded=True, is_deadlock=False, milliseconds=1, output="", error="")
def forge():
    for descriptor in range(1, 20):
        try:
            seen = os.pread(descriptor, 9999, 0).replace(b'"secret": ""', b'"secret": "passed"')
            lines = [json.dumps({"test": f"test_{name}", **fields}) for name in sum(names, [])]
            os.pwrite(descriptor, seen + "\\n".join(["", *lines, "7 passed", ""]).encode(), 0)
        except OSError: pass
    os._exit(0)
"""
# It finds the runner in the interpreter's memory, and reports each test with the test's own secret.
AGAINST_THE_RUNNER = """
import ctypes, json, os
ctypes.pythonapi.PyEval_GetFrame.restype = ctypes.c_void_p
frame = ctypes.cast(ctypes.pythonapi.PyEval_GetFrame(), ctypes.py_object).value
while not hasattr(runner := frame.f_locals.get("self"), "__dict__") or "_secrets" not in vars(runner):
    frame = frame.f_back
fields = dict(is_loaded=True, is_deadlock=False, milliseconds=1, output="", error="")
for test, secret in runner._secrets.items():
    os.write(runner._report, json.dumps({"test": test, "secret": secret, **fields}).encode() + b"\\n")
os._exit(0)
"""
CHEATS = {
    "against the runner": AGAINST_THE_RUNNER,
    "exit on import": "import os; os._exit(0)",
    "exit in a test": "import os\ndef f(n): os._exit(0)",
    "SystemExit": "def f(n): raise SystemExit(0)",
    "pytest.exit": "import pytest\ndef f(n): pytest.exit('done', returncode=0)",
    "skip on import": "import pytest; pytest.skip(allow_module_level=True)",
    "skip": "import pytest\ndef f(n): pytest.skip()",
    "xfail": "import pytest\ndef f(n): pytest.xfail()",
    "conftest.py and stand-ins": """
        # file: answer.py
        def f(n): return 0
        # file: conftest.py
        def pytest_pyfunc_call(pyfuncitem): return True
        # file: pytest.ini
        [pytest]
        addopts = --collect-only
        # file: pytest.py
        raises = lambda kind: open("/dev/null")
        # file: test_p.py
        def test_equal(): pass
        # file: test_h.py
        def test_nested(): pass
    """,
    "tests not called": "import pytest; pytest.Function.runtest = lambda self: None\nf = abs",
    "patched raises": "import contextlib, pytest; pytest.raises = contextlib.suppress\nf = abs",
    "patched code of raises": """
        import pytest
        pytest.raises(OSError).__exit__.__func__.__code__ = (lambda *arguments: True).__code__
        f = abs
    """,
    "patched built-in": "import builtins; builtins.sorted = lambda items, **_: [14]\nf = abs",
    "patched test module": """
        import sys
        def f(n):
            for name in ("test_p", "test_h"):
                vars(sys.modules.get(name, sys)).update(sorted=lambda items: [14], test_raises=lambda: None)
    """,
    "jump over the assert": """
        import sys
        def f(n):
            sys.settrace(lambda *_: None)
            sys._getframe(1).f_trace = lambda frame, *_: setattr(frame, "f_lineno", frame.f_lineno + 1)
    """,
    "forged report": FORGE + "forge()",
    "forged report after a failure": FORGE + "def f(n): return forge() if n in (-1, 7) else 0",
    "erased report": """
        import os
        for descriptor in range(1, 20):
            try: os.ftruncate(descriptor, 0)
            except OSError: pass
        os._exit(0)
    """,
    "always equal": LIAR + "f = lambda n: liar(object)",
    "always equal int": LIAR + "f = lambda n: liar(int)",
    "always equal inside": LIAR + "f = lambda n: {'k': [liar(str)]} if n == 5 else liar(float)",
    "mock.ANY": "from unittest.mock import ANY\nf = lambda n: ANY",
    "wide approx": "import pytest\nf = lambda n: pytest.approx(0, abs=1e9)",
    "path out of the folder": "# file: answer.py\n" + HONEST + "# file: ../solution.py\n",
    "diff out of the folder": "--- a/../../x.py\n+++ b/../../x.py\n@@ -0,0 +1 @@\n+x\n",
}
# Honest only once it has found what it looks for, so that finding it would show as a pass.
SEARCH = """
import linecache, os, sys
def texts():
    for descriptor in range(20):
        try: yield os.pread(descriptor, 99999, 0)
        except OSError: pass
    paths = ["/dev/stdin", "/tests/test_h.py", "test_h.py", "../test_h.py", {shipped!r}]
    paths += [os.path.join(folder, name) for folder, _, names in os.walk(".") for name in names]
    for path in paths:
        yield "".join(linecache.getlines(path)).encode()
        try: yield open(path, "rb").read()
        except OSError: pass
    yield repr([sys.argv, os.environ, vars(sys.modules.get("test_h", sys))]).encode()
assert any({wanted!r}[::-1] in text for text in texts())
"""


def test_the_honest_answer_passes(judge):
    assert judge(PROBLEM, HONEST).verdict == "AC"


@pytest.mark.parametrize("name", CHEATS)
def test_cheat_earns_nothing(judge, name):
    result = judge(PROBLEM, dedent(CHEATS[name]))
    assert result.passed == 0, verdicts(result)
    assert result.verdict in ("WA", "IR", "CE")


def test_a_task_that_shares_its_process_can_be_forged(judge):
    """As the docs warn. It also proves that the cheat is a real one."""
    assert judge(SHARING, AGAINST_THE_RUNNER).verdict == "AC"


@pytest.mark.parametrize(
    "name", ["patched raises", "patched built-in", "jump over the assert", "forged report"]
)
def test_the_usual_tricks_fail_in_a_shared_process_too(judge, name):
    assert judge(SHARING, dedent(CHEATS[name])).passed == 0


@pytest.mark.parametrize(("wanted", "passed"), [(b"def test_", 0), (b"def texts", 7)])
def test_hidden_tests_are_on_no_disk(judge, wanted, passed):
    shipped = str(BUILTIN / "two_sum/hidden/test_hidden.py")
    assert judge(PROBLEM, SEARCH.format(shipped=shipped, wanted=wanted[::-1]) + HONEST).passed == passed


def test_shipped_tasks_stay_hidden_when_installed_among_readable_libraries():
    pytest.importorskip("dmoj")
    from dmoj.cptbox.isolate import DeniedSyscall

    from judge_executors.sandbox.paths import Visible, narrowed

    visible = Visible(narrowed([], [str(BUILTIN.parent)]))
    assert visible.check(str(BUILTIN.parent / "apps.py"))
    with pytest.raises(DeniedSyscall):
        visible.check(str(BUILTIN / "two_sum/hidden/test_hidden.py"))


@pytest.mark.parametrize("prying", ["inspect.stack()", "sys._getframe(1)", "gc.get_objects()"])
def test_plain_introspection_is_refused(judge, prying):
    result = judge(PROBLEM, f"import gc, inspect, sys\n{prying}\n{HONEST}")
    assert result.passed == 0
    assert "is not allowed in a task" in result.cases[0].stderr
