"""Plain tests of script problems use one process in turn, and no other code gets that process."""

import os
from pathlib import Path

import pytest

from judge_executors.jobs import Job
from judge_executors.plain_tests import are_plain
from judge_executors.pool import Pool
from tests.judge_executors.problems import script, verdicts

DOUBLE = script("assert candidate(2) == 4", "assert f(21) == 42")
RIGHT = "def f(x): return 2 * x"


@pytest.mark.parametrize(
    "text",
    [
        "from typing import List\nMETADATA = {'author': 'jt'}\ncandidate = f",
        "assert abs(candidate([1.0, -2], 3) - 2.0 / 3) < 1e-6, 'a message'",
        "for x in range(2, 8):\n    assert set(f(x)[1:]) == {1} if x else not f(x)",
        "def twice(x):\n    return [y for y in f(x)] * 2\nassert all(z for z in twice(1))",
    ],
)
def test_calls_and_comparisons_are_plain(text):
    assert are_plain((text,))


@pytest.mark.parametrize(
    "text",
    [
        *("f.x", "import math", "math", "random", "exec('')", "ｅｘｅｃ('')", "getattr", "type", "print(1)"),  # noqa: RUF001
        *("__builtins__", "__import__('os')", "exit()", "f'{f.x}'", "class A: pass"),
        *("from typing import sys", "from typing import *", "from os import List", "from . import List"),
        *("def g(x=open): pass", "@vars\ndef g(): pass", "(lambda: (yield))()", "with f: pass"),
        *("try: pass\nfinally: pass", "match f:\n case int(x=y): pass"),
        *("(", "-" * 5000 + "1", "1\n" * 20_000),
    ],
    ids=lambda text: text[:30],
)
def test_what_could_reach_further_is_not_plain(text):
    assert not are_plain(("assert f(1) == 1", text))


def children_of(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for each in lists for child in each.read_text().split()]


class OneWorker:
    def __init__(self, pool):
        self.pool = pool

    def judge(self, problem, source):
        return self.pool.submit(Job(problem, "python", source)).result()

    def process_of_tests(self):
        (worker,) = self.pool._workers.values()
        commands = {pid: Path(f"/proc/{pid}/cmdline").read_text() for pid in children_of(worker.process.pid)}
        return next(children_of(pid)[0] for pid, text in commands.items() if "python_script_tests" in text)


@pytest.fixture(scope="module")
def worker():
    with Pool(1) as pool:
        yield OneWorker(pool)


def test_other_tests_never_get_the_process_of_plain_ones(worker):
    worker.judge(DOUBLE, RIGHT)
    kept = worker.process_of_tests()
    assert verdicts(worker.judge(script("assert f(1) == 3"), RIGHT)) == "WA"
    assert worker.process_of_tests() == kept

    prying = script(f"import os; assert os.getpid() != {kept}", "import builtins; builtins.abs = bool")
    assert verdicts(worker.judge(prying, RIGHT)) == "AC AC"
    assert not os.path.exists(f"/proc/{kept}")
    assert verdicts(worker.judge(script("assert abs(f(-2)) == 4"), RIGHT)) == "AC"


def test_names_do_not_outlast_their_tests(worker):
    assert verdicts(worker.judge(script("secret = 1", "abs = 2"), RIGHT)) == "AC AC"
    assert verdicts(worker.judge(script("assert secret", "assert abs(-1) == 1"), RIGHT)) == "IR AC"


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("import os\ndef f(x): os._exit(0)", "IR"),
        ("import os\ndef f(x): os.fork()", "IR"),
        ("def f(x): return 'x' * 30_000_000", "WA"),
        ("def f(x): return (", "CE"),
    ],
)
def test_a_solution_that_breaks_the_talk_does_not_harm_the_next(worker, source, verdict):
    judged = [worker.judge(DOUBLE, each).verdict for each in (RIGHT, source, RIGHT)]
    assert judged == ["AC", verdict, "AC"]


def test_a_process_that_has_grown_is_not_kept(worker):
    worker.judge(DOUBLE, RIGHT)
    kept = worker.process_of_tests()
    assert verdicts(worker.judge(script("assert len('x' * 60_000_000) == f(30_000_000)"), RIGHT)) == "AC"
    assert not os.path.exists(f"/proc/{kept}")
