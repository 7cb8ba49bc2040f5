"""What kills a sandbox from outside is no fault of the code. What the code does to itself is."""

import os
import signal

import pytest

from judge_executors.jobs import Job
from judge_executors.pool import TRIES, Pool
from judge_executors.problem import Case, Limits, Problem
from tests.arena import eventually
from tests.processes import descendants, described, held, let_go, wait_for

SUM = Problem("sum", "Add.", (Case("1 2\n", "3\n"),), limits=Limits(60))
HELD_C = """
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>
volatile int is_free;
void let_go(int number) { is_free = 1; }
int main() { signal(SIGUSR1, let_go); prctl(PR_SET_NAME, "held"); while (!is_free) usleep(20000); puts("3"); }
"""


def result_of(job):
    eventually(lambda: let_go("held", os.getpid()) or job.done(), True, every=0.05)
    return job.result()


def parent_of(pid):
    return int(described(pid, "stat").rpartition(")")[2].split()[1])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "source", "generations_up"),
    [("python", held("held"), 0), ("python", held("held"), 1), ("python", held("held"), 2), ("c", HELD_C, 0)],
    ids=["program", "warm parent", "pool's worker", "native program"],
)
def test_a_kill_from_outside_is_tried_again(pool, language, source, generations_up):
    job = pool.submit(Job(SUM, language, source))
    victim = program = wait_for("held", os.getpid())
    for _ in range(generations_up):
        victim = parent_of(victim)
    os.kill(victim, signal.SIGKILL)
    eventually(lambda: described(program, "cmdline"), "")
    assert result_of(job).verdict == "AC"


@pytest.mark.slow
def test_a_sandbox_that_is_killed_every_time_is_a_fault_of_ours_and_spoils_no_other():
    with Pool(1) as pool:
        job, innocent = (
            pool.submit(Job(SUM, "python", held("held"))),
            pool.submit(Job(SUM, "python", "print(3)")),
        )
        killed = []
        for _ in range(TRIES):
            killed.append(wait_for("held", os.getpid(), other_than=killed))
            os.kill(killed[-1], signal.SIGKILL)
        assert (job.result().verdict, innocent.result().verdict) == ("IE", "AC")
        assert "killed from outside" in job.result().message


@pytest.mark.slow
@pytest.mark.parametrize("generations_up", [0, 1], ids=["its helper", "the compiler"])
def test_a_compiler_that_is_killed_gives_no_compile_error(pool, generations_up):
    def compiling():
        pids = descendants(os.getpid())
        return [
            pid for pid in pids if "cc1plus" in (line := described(pid, "cmdline")) and "solution" in line
        ]

    busy = (
        "constexpr int f(int n) { int s = 0; for (int i = 0; i < 20000; i++) s += i % (n + 1); return s; }\n"
    )
    busy += "".join(f"static_assert(f({number}) >= 0);\n" for number in range(60))
    job = pool.submit(Job(SUM, "cpp", f'{busy}#include <cstdio>\nint main() {{ puts("3"); }}'))
    eventually(lambda: bool(compiling()), True, every=0.02)
    os.kill(parent_of(compiling()[0]) if generations_up else compiling()[0], signal.SIGKILL)
    assert job.result().verdict == "AC"


@pytest.mark.parametrize(
    "source",
    [
        "import os; os.kill(os.getpid(), 9)",
        "import signal; signal.raise_signal(9)",
        pytest.param(
            "import resource; resource.setrlimit(resource.RLIMIT_CPU, (1, 1))\nwhile True: pass",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_code_cannot_turn_its_failure_into_our_fault(judge, source):
    assert judge(SUM, source).verdict == "RTE"


def test_code_cannot_feign_a_killed_compiler(judge):
    assert judge(SUM, "#error Killed signal terminated program cc1", "c").verdict == "CE"
