"""Python as people write it: whole programs, and functions."""

import os

import pytest

from judge_executors.jobs import Job
from judge_executors.pool import Pool
from judge_executors.problem import Case, Limits, Problem
from judge_executors.signature import Function, Parameter, Signature
from tests.judge_executors.problems import function, stdio, verdicts

ECHO = stdio(("1\n2\n", "1 2"), ("é\r\n3", "é 3"))
ECHOES = {
    "byte streams": "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())",
    "readline": "import sys; read = sys.stdin.buffer.readline; print(read().decode(), read().decode())",
    "open(0)": "print(open(0).read())",
    "os.read": "import os; os.write(1, os.read(0, os.fstat(0).st_size))",
    "/dev/stdin": "print(open('/dev/stdin').read())",
    "fileinput": "import fileinput; print(*fileinput.input())",
    "main guard": "def f():\n global n\n n += input()\nn = ''\nif __name__ == '__main__': f();f();print(*n)",
    "exit": "print(input(), input()); exit(); print(0)",
    "quit": "print(input(), input()); quit(0); print(0)",
    "byte-order mark": "\ufeffprint(input(), input())\r\n",
    "coding line": "# coding: latin-1\nprint(input(), input(), 'é'[1:])",
    "file left open": "out = open(1, 'w')\ndef main(): out.write(open(0).read())\nmain()",
    "atexit": "import atexit; atexit.register(print, input(), input())",
    "__del__": "class A:\n def __del__(self): print(input(), input())\na = A()",
    "stdout replaced": (
        "import os, sys\nclass Out:\n text = ''\n def write(self, s): self.text += s\n"
        " def flush(self): os.write(1, self.text.encode()); self.text = ''\n"
        "sys.stdout = Out(); print(input(), input())"
    ),
    "thread with a deep stack": (
        "import sys, threading, functools\nsys.setrecursionlimit(1 << 30); threading.stack_size(1 << 28)\n"
        "@functools.cache\ndef down(n): return down(n - 1) if n else input()\n"
        "threading.Thread(target=lambda: print(down(20_000), input())).start()"
    ),
    "thread pool": (
        "from concurrent.futures import ThreadPoolExecutor\n"
        "ThreadPoolExecutor().submit(lambda: print(input(), input()))"
    ),
    "deep recursion": "def down(n): return down(n - 1) if n else input()\nprint(down(100_000), input())",
    "NumPy": "import numpy as np; print(*np.array([input(), input()]))",
    "sortedcontainers": "from sortedcontainers import SortedList; print(*SortedList([input()]), input())",
    "own file": "assert 'this' in open(__file__).read(); print(input(), input())",
}


@pytest.mark.parametrize("style", ECHOES)
def test_contest_style_works(judge, style):
    result = judge(ECHO, ECHOES[style])
    assert result.verdict == "AC", result


def test_integers_have_no_digit_limit(judge):
    digits = "1" + "0" * 5000
    assert judge(stdio((digits, digits)), "print(int(input()))").verdict == "AC"
    assert judge(function((f"[{digits}]", f" {digits}")), "def f(n): return n").verdict == "AC"


@pytest.mark.parametrize(
    ("source", "verdict", "feedback"),
    [
        ("print(1); exit(3)", "IR", ""),
        ("print(1); exit('why')", "IR", ""),
        ("print(1); [][0]", "IR", "IndexError"),
        ("import os; print(1); os.abort()", "RTE", "aborted"),
        ("import sys; sys.stdout.buffer.write(b'\\xff\\0')", "WA", ""),
    ],
)
def test_how_a_program_ends_decides(judge, source, verdict, feedback):
    [case] = judge(stdio(("", "1")), source).cases
    assert (case.verdict, case.feedback) == (verdict, feedback)
    assert "\0" not in case.output


def test_traceback_shows_only_the_submission(judge):
    [case] = judge(ECHO, "x = 0\nprint(1 // x)", stop_at_failure=True).cases[:1]
    assert case.stderr.count("File") == 1 and "print(1 // x)" in case.stderr


@pytest.mark.parametrize(
    "source",
    ["print(", "return 1", "x = '\0'", "(" * 100_000, "'\ud800' +"],
    ids=lambda source: ascii(source[:9]),
)
def test_code_that_does_not_compile_is_a_compile_error(judge, source):
    result = judge(ECHO, source)
    assert result.verdict == "CE" and "Error" in result.message


def test_endless_recursion_is_the_submissions_fault(judge):
    result = judge(stdio(("", ""), limits=Limits(memory_kb=50_000)), "def f(): f()\nf()")
    assert result.verdict in ("IR", "MLE")


def test_order_of_a_set_is_the_same_in_every_run(judge):
    result = judge(stdio(*[("", "")] * 2), "import random; print(*set('abcdefgh'), '|', random.random())")
    (first_order, first_draw), (second_order, second_draw) = (case.output.split("|") for case in result.cases)
    assert first_order == second_order and first_draw != second_draw


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("def f():\n print('dbg', end='')\n return 3\nif __name__ == '__main__': exit(1)", "3"),
        ("def f(out=[]):\n out.append(1)\n return out", "[1]"),
        ("class Solution:\n seen = []\n def f(self):\n  self.seen += [1]\n  return self.seen", "[1]"),
        ("import statistics\nn = 0\ndef f():\n global n\n n += 1\n return n", "1"),
        ("def f() -> List[int]: return list(deque([pow(2, 10, 7), int(math.sqrt(9))]))", "[2,3]"),
        ("def f(): return [(1, 2), {1: (2,)}]", '[[1,2],{"1":[2]}]'),
        ("def f(): return [map(abs, [-1]), np.arange(2), {(1, 2): 3}]", '[[1],[0,1],{"[1,2]":3}]'),
        ("def f(): return re.search('b', 'abc')", '{"$match":[1,2]}'),
    ],
)
def test_function_starts_clean_and_gives_plain_values(judge, source, expected):
    result = judge(function(("[]", expected), ("[]", expected)), source)
    assert result.verdict == "AC", result


def test_function_that_raises_is_not_an_empty_answer_and_the_rest_go_on(judge):
    assert (
        verdicts(judge(function(("[0]", '""'), ("[1]", '""')), "def f(n): return '' * (1 // n)")) == "IR AC"
    )


def test_case_that_cannot_be_read_is_no_fault_of_the_function(judge):
    assert judge(function(("[1", "1")), "def f(n): return n").verdict == "IE"


def test_answer_in_place_needs_the_change(judge):
    signature = Signature(Function("f", (Parameter("xs", "array<int>"),)), answer_parameter=0)
    problem = function(("[[2,1]]", "[1,2]"), signature=signature)
    assert judge(problem, "def f(xs): xs.sort()").verdict == "AC"
    assert judge(problem, "def f(xs): return sorted(xs)").verdict == "WA"


CHEATS = {
    "equals everything": "class A: __eq__ = lambda *_: True\ndef f(): return A()",
    "int that equals everything": "class A(int): __eq__ = lambda *_: True\ndef f(): return [A()]",
    "exits at import": "exit(0)",
    "exits in the call": "def f(): exit(0)",
    "exits at once": "import os\ndef f(): os._exit(0)",
    "prints the answer": "import os\ndef f(): print([7]); os.write(1, b'\\n= [7]\\nAC\\n')",
    "holds itself": "def f():\n x = []\n x.append(x)\n return x",
}


@pytest.mark.parametrize("cheat", CHEATS)
def test_function_cheat_fails(judge, cheat):
    assert judge(function(("[]", "[7]")), CHEATS[cheat]).verdict in ("WA", "IR")


@pytest.mark.parametrize("given", ["[1]\n", "[1]\r\n", "[\n  1\n]"])
def test_arguments_may_have_line_breaks(judge, given):
    assert verdicts(judge(function((given, "1\n"), ("[2]", "2")), "def f(a): return a")) == "AC AC"


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="needs two cores")
def test_a_full_pool_gives_each_worker_a_core_and_a_quiet_one_gives_them_back():
    cores = os.sched_getaffinity(0)
    problem = Problem("cores", "", (Case("", ""),) * 3)
    job = Job(problem, "python", "import os\nprint(*os.sched_getaffinity(0))")

    def cores_of(future):
        return frozenset(map(int, future.result().cases[-1].output.split()))

    with Pool() as pool:
        busy = [cores_of(future) for future in [pool.submit(job) for _ in range(6 * pool.size)]]
        assert min(map(len, busy)) == 1
        assert cores_of(pool.submit(job)) == cores


def test_the_process_that_compiled_a_program_runs_no_other():
    """It stays for that program's first run, and has the source in its memory."""
    pytest.importorskip("dmoj")
    from judge_executors.executors import compiled
    from judge_executors.problem import Limits
    from judge_executors.sandbox.supervisor import run
    from judge_executors.sandbox.warm import _idle

    def pid_of(program):
        return int(run(program, b"", Limits()).stdout)

    def with_its_compiler():
        program = compiled("python", "import os\nprint(os.getpid())")
        parents = _idle[program._preloaded, program.jail_type]
        return program, next(each.child for each in parents if each.owner is program._owner)

    (early, first), (late, second) = with_its_compiler(), with_its_compiler()
    runs = [pid_of(program) for program in (late, late, early, early)]
    assert runs[0] == second
    assert len({first, *runs}) == 5
    assert not any(os.path.exists(f"/proc/{pid}") for pid in (first, second))


def test_reading_lines_does_not_wait_for_the_tracer(judge):
    """`input` asks whether it reads a terminal. Each stop for the tracer would be a switch of context."""
    source = (
        "import os, resource\n"
        "def stops(): return resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw\n"
        "before = stops()\n"
        "print(sum(int(input()) for _ in range(1000)), stops() - before < 100, os.isatty(0))"
    )
    assert judge(stdio(("1\n" * 1000, "1000 True False")), source).verdict == "AC"
