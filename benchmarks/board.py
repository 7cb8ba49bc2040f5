"""What the board and the views over all models cost in a large made-up arena.

python -m benchmarks.board [--scale 10] [--home FOLDER] [--only REGEX]

With CODEARENA_DATABASE_URL set, it fills that database, which must be empty or its own. `--home` keeps an
arena for the next run. Every view follows a new verdict, and finds an empty cache.
"""

import argparse
import gc
import itertools
import multiprocessing
import os
import random
import re
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from multiprocessing.synchronize import Event

import django

from benchmarks.made_up_arena import NEWCOMER, prepare
from benchmarks.rows import print_heading, print_row, ratios

VERDICTS_PER_SECOND = 50
BATCHES_PER_SECOND = 10  # as the dispatcher stores them
BOARD, MODEL = "/", "/model/?name=model7"
SIGNED_IN = "signed in: "
VIEWS = (
    BOARD,
    *(f"{BOARD}?{query}" for query in ("language=go", "dataset=set1", "tag=array", "difficulty=hard")),
    f"{BOARD}?language=go&tag=array&since=2023-01-01",
    f"{SIGNED_IN}{MODEL}",
    "/api/ranking",
    "/metrics",
    *(f"/admin/codearena/{table}/" for table in ("account", "problem", "run")),
    *(
        f"/admin/codearena/submission/?{query}"
        for query in ("", "p=6000", "verdict=WA", "language=go", "q=model7")
    ),
)
# These take turns with the board.
COMPARED_VIEWS = (
    *("/pass-at-k/", "/slices/?cross=family", "/api/report", "/leaks/", "/separation/"),
    *("/compare/?first=model7&second=model8", MODEL),
)


class Benchmark:
    def __init__(self, repeats: int) -> None:
        from django.test import Client

        from codearena_dmoj.accounts import change_account, model_account
        from codearena_dmoj.core.host import current_host
        from codearena_dmoj.models import StoredProblem

        self.repeats = repeats
        self.newcomer = model_account(NEWCOMER)
        token = current_host().new_token(self.newcomer)
        self.client = Client(headers={"host": "localhost", "authorization": f"Bearer {token}"})
        change_account(curator := model_account("curator"), role="curator")
        token = current_host().new_token(curator)
        self.scraper = Client(headers={"authorization": f"Bearer {token}"})
        self.curator = Client(headers={"host": "localhost"})
        self.curator.force_login(curator.user)
        problems = list(StoredProblem.objects.values_list("id", "origin"))
        random.Random(0).shuffle(problems)
        self.untried = iter({origin: pk for pk, origin in problems}.items())

    def get(self, path: str):
        client = self.curator if path.startswith(("/admin/", SIGNED_IN)) else self.client
        reply = (self.scraper if path == "/metrics" else client).get(path.removeprefix(SIGNED_IN))
        assert reply.status_code == 200, (path, reply.status_code)
        return reply

    def store_verdicts(self, count: int) -> None:
        """As a dispatcher does. The scoring is left to the next reader."""
        from django.db import transaction

        from codearena_dmoj.board.changes import mark_origins_changed
        from codearena_dmoj.models import Submission

        problems = dict(itertools.islice(self.untried, count))
        result = {"language": "go", "verdict": "AC", "is_solved": True, "cpu_ms": 9, "time_method": "cpu"}
        with transaction.atomic():
            Submission.objects.bulk_create(
                Submission(account=self.newcomer, problem_id=pk, **result) for pk in problems.values()
            )
            mark_origins_changed(problems)

    def time_of(self, path: str) -> float:
        from django.core.cache import cache

        self.store_verdicts(1)
        cache.clear()
        return timed(lambda: self.get(path))

    def view(self, path: str) -> None:
        print_row(f"GET {path}", [self.time_of(path) for _ in range(self.repeats)], "ms")

    def view_beside_the_board(self, path: str) -> None:
        turns = [(self.time_of(path), self.time_of(BOARD)) for _ in range(self.repeats)]
        own, boards = zip(*turns, strict=True)
        print_row(f"GET {path}", own, "ms")
        print_row("The same, against the board's page", ratios(own, boards), "times", "at most 3")

    def solved_by_newcomer(self) -> int:
        rows = self.get("/api/ranking").json()["items"]
        return sum(row["solved"] for row in rows if row["account"] == NEWCOMER)

    def new_verdict(self) -> None:
        def until_shown(solved: int) -> None:
            self.store_verdicts(1)
            assert self.solved_by_newcomer() == solved

        before = self.solved_by_newcomer()
        readings = [timed(lambda n=n: until_shown(before + n + 1)) for n in range(self.repeats)]
        print_row("A new verdict, until it is on the board", readings, "ms")

    def stream(self) -> None:
        """Another process stores verdicts and rescores as a server does. This one reads once a second."""
        from django.db import connections

        def store_until(stop: Event) -> None:
            for batch in itertools.count(1):
                if stop.wait(1 / BATCHES_PER_SECOND):
                    return
                self.store_verdicts(VERDICTS_PER_SECOND // BATCHES_PER_SECOND)
                if batch % BATCHES_PER_SECOND == 0:
                    from codearena_dmoj.board.refresh import refresh

                    refresh()

        before = self.solved_by_newcomer()
        connections.close_all()
        forking = multiprocessing.get_context("fork")
        writer = forking.Process(target=store_until, args=[stop := forking.Event()])
        writer.start()
        readings = [0.0]
        try:
            for _ in range(self.repeats):
                time.sleep(max(0, 1 - readings[-1] / 1000))
                readings.append(timed(lambda: self.get(BOARD)))
        finally:
            stop.set()
            writer.join()
        assert writer.exitcode == 0
        print_row(
            f"GET {BOARD} while {self.solved_by_newcomer() - before} verdicts come in", readings[1:], "ms"
        )


def timed(work: Callable[[], object]) -> float:
    """In milliseconds."""
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def steps(repeats: int) -> Iterator[tuple[str, Callable[[], None]]]:
    from codearena_dmoj.board.refresh import refresh
    from codearena_dmoj.pages import lagging

    refresh()
    benchmark = Benchmark(repeats)
    for path in (BOARD, "/api/ranking", *COMPARED_VIEWS):  # a server has loaded its code
        benchmark.get(path)
    for thread in set(threading.enumerate()) - {threading.current_thread()}:
        thread.join()
    # With the cache emptied each time, a search for leak flags would else run beside some readings.
    lagging._renewer.offer = lambda *_: None
    gc.freeze()  # these two as `serve` does
    gc.set_threshold(20_000)
    for path in VIEWS:
        yield path, lambda path=path: benchmark.view(path)
    for path in COMPARED_VIEWS:
        yield f"compared {path}", lambda path=path: benchmark.view_beside_the_board(path)
    yield "verdict", benchmark.new_verdict
    yield "stream", benchmark.stream


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--scale", type=int, default=1, help="multiplies accounts, problems and jobs")
    parser.add_argument("--home", help="keep the arena here, and use it again")
    parser.add_argument("--only", default="", help="of a path, compared, verdict and stream")
    parser.add_argument("--repeats", type=int, default=9)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CODEARENA_HOME"] = options.home or scratch
        os.environ["DJANGO_SETTINGS_MODULE"] = "codearena_dmoj.hosts.standalone.settings"
        django.setup()
        prepare(options.scale)
        print_heading()
        for name, step in steps(options.repeats):
            if re.search(options.only, name):
                step()


if __name__ == "__main__":
    main()
