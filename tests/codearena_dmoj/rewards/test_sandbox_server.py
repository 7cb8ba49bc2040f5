"""SandboxFusion's own client, and verl's request, against a real server."""

import asyncio
import base64
import os
import re
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
import requests
from sandbox_fusion import RunCodeRequest, SummaryMapping, run_code, run_code_async, summary_run_code_result

from codearena_dmoj.rewards import sandbox_server
from judge_executors.executions import Execution
from judge_executors.pool import Pool
from tests.codearena_dmoj.conftest import COMMAND
from tests.toolchains import skip_without

TOKEN = "made-up-for-these-tests"
HELLO = {"code": "print('hello')", "language": "python"}
OUTCOMES = SummaryMapping(CompileFailed="CE", CompileTimeout="slow CE", RunFailed="RE", RunTimeout="TLE")
VERLS_MODULES = "string re datetime collections heapq bisect copy math random statistics itertools functools"
VERLS_MODULES += " operator io sys json builtins typing"


@contextmanager
def serving(pool, token=None):
    server = sandbox_server.SandboxServer(pool, "127.0.0.1", 0, token)
    threading.Thread(target=server.run, daemon=True).start()
    try:
        yield server.url
    finally:
        server.stop()


@pytest.fixture(scope="module")
def url(pool):
    with serving(pool) as url:
        yield url


@pytest.fixture
def ran(url):
    def ran(code, language="python", **fields):
        if language != "pytest":
            skip_without(language)
        return run_code(RunCodeRequest(code=code, language=language, **fields), url, max_attempts=1)

    return ran


def encoded(content):
    return base64.b64encode(content).decode()


def test_streams_and_files_go_in_and_come_out(ran):
    code = """import os, sys, solution
os.mkdir("out")
open("out/copy", "wb").write(open("data/in", "rb").read())
print(input(), solution.NAME); print("x" * 5000, file=sys.stderr)"""
    files = {"./data/in": encoded(b"\0\xff"), "solution.py": encoded(b"NAME = 7"), "skipped": None}
    reply = ran(code, stdin="é", files=files, fetch_files=["out/copy", "skipped", "out"])
    assert (reply.status, reply.compile_result, reply.files) == ("Success", None, {"out/copy": "AP8="})
    step = reply.run_result
    assert (step.return_code, step.stdout, len(step.stderr)) == (0, "é 7\n", 5001)


@pytest.mark.parametrize(
    ("code", "fields", "outcome", "return_code"),
    [
        ("exit(3)", {}, "RE", 3),
        ("def", {}, "RE", 1),
        ("import time; time.sleep(60)", {"run_timeout": 0.2}, "TLE", None),
        ("while True: pass", {"run_timeout": 0.2}, "TLE", None),
        ("open('../outside', 'w')", {}, "RE", 1),
        ("import os; os.fork()", {}, "RE", 1),
        (f"open({os.path.abspath('pyproject.toml')!r})", {}, "RE", 1),
        ("", {}, "Success", 0),
    ],
)
def test_outcomes_are_sandboxfusions(ran, code, fields, outcome, return_code):
    reply = ran(code, **fields)
    assert (summary_run_code_result(reply, OUTCOMES), reply.run_result.return_code) == (outcome, return_code)
    assert reply.status == ("Success" if return_code == 0 else "Failed")


def test_a_compiled_language_has_two_steps(ran):
    reply = ran('#include "a.h"\nint main() { return A; }', "cpp", files={"a.h": encoded(b"#define A 4")})
    assert (reply.compile_result.return_code, reply.run_result.return_code) == (0, 4)
    reply = ran("int main() { return missing; }", "cpp")
    assert summary_run_code_result(reply, OUTCOMES) == "CE" and "missing" in reply.compile_result.stderr


@pytest.mark.slow
def test_a_slow_compile_is_stopped(ran):
    code = '#include <regex>\nstd::regex r("a");'
    assert (
        summary_run_code_result(ran(code + "int main() {}", "cpp", compile_timeout=0.05), OUTCOMES)
        == "slow CE"
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("pytest", "def test_it(tmp_path): assert CLAIM"),
        ("java", "public class Main { public static void main(String[] a) { assert CLAIM; } }"),
        ("csharp", "class P { static void Main() { System.Diagnostics.Debug.Assert(CLAIM); } }"),
        ("nodejs", "require('assert')(CLAIM)"),
        ("typescript", "const one: number = 1; if (!(CLAIM)) throw one"),
        ("go", 'package main\nfunc main() { if !(CLAIM) { panic("") } }'),
        ("rust", "fn main() { assert!(CLAIM) }"),
        ("php", "<?php assert(CLAIM);"),
        ("ruby", "raise unless CLAIM"),
        ("scala", "object Main { def main(a: Array[String]): Unit = assert(CLAIM) }"),
    ],
)
def test_asserts_work_in_each_language(ran, language, code):
    limits = {"compile_timeout": 120, "run_timeout": 60}
    replies = [ran(code.replace("CLAIM", claim), language, **limits) for claim in ("1 < 2", "1 > 2")]
    assert [summary_run_code_result(reply, OUTCOMES) for reply in replies] == ["Success", "RE"]


def test_verls_request_works_and_its_memory_limit_holds(url):
    imports = "".join(f"from {name} import *\n" for name in VERLS_MODULES.split())
    fields = {"compile_timeout": 10, "run_timeout": 10, "language": "python", "files": {}, "fetch_files": []}
    fields |= {"code": imports + "print(len(b'x' * int(input())))", "memory_limit_MB": 64}
    small, large = (
        requests.post(f"{url}/run_code", json=fields | {"stdin": n}).json() for n in ("5", "99999999")
    )
    assert (small["status"], small["run_result"]["stdout"]) == ("Success", "5\n")
    assert large["status"] == "Failed" and "memory limit" in large["run_result"]["stderr"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"language": "bash"}, "unknown language"),
        ({"language": "python_gpu"}, "unknown language"),
        ({"code": None}, '"code"'),
        ({"run_timeout": 0}, "greater than 0"),
        ({"files": {"../a": ""}}, "inside the working folder"),
        ({"files": {"a\0": ""}}, "inside the working folder"),
        ({"files": {"a": "", "a/b": ""}}, "both a file and a folder"),
        ({"files": {"a": "not base64!"}}, "base64"),
        ({"fetch_files": ["/a"]}, "inside the working folder"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(url, fields, cause):
    reply = requests.post(f"{url}/run_code", json=HELLO | fields)
    assert reply.status_code == 422 and cause in reply.json()["detail"]


def test_a_web_page_cannot_run_code(url):
    assert (
        requests.post(f"{url}/run_code", data="{}", headers={"Content-Type": "text/plain"}).status_code == 415
    )
    assert requests.post(f"{url}/run_code", json=HELLO, headers={"Host": "site.test"}).status_code == 403


def test_a_token_fits_in_the_url(pool):
    with serving(pool, TOKEN) as url:
        for headers in {}, {"Authorization": "Bearer é"}, {"Authorization": "Basic !"}:
            assert requests.post(f"{url}/run_code", json=HELLO, headers=headers).status_code == 401
        assert requests.get(f"{url}/v1/ping", headers={"Authorization": f"Bearer {TOKEN}"}).json() == "pong"
        request, url = RunCodeRequest(**HELLO), url.replace("//", f"//trainer:{TOKEN}@")
        assert run_code(request, url, 1).run_result.stdout == "hello\n"
        with ThreadPoolExecutor() as thread:  # this one may have Playwright's event loop
            reply = thread.submit(asyncio.run, run_code_async(request, url, 1)).result()
        assert reply.run_result.stdout == "hello\n"


def test_a_queue_may_be_longer_than_the_callers_patience(monkeypatch):
    monkeypatch.setattr(sandbox_server, "HEARTBEAT_SECONDS", 0.1)
    with Pool(1) as pool, serving(pool) as url, ThreadPoolExecutor(12) as threads:
        pool.submit(Execution("python", "import time; time.sleep(3)"))
        replies = threads.map(lambda _: requests.post(f"{url}/run_code", json=HELLO, timeout=2.5), range(12))
        assert [reply.json()["run_result"]["stdout"] for reply in replies] == ["hello\n"] * 12


def test_a_fault_of_ours_is_a_sandbox_error(monkeypatch):
    monkeypatch.setattr("judge_executors.pool.judge_python", lambda: "/bin/false")
    with Pool(1) as pool, serving(pool) as url:
        reply = requests.post(f"{url}/run_code", json=HELLO).json()
    assert (reply["status"], reply["run_result"]) == ("SandboxError", None) and reply["message"]


def test_without_a_token_it_listens_on_loopback_only(run, monkeypatch):
    monkeypatch.delenv("CODEARENA_SANDBOX_TOKEN", raising=False)
    assert "Set CODEARENA_SANDBOX_TOKEN" in run("serve-sandbox", "--host", "0.0.0.0", status=2).stderr


def test_the_arenas_own_server_has_no_such_route(client):
    for path in "/run_code", "/api/run_code":
        assert client.post(path, HELLO, "application/json").status_code == 404


@pytest.mark.slow
def test_the_command_serves_without_a_database(tmp_path):
    environment = {**os.environ, "CODEARENA_HOME": str(tmp_path), "CODEARENA_SANDBOX_TOKEN": ""}
    command = [*COMMAND, "serve-sandbox", "--port", "0"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://[\d.:]+", server.stderr.readline())[0]
            assert run_code(RunCodeRequest(**HELLO), url, 1).run_result.stdout == "hello\n"
        finally:
            server.terminate()
    assert server.returncode == 0 and not list(tmp_path.glob("*.sqlite3"))
