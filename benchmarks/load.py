"""Many clients submit to `codearena serve` while others read the board and the arena judges.

python -m benchmarks.load [--older CHECKOUT]

It exits with 1 if any reply is an error. After the last round, it also does if a submission is lost or has
a wrong verdict, the board differs from a rebuild, or a full queue does not answer 429.
"""

import json
import random
import re
import sqlite3
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

import click

from benchmarks.commands import HERE, Home, cpu_seconds, older_option, rounds_option
from benchmarks.made_up_files import SOURCES, write_problems
from benchmarks.rows import print_heading, print_row, ratios

PROBLEMS = 100
READ_EVERY_SECONDS = 1
MAX_JUDGING_SECONDS = 900
ADD_ACCOUNTS = """
import sys, django
django.setup()
from codearena_dmoj.accounts import model_account
from codearena_dmoj.core.host import current_host
print(*(current_host().new_token(model_account(f"model-{number}")) for number in range(int(sys.argv[1]))))
"""


@dataclass(frozen=True)
class Load:
    clients: int
    submissions: int
    readers: int
    rate: float | None

    @property
    def each(self):
        return self.submissions // self.clients


@dataclass(frozen=True)
class Round:
    rate: float
    p95_ms: float
    read_p95_ms: float
    server_ms: float  # of CPU time, for each submit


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


def stored_verdicts(home):
    waiting = "SELECT 1 FROM codearena_submission WHERE verdict IS NULL OR time_state = 'queued'"
    deadline = time.monotonic() + MAX_JUDGING_SECONDS
    with closing(sqlite3.connect(home.folder / "arena.sqlite3")) as database:
        while database.execute(waiting).fetchall() and time.monotonic() < deadline:
            time.sleep(1)
        return dict(database.execute("SELECT id, verdict FROM codearena_submission"))


def full_queue_answers_429(caller, max_waiting):
    body = {"problem": "apps0", "language": "python", "source": "import time; time.sleep(60)"}
    statuses = [caller.call("submission", body)[0] for _ in range(max_waiting + 20)]
    return statuses[-1] == 429 and set(statuses) == {200, 429} and "Retry-After" in caller.response.headers


def p95(replies):
    return statistics.quantiles([ms for _, ms in replies], n=100, method="inclusive")[94]


def require(claim, holds):
    if not holds:
        raise click.ClickException(f"It is not true that {claim}.")


def check_afterwards(home, verdicts, caller, load):
    require("nothing is lost", stored_verdicts(home) == verdicts)
    home.run("ranking")  # its rescoring may queue more for timing
    stored_verdicts(home)
    board = home.run("ranking", "--json").output
    home.run("rescore")
    require("the board equals a rebuild", home.run("ranking", "--json").output == board)
    require("a full queue answers 429", full_queue_answers_429(caller, load.each))


def measure(checkout, load, is_checked=False):
    seconds_apart, has_ended = load.clients / load.rate if load.rate else 0, threading.Event()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(load.clients + load.readers) as threads:
        home = Home(Path(scratch), checkout)
        (home.folder / "settings.yml").write_text(f"max_waiting: {load.each}")
        home.run("import", "apps", write_problems(home.folder / "rows.jsonl", PROBLEMS))
        tokens = home.python("-c", ADD_ACCOUNTS, load.clients).output.decode().split()
        with home.running("serve", "--port", "0", ready="Ctrl-C") as (server, log):
            port = int(re.search(r"http://[\d.]+:(\d+)", log)[1])
            Caller(port).call("ranking")
            began, cpu_before = time.monotonic(), cpu_seconds(server.pid)
            readers = [threads.submit(read_board, Caller(port), has_ended) for _ in range(load.readers)]
            try:
                clients = [
                    threads.submit(submit, Caller(port, token), load.each, seconds_apart, seed)
                    for seed, token in enumerate(tokens)
                ]
                sent = [client.result() for client in clients]
                seconds, cpu = time.monotonic() - began, cpu_seconds(server.pid) - cpu_before
            finally:
                has_ended.set()
            submits = [reply for replies, _ in sent for reply in replies]
            reads = [reply for reader in readers for reply in reader.result()]
            require("every reply is 200", {status for status, _ in submits + reads} == {200})
            if is_checked:
                verdicts = {pk: verdict for _, own in sent for pk, verdict in own.items()}
                check_afterwards(home, verdicts, Caller(port, tokens[0]), load)
    return Round(len(submits) / seconds, p95(submits), p95(reads), 1000 * cpu / len(submits))


@click.command(help=__doc__)
@click.option("--clients", type=click.IntRange(1), default=50, show_default=True)
@click.option("--submissions", type=click.IntRange(2), default=5000, show_default=True)
@click.option("--readers", type=click.IntRange(2), default=3, show_default=True)
@click.option("--rate", type=float, help="Of all clients together. By default, none of them pauses.")
@click.option("--check/--no-check", default=True, help="Whether the last round waits for all its verdicts.")
@older_option
@rounds_option(3)
def main(older, rounds, check, **given):
    load, ours, theirs = Load(**given), [], []
    for number in range(1, rounds + 1):
        if older:
            theirs.append(measure(older, load))
        ours.append(measure(HERE, load, is_checked=check and number == rounds))
    print_heading()
    for field, what, unit, target in [
        ("rate", f"Submits from {load.clients} clients", "a second", "at least 2"),
        ("p95_ms", "The 95th percentile of a submit", "ms", "at most 1"),
        ("read_p95_ms", "That of reading the board meanwhile", "ms", ""),
        ("server_ms", "The server's CPU time for a submit", "ms", ""),
    ]:
        own, other = ([getattr(each, field) for each in side] for side in (ours, theirs))
        print_row(what, own, unit)
        if older:
            print_row("The same, against the older checkout", ratios(own, other), "times", target)


if __name__ == "__main__":
    main()
