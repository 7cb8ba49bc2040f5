"""A stdio case's streams are files in memory. What programs do with pipes must work with them too."""

import pytest

pytest.importorskip("dmoj")  # in this process, which only Python 3.11 can do

from judge_executors.graders import judge
from judge_executors.jobs import Job
from judge_executors.problem import Case, Problem
from judge_executors.results import Verdict

ECHO = Problem("echo", "", (Case("a\nb\nc\n", "a\nb\nc\n"),))
PROGRAMS = {
    "opens stdout for each line": "for line in sys.stdin:\n"
    " with open('/dev/stdout', 'w') as out: out.write(line)",
    "mixes two ways to write": "print(input(), flush=True)\n"
    "with open('/dev/stdout', 'w') as out: print(input(), file=out)\nprint(input())",
    "waits with select": "while select.select([0], [], [])[0] and (b := os.read(0, 1)): os.write(1, b)",
    "waits with poll": "p = select.poll(); p.register(0); p.poll(); print(sys.stdin.read())",
    "reads without blocking": "os.set_blocking(0, False); os.write(1, os.read(0, 99))",
    "reads past the end": "text = sys.stdin.read(); print(text + sys.stdin.read())",
    "closes its streams": "text = open(0).read(); os.write(1, text.encode()); os.close(1)",
    "asks for a terminal": "assert not os.isatty(0) and not os.isatty(1); print(sys.stdin.read())",
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_written_for_pipes(name):
    result = judge(Job(ECHO, "python", f"import os, select, sys\n{PROGRAMS[name]}"))
    assert result.verdict is Verdict.AC, result
