"""How a solution runs under the rules of a data set's harness."""

from dataclasses import replace

import pytest

from judge_executors.harnesses import HARNESSES
from judge_executors.jobs import Job
from judge_executors.problem import Limits
from tests.judge_executors.problems import function, stdio, verdicts

SPENDS = """\
import time
def f(seconds):
    began = time.process_time()
    while time.process_time() - began < seconds: pass
    return 1
"""


@pytest.mark.parametrize(
    ("harness", "source", "verdict"),
    [
        ("", "print(gcd(6, 4))", "IR"),
        ("apps", "print(gcd(int(stdin.readline()), 4))", "AC"),
        ("apps", "print(np.array([1, 1]).sum())", "AC"),
        ("apps", "print(reduce(max, [1, 2]))", "IR"),
        ("livecodebench", "print(reduce(max, [1, median([2])]))", "AC"),
        ("livecodebench", "print(np.array([1, 1]).sum())", "IR"),
        ("livecodebench", "print(pow(2, 3, 6))", "AC"),
        ("livecodebench", "print(bisect.bisect([1, 2], random.randint(3, 4)))", "AC"),
        ("livecodebench", "def f(a: List[int]): return [isqrt(x) for x in a]\nprint(*f([4]))", "AC"),
        ("livecodebench", "class A:\n    n = floor(e)\nprint(A.n)", "AC"),
        ("livecodebench", "def gcd(a, b): return 2\nprint(gcd(1, 1))", "AC"),
        ("livecodebench", "from __future__ import annotations\nprint(ceil(1.5))", "AC"),
        ("livecodebench", "sys.setrecursionlimit(9999)\nimport sys\nprint(2)", "AC"),
        ("livecodebench", "print(2)\nsys.exit(1)", "AC"),
        ("apps", "from math import *\nprint(isqrt(4))\nreturn\nprint(3)", "AC"),
        ("apps", "n = 1\ndef more():\n    nonlocal n\n    n += 1\nmore()\nprint(gcd(n, 4))", "AC"),
        ("", "print(2)\nreturn", "CE"),
        ("apps", "return\nbreak", "CE"),
    ],
)
def test_a_whole_program_gets_just_what_its_harness_gives_it(judge, harness, source, verdict):
    assert judge(stdio(("6", "2"), harness=harness), source).verdict == verdict


@pytest.mark.parametrize("ending", ["", "\nreturn"])
def test_a_traceback_has_the_solutions_own_line_numbers(judge, ending):
    result = judge(stdio(("", "2"), harness="apps"), "n = floor(0.5)\nprint(1 / n)" + ending)
    assert 'solution.py", line 2' in result.cases[0].stderr


def test_a_name_that_the_program_binds_itself_loads_no_module(judge):
    source = "import sys\nnp = 1\ndef f(fractions): return fractions + np\n"
    source += "print(f(1) + len({'num' + 'py', 'fractions'} & {*sys.modules}))"
    assert judge(stdio(("", "2"), harness="apps"), source).verdict == "AC"


def judge_here(job):
    """In this process, where a test can change a rule."""
    pytest.importorskip("dmoj")
    from judge_executors.graders import judge

    return judge(job)


def calls(*seconds, harness="livecodebench"):
    return function(*((f"[{each}]", "1") for each in seconds), harness=harness, limits=Limits(0.25))


def test_the_time_limit_is_for_each_call(judge):
    assert verdicts(judge(calls(0.1, 0.1, 0.1, 9, 0), SPENDS)) == "AC AC AC TLE SC"
    assert judge(calls(0.1, 0.1, 0.1, harness=""), SPENDS).verdict == "TLE"


def test_a_long_launch_is_ended_between_calls_and_another_goes_on(monkeypatch):
    pytest.importorskip("dmoj")
    monkeypatch.setattr("judge_executors.sandbox.supervisor.MAX_LAPS_SECONDS", 0)
    result = judge_here(Job(calls(0.03, 0.03, 0.03), "python", SPENDS))
    assert verdicts(result) == "AC AC AC" and result.cpu_ms >= 90


def test_evalplus_also_limits_all_calls_together(monkeypatch):
    monkeypatch.setitem(HARNESSES, "evalplus", replace(HARNESSES["evalplus"], all_calls_seconds=0.05))
    assert judge_here(Job(calls(0.03, 0.03, harness="evalplus"), "python", SPENDS)).verdict == "TLE"
