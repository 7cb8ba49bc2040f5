"""Many clients submit to `codearena serve` while others read the board and the arena judges.

    python benchmarks/load.py [--clients 50] [--submissions 5000] [--readers 3] [--rate PER_SECOND]

It exits with 1 if any reply is an error, a submission is lost or has a wrong verdict, the board differs
from a rebuild, a full queue does not answer 429, or the 95th percentile of a submit is over the target.
"""

import argparse
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

COMMAND = [sys.executable, "-m", "codearena_dmoj.cli.main"]
PROBLEMS = 100
TARGET_MS = 200
READ_EVERY_SECONDS = 1
MAX_JUDGING_SECONDS = 900
SOURCES = {"AC": "print(sum(map(int, input().split())))", "WA": "print(0)"}


class Caller:
    """One kept connection. `requests` would take more of the machine than the server does."""

    def __init__(self, port, token=""):
        self._connection = HTTPConnection("127.0.0.1", port, timeout=120)
        self._headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

    def call(self, route, body=None):
        began = time.perf_counter()
        content = body and json.dumps(body).encode()
        self._connection.request("POST" if body else "GET", f"/api/{route}", content, self._headers)
        self.response = self._connection.getresponse()
        reply = json.loads(self.response.read())
        return self.response.status, 1000 * (time.perf_counter() - began), reply


def codearena(*arguments):
    return subprocess.run([*COMMAND, *map(str, arguments)], check=True, capture_output=True, text=True).stdout


def set_up(home, clients, max_waiting):
    """Gives the clients' tokens."""
    os.environ.update(
        CODEARENA_HOME=str(home), DJANGO_SETTINGS_MODULE="codearena_dmoj.hosts.standalone.settings"
    )
    (home / "settings.yml").write_text(f"max_waiting: {max_waiting}")
    tests = json.dumps({"inputs": ["1 2\n", "5 7\n"], "outputs": ["3\n", "12\n"]})
    rows = [{"problem_id": number, "question": "Add.", "input_output": tests} for number in range(PROBLEMS)]
    (home / "rows.json").write_text(json.dumps(rows))
    codearena("import", "apps", home / "rows.json")

    import django

    django.setup()
    from codearena_dmoj.accounts import model_account
    from codearena_dmoj.core.host import current_host

    return [current_host().new_token(model_account(f"model-{number}")) for number in range(clients)]


@contextmanager
def serving(home):
    log = home / "serve.log"
    with (
        log.open("w") as stderr,
        subprocess.Popen([*COMMAND, "serve", "--port", "0"], stderr=stderr) as server,
    ):
        try:
            while not (found := re.search(r"Serving on http://[\d.]+:(\d+)", log.read_text())):
                if server.poll() is not None:
                    sys.exit(log.read_text())
                time.sleep(0.1)
            yield server, int(found[1])
        finally:
            server.terminate()


def submit(caller, count, seconds_apart, seed):
    """Gives each reply's status and time, and the verdict that each accepted id must get."""
    chance, replies, verdicts = random.Random(seed), [], {}
    began = time.monotonic()
    for number in range(count):
        time.sleep(max(0, began + (number + chance.random()) * seconds_apart - time.monotonic()))
        verdict = chance.choice(list(SOURCES))
        body = {"problem": f"apps{number % PROBLEMS}", "language": "python", "source": SOURCES[verdict]}
        status, ms, reply = caller.call("submission", body)
        replies.append((status, ms))
        if status == 200:
            verdicts[reply["id"]] = verdict
    return replies, verdicts


def read_board(caller, has_ended):
    replies = [caller.call("ranking")[:2]]
    while not has_ended.wait(READ_EVERY_SECONDS):
        replies.append(caller.call("ranking")[:2])
    return replies


def stored_verdicts():
    from codearena_dmoj.models import Submission
    from codearena_dmoj.submissions.queue import NEEDS_A_JUDGE

    deadline = time.monotonic() + MAX_JUDGING_SECONDS
    while Submission.objects.filter(NEEDS_A_JUDGE).exists() and time.monotonic() < deadline:
        time.sleep(1)
    return dict(Submission.objects.values_list("id", "verdict"))


def full_queue_answers_429(caller, max_waiting):
    body = {"problem": "apps0", "language": "python", "source": "import time; time.sleep(60)"}
    statuses = [caller.call("submission", body)[0] for _ in range(max_waiting + 20)]
    return statuses[-1] == 429 and set(statuses) == {200, 429} and "Retry-After" in caller.response.headers


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def summary(replies):
    cuts = statistics.quantiles([ms for _, ms in replies], n=100, method="inclusive")
    statuses = dict(Counter(status for status, _ in replies))
    return cuts[94], f"{statuses}, p50 {cuts[49]:.0f} ms, p95 {cuts[94]:.0f} ms, p99 {cuts[98]:.0f} ms"


def measure(options, home):
    each = options.submissions // options.clients
    tokens = set_up(home, options.clients, max_waiting=each)
    seconds_apart = options.clients / options.rate if options.rate else 0
    has_ended = threading.Event()
    with serving(home) as (server, port), ThreadPoolExecutor(options.clients + options.readers) as threads:
        Caller(port).call("ranking")
        began, cpu_before = time.monotonic(), cpu_seconds(server.pid)
        readers = [threads.submit(read_board, Caller(port), has_ended) for _ in range(options.readers)]
        try:
            callers = [Caller(port, token) for token in tokens]
            sent = list(
                threads.map(lambda at: submit(callers[at], each, seconds_apart, at), range(len(tokens)))
            )
            seconds, cpu = time.monotonic() - began, cpu_seconds(server.pid) - cpu_before
            stored = stored_verdicts()
        finally:
            has_ended.set()
        judged_seconds = time.monotonic() - began
        submits = [reply for replies, _ in sent for reply in replies]
        reads = [reply for reader in readers for reply in reader.result()]
        board = codearena("ranking", "--json")
        codearena("rescore")
        p95, submit_summary = summary(submits)
        checks = {
            "every reply is 200": {status for status, _ in submits + reads} == {200},
            "nothing is lost": stored == {key: value for _, ids in sent for key, value in ids.items()},
            "the board equals a rebuild": codearena("ranking", "--json") == board,
            "a full queue answers 429": full_queue_answers_429(Caller(port, tokens[0]), each),
            f"p95 of a submit is under {TARGET_MS} ms": p95 < TARGET_MS,
        }
    print(f"submits: {submit_summary}; {len(submits) / seconds:.0f} a second")
    print(f"reads:   {summary(reads)[1]}")
    print(
        f"server:  {1000 * cpu / len(submits):.1f} ms of CPU a submit; all judged in {judged_seconds:.0f} s"
    )
    for claim, holds in checks.items():
        print("yes" if holds else "NO ", claim)
    return all(checks.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--clients", type=int, default=50)
    parser.add_argument("--submissions", type=int, default=5000)
    parser.add_argument("--readers", type=int, default=3)
    parser.add_argument("--rate", type=float, help="of all clients together; by default none of them pauses")
    options = parser.parse_args()
    for name in ("CODEARENA_DATABASE_URL", "CODEARENA_BROKER_URL"):  # never an operator's own arena
        os.environ.pop(name, None)
    with tempfile.TemporaryDirectory() as home:
        sys.exit(not measure(options, Path(home)))


if __name__ == "__main__":
    main()
