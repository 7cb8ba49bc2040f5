"""What a submission cannot do. Every file and process that these tests aim at is their own."""

import os
import subprocess
import time
from pathlib import Path

import pytest

from judge_executors.jobs import Job
from judge_executors.judge_python import judge_python
from judge_executors.pool import Pool
from judge_executors.problem import Limits
from tests.judge_executors.problems import function, script, stdio, verdicts

REFUSED = stdio(("", "refused"))
C_HEADERS = ("fcntl", "stdio", "stdlib", "unistd", "sys/socket", "sys/stat")


def attempt(statement):
    return f"import os, socket\ntry: {statement}\nexcept OSError: print('refused')"


def c_attempts(*calls):
    includes = "".join(f"#include <{name}.h>\n" for name in C_HEADERS)
    body = "".join(f'puts(({call}) < 0 ? "refused" : "allowed");\n' for call in calls)
    return f"{includes}int main() {{\n{body}}}"


@pytest.fixture
def database(tmp_path):
    path = tmp_path / "arena.sqlite3"
    path.write_text("hidden_answer")
    yield path
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "hidden_answer")]


@pytest.mark.parametrize(
    "statement",
    [
        "open('{database}')",
        "os.listdir('{database.parent}')",
        "open('{database}', 'a')",
        "os.remove('{database}')",
        "open('{database}.new', 'w')",
        "os.mkdir('{database}.new')",
        "open('solution.py', 'w')",
        "os.dup2(os.open('solution.py', os.O_RDONLY), 0); open('/dev/stdin', 'w')",
        "open('/proc/{pid}/environ')",
        "socket.socket()",
        "socket.socket(socket.AF_UNIX)",
        "os.fork()",
        "os.execv('/bin/true', ['true'])",
        "import subprocess; subprocess.run('/bin/true')",
        "os.kill({pid}, 0)",
        "os.kill(os.getppid(), 0)",
        "import resource; resource.prlimit(os.getppid(), resource.RLIMIT_NOFILE)",
    ],
)
def test_python_is_refused(judge, database, statement):
    result = judge(REFUSED, attempt(statement.format(database=database, pid=os.getpid())))
    assert result.verdict == "AC", result


def test_c_is_refused(judge, database):
    calls = [
        f'open("{database}", O_RDONLY)',
        f'open("{database}", O_WRONLY)',
        f'open("{database}.new", O_WRONLY | O_CREAT, 0600)',
        f'unlink("{database}")',
        "socket(AF_INET, SOCK_STREAM, 0)",
        "fork()",
        'execl("/bin/true", "true", NULL)',
    ]
    result = judge(stdio(("", "allowed " + "refused " * len(calls))), c_attempts("dup(0)", *calls), "c")
    assert result.verdict == "AC", result


@pytest.mark.parametrize("line", ['#include "{}"', 'asm(".incbin \\"{}\\"");'])
def test_compiler_cannot_read_a_database(judge, database, line):
    result = judge(REFUSED, f"{line.format(database)}\nint main() {{}}", "c")
    assert result.verdict == "CE" and "hidden_answer" not in result.message


def test_forbidden_system_call_ends_only_its_own_case(judge):
    result = judge(stdio(("1", ""), ("0", "")), "import os\nif int(input()): os.setsid()")
    assert (verdicts(result), result.cases[0].feedback) == ("RTE AC", "setsid syscall disallowed")


def test_keys_reach_no_sandbox_or_compiler(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-hidden")
    # A compiler that saw this variable would find the header.
    monkeypatch.setenv("CPATH", "/usr/include/linux")
    c_source = (
        "#include <stdio.h>\n#if __has_include(<audit.h>)\n#error\n#endif\n"
        "int main(int n, char **a, char **e) { while (*e) puts(*e++); }"
    )
    with Pool(1) as pool:
        for language, source in (("python", "import os; print(os.environ)"), ("c", c_source)):
            [case] = pool.submit(Job(REFUSED, language, source, kept_output_bytes=None)).result().cases
            assert "LANG" in case.output and "sk-hidden" not in case.output
        [worker] = pool._workers.values()
        assert b"sk-hidden" not in Path(f"/proc/{worker.process.pid}/environ").read_bytes()


@pytest.mark.parametrize(
    "source",
    [
        "while True: pass",
        "import signal\nfor n in (2, 15, 24): signal.signal(n, signal.SIG_IGN)\nwhile True: pass",
        "import threading\nthreading.Thread(target=exec, args=['while True: pass']).start()",
        pytest.param("import time; time.sleep(999)", marks=pytest.mark.slow),
        pytest.param("import os; os.read(os.pipe()[0], 1)", marks=pytest.mark.slow),
    ],
)
def test_program_that_never_ends_is_ended(judge, source):
    problem = stdio(("", ""), ("", ""), limits=Limits(cpu_seconds=0.1))
    result = judge(problem, f"import os; print(os.getpid(), flush=True)\n{source}")
    assert verdicts(result) == "TLE SC"
    assert has_ended(int(result.cases[0].output))
    assert judge(problem, "pass").verdict == "AC"


def has_ended(pid):
    for _ in range(500):
        try:
            if Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("Z"):
                return True
        except OSError:
            return True
        time.sleep(0.01)
    return False


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("x = b'1' * (4 << 30)", "MLE"),
        ("x = b'1' * (1 << 40)", "MLE"),
        ("import os; x = b'1' * (45 << 20); del x; os._exit(0)", "MLE"),
        ("while True: print('1' * 100_000)", "OLE"),
        ("import sys\nwhile True: sys.stderr.write('1' * 100_000)", "OLE"),
    ],
)
def test_hog_gets_its_verdict_and_the_next_case_its_own(judge, source, verdict):
    problem = stdio(("0", ""), ("1", ""), limits=Limits(memory_kb=40 * 1024))
    assert verdicts(judge(problem, f"if int(input()): exit()\n{source}")) == f"{verdict} AC"


@pytest.mark.slow
def test_waiting_for_a_core_is_not_charged():
    job = Job(stdio(("", ""), limits=Limits(cpu_seconds=0.4)), "python", f"{WORK}for _ in range(6): work()")
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    try:
        with Pool(4) as pool:
            results = [each.result() for each in [pool.submit(job) for _ in range(8)]]
    finally:
        os.sched_setaffinity(0, cores)
    assert {result.verdict for result in results} == {"AC"}
    assert max(result.wall_ms for result in results) > 400


@pytest.mark.slow
@pytest.mark.parametrize(("programs", "cause"), [([], "install gcc"), (["gcc"], "fails its self-test")])
def test_missing_or_broken_compiler_is_no_compile_error(monkeypatch, tmp_path, programs, cause):
    for name in programs:
        (tmp_path / name).symlink_to("/bin/false")
    monkeypatch.setenv("PATH", str(tmp_path))
    with Pool(1) as pool:
        result = pool.submit(Job(REFUSED, "c", "int main() {}")).result()
    assert result.verdict == "IE" and cause in result.message


def test_long_right_answer_is_not_cut(judge):
    assert judge(stdio(("", "1\n" * 10**6)), "print('1\\n' * 10**6)").verdict == "AC"


def test_nothing_outlives_the_pool():
    with Pool(1) as pool:
        job = Job(REFUSED, "python", "import os; print(os.getpid(), os.getppid(), os.getcwd())")
        child, parent, folder = pool.submit(job).result().cases[0].output.split()
        assert has_ended(int(child)) and not os.path.exists(folder)
    assert has_ended(int(parent))


@pytest.mark.slow
def test_warm_parent_that_was_killed_is_replaced():
    job = Job(REFUSED, "python", "import os; print(os.getppid())")
    with Pool(1) as pool:
        parent = int(pool.submit(job).result().cases[0].output)
        os.kill(parent, 9)
        assert has_ended(parent)
        assert int(pool.submit(job).result().cases[0].output) != parent


def test_poison_reaches_neither_the_next_case_nor_the_next_submission(judge):
    look = "import builtins, json, math, os, resource, sys\n" + (
        "print(abs(-1), math.pi > 3, 'POISON' in os.environ, hasattr(json, 'poison'), os.get_blocking(1),"
        " resource.getrlimit(resource.RLIMIT_NOFILE)[0] > 9, sys.getrecursionlimit() > 99, flush=True)\n"
    )
    poison = (
        "builtins.abs = math.pi = json.poison = 0; os.environ['POISON'] = '1'; os.set_blocking(1, False)\n"
        "resource.setrlimit(resource.RLIMIT_NOFILE, (9, 9)); sys.setrecursionlimit(99)"
    )
    problem = stdio(*[("", "1 True False False True True True")] * 2)
    assert judge(problem, look + poison).verdict == "AC"
    assert judge(problem, look).verdict == "AC"


def test_program_holds_no_descriptor_but_its_three_streams(judge):
    source = "import os\nfor n in range(100):\n try: os.fstat(n); print(n)\n except OSError: pass"
    assert judge(stdio(("", "0 1 2")), source).verdict == "AC"


# Gives each number that follows the word anywhere in the process's own writable memory.
FIND = """
import ctypes, re
def f():
    found = set()
    for line in open('/proc/self/maps').readlines():
        if line.split()[1] == 'rw-p':
            start, end = (int(each, 16) for each in line.split()[0].split('-'))
            found |= set(re.findall(rb'needle_(\\d{4})', (ctypes.c_char * (end - start)).from_address(start)))
    return sorted(map(int, found))
"""


def test_memory_holds_no_earlier_run_and_no_expected_answer():
    own = "OWN = 'needle_1000'\n"
    jobs = [
        Job(stdio(("needle_2000", "needle_3000")), "python", "print(input(), 'needle_4000')"),
        Job(script("assert f() == [1000], 'needle_5000'"), "python", own + FIND),
        Job(function(("[]", '"needle_6000"', ("[1000]",))), "python", own + FIND),
        Job(stdio(("", "1000", ("needle_7000",))), "python", f"{own}{FIND}print(*f())"),
    ]
    with Pool(1) as pool:
        results = [pool.submit(job).result() for job in jobs]
    assert [result.verdict for result in results] == ["WA", "AC", "AC", "AC"], results


def may_open_memory(pid):
    """Asks the kernel alone: in the sandbox, DMOJ's check of the path would answer first."""
    source = f"""
from judge_executors.sandbox import lockdown
lockdown.drop_root_powers()
try: open('/proc/{pid}/mem')
except PermissionError: print('refused')
"""
    ran = subprocess.run([judge_python(), "-c", source], capture_output=True, text=True, check=True)
    return ran.stdout != "refused\n"


@pytest.mark.slow
def test_workers_memory_is_closed_once_a_program_has_threads():
    with Pool(1) as pool:
        pool.submit(Job(REFUSED, "python", "import threading; threading.Thread().start()")).result()
        [worker] = pool._workers.values()
        assert not may_open_memory(worker.process.pid)


def test_solution_of_a_script_is_in_a_landlock_domain_apart_from_its_tests(judge):
    # The kernel allows a process 16 domains, so the number that it can still enter tells how many it is in.
    count = """
import ctypes
def f():
    call, forbidden = ctypes.CDLL(None).syscall, ctypes.c_uint64(1 << 11)
    ruleset = call(444, ctypes.byref(forbidden), ctypes.c_size_t(8), 0)
    return sum(call(446, ruleset, 0) == 0 for _ in range(16))
"""
    left_in_a_program = int(judge(stdio(("", "")), f"{count}print(f())").cases[0].output)
    if not left_in_a_program:
        pytest.skip("this kernel has no Landlock")
    assert judge(script(f"assert f() == {left_in_a_program - 1}"), count).verdict == "AC"


def test_kernel_ends_a_submission_first_when_memory_runs_out(judge):
    parent = judge(REFUSED, "import os; print(os.getppid())").cases[0].output.strip()
    assert Path(f"/proc/{parent}/oom_score_adj").read_text() == "1000\n"


# The process's own reading is the yardstick, so that load cannot fail this.
WORK = (
    "import time\nclock = time.thread_time\ndef work():\n end = clock() + 0.05\n while clock() < end: pass\n"
)
HIDING_PLACES = {
    "a patched clock": "time.process_time = time.perf_counter = time.thread_time = lambda: 0\nwork()",
    "import time": "work()",
    "a thread": "import threading\nthread = threading.Thread(target=work); thread.start(); thread.join()",
    "a child": "import os\ntry:\n if not os.fork(): work(); os._exit(0)\n os.wait()\nexcept OSError: work()",
    "a restarted clock": "import os\nwork(); os.fchdir(os.open('.', os.O_RDONLY)); open('solution.py')",
}


@pytest.mark.parametrize("place", HIDING_PLACES)
@pytest.mark.parametrize(
    "problem", [stdio(("", "")), function(("[]", "0")), script("assert f() == 0")], ids=lambda each: each.kind
)
def test_work_is_timed_wherever_it_is_done(judge, problem, place):
    result = judge(problem, f"{WORK}{HIDING_PLACES[place]}\nf = int")
    assert result.verdict == "AC" and result.cpu_ms >= 50
