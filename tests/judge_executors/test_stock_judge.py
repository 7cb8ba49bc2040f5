"""Bundles in the process that a stock daemon forks for a submission, with this package and without."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from judge_executors.bundle import write_bundle
from judge_executors.problem import Case, Checker, Provenance
from tests.judge_executors.problems import function, script, stdio
from tests.judge_executors.tasks.making import task

pytestmark = pytest.mark.slow

PRINT_3 = '#include <stdio.h>\nint main() { puts("3"); }'
DIVISORS = stdio(
    ("6", "2"), ("8", "2"), checker=Checker("own", source="def check(n, d, _): return int(n) % int(d) == 0")
)

pytest.importorskip("dmoj")  # beside this package, as on a site's judge


@pytest.fixture
def verdicts(tmp_path):
    def verdicts(problem, key, source, *flags):
        write_bundle(problem, tmp_path / "problem")
        command = [
            sys.executable,
            "-m",
            "tests.judge_executors.stock_judge",
            tmp_path / "problem",
            key,
            *flags,
        ]
        root = Path(__file__).parents[2]
        ran = subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, cwd=root, timeout=120)
        return " ".join(ran.stdout.split())

    return verdicts


@pytest.mark.parametrize(
    ("problem", "source", "expected"),
    [
        (DIVISORS, "print(3); exit()", "AC WA"),
        (function(("[1]", "2"), ("[2]", "5")), "def f(n): return 2 * n", "AC WA"),
        (script("assert f(1) == 2", "assert f(2) == 5"), "def f(n): return 2 * n", "AC WA"),
        (task("def test_a(): answer.f()", "def test_b(): assert answer.f() == 2"), "f = int", "AC WA"),
        (DIVISORS, "print(", "CE"),
    ],
)
def test_judge_with_the_package_grades_every_kind(verdicts, problem, source, expected):
    assert verdicts(problem, "PY3", source) == expected


@pytest.mark.parametrize(
    ("problem", "source"),
    [
        (function(('["shown"]', "1"), ('["secret"]', "1"), example_count=1), "def f(x): return int(x)"),
        (stdio(("shown", "1"), ("secret", "1"), example_count=1), "int(input())"),
    ],
)
def test_a_sites_notes_have_the_traceback_of_an_example_and_of_no_other_case(verdicts, problem, source):
    notes = verdicts(problem, "PY3", source, "--notes")
    assert "! Traceback" in notes and "'shown'" in notes and "secret" not in notes


def test_untouched_judge_applies_options_and_listed_answers(verdicts):
    cases = [("", "3.0000001"), ("", "2", ("4", "3.0000001")), ("", "2", ("4",))]
    problem = stdio(*cases, checker=Checker("tokens", {"tolerance": 1e-6}))
    assert verdicts(problem, "C", PRINT_3, "--untouched") == "AC AC WA"


def test_untouched_judge_never_runs_a_problems_own_checker(verdicts):
    assert verdicts(DIVISORS, "C", PRINT_3, "--untouched") == "IE"


def test_dmojs_own_grader_can_use_our_python(verdicts):
    assert verdicts(stdio(("3", "3"), ("4", "3")), "PY3", "print(input()); exit()", "--untouched") == "AC WA"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("print(gcd(int(input()), 6) / 1); sys.exit(1)", "AC WA"),
        ("from __future__ import annotations\nnp = 3\nprint(np)\nreturn", "AC WA"),
        ("try: 1 / 0\nexcept Exception: print(sys.exc_info()[2].tb_lineno + 2, end='%s' % '')", "AC WA"),
        ("print(reduce)", "IR IR"),
        ("print(", "CE"),
    ],
)
def test_untouched_judge_follows_a_harness(verdicts, source, expected):
    problem = stdio(("3", "3"), ("4", "4"), harness="apps", checker=Checker("tokens", {"margin": 0}))
    assert verdicts(problem, "PY3", source, "--untouched", "--stock-python") == expected


def test_untouched_judge_fails_no_code_for_time_past_the_statements_limits(verdicts):
    past_limits = Provenance("offline", "1", "mutation", 0, has_time_limit=False)
    problem = stdio(("1", "3"))
    problem = replace(problem, cases=(*problem.cases, *(Case(n, "3", provenance=past_limits) for n in "23")))
    source = "n = int(input())\nwhile n == 2: pass\nprint(2 + n)"
    assert verdicts(problem, "PY3", source, "--stock-python", "--untouched") == "AC AC WA"
