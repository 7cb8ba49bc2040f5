"""What the board, a model's page and a rebuild cost in a large made-up arena.

python benchmarks/board.py [--scale 10] [--home FOLDER] [--only REGEX]

With CODEARENA_DATABASE_URL set, it fills that database, which must be empty or its own.

Each model tries every problem in one of five languages, and the other submissions are second samples. One
problem in ten is a copy. Submissions are stored in random order, which is the worst for every read.
`--scale 10` takes about 8 GB, and `--home` keeps an arena for the next run.
"""

import argparse
import gc
import itertools
import multiprocessing
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from multiprocessing.synchronize import Event

import django

VERDICTS_PER_SECOND = 50
BATCHES_PER_SECOND = 10  # as the dispatcher stores them
NEWCOMER = "newcomer"
BOARD, MODEL = "/", "/model/?name=model7"
SIGNED_IN = "signed in: "
VIEWS = (
    BOARD,
    *(f"{BOARD}?{query}" for query in ("language=go", "dataset=set1", "tag=array", "difficulty=hard")),
    f"{BOARD}?language=go&tag=array&since=2023-01-01",
    MODEL,
    f"{SIGNED_IN}{MODEL}",
    "/api/ranking",
    "/compare/?first=model7&second=model8",
    "/metrics",
    *(f"/admin/codearena/{table}/" for table in ("account", "problem", "run")),
    *(
        f"/admin/codearena/submission/?{query}"
        for query in ("", "p=6000", "verdict=WA", "language=go", "q=model7")
    ),
)
# These read all submissions, and each is taken once.
SLOW_VIEWS = ("/pass-at-k/", "/slices/?cross=family", "/api/report", "/leaks/")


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

    def view(self, path: str, repeats: int) -> None:
        """Every view follows a new verdict and finds an empty cache."""
        from django.core.cache import cache

        readings = []
        for _ in range(repeats):
            self.store_verdicts(1)
            cache.clear()
            readings.append(timed(lambda: self.get(path)))
        show(f"GET {path}", readings)

    def solved_by_newcomer(self) -> int:
        rows = self.get("/api/ranking").json()["items"]
        return sum(row["solved"] for row in rows if row["account"] == NEWCOMER)

    def new_verdict(self) -> None:
        def until_shown(solved: int) -> None:
            self.store_verdicts(1)
            assert self.solved_by_newcomer() == solved

        before = self.solved_by_newcomer()
        readings = [timed(lambda n=n: until_shown(before + n + 1)) for n in range(self.repeats)]
        show("A new verdict, until it is on the board", readings)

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
        readings = [(0.0, 0.0)]
        try:
            for _ in range(self.repeats):
                time.sleep(max(0, 1 - readings[-1][0]))
                readings.append(timed(lambda: self.get(BOARD)))
        finally:
            stop.set()
            writer.join()
        assert writer.exitcode == 0
        show(f"GET {BOARD} while {self.solved_by_newcomer() - before} verdicts come in", readings[1:])


def rebuild() -> None:
    """The whole command with its start-up, from no stored score."""
    from django.db import connection

    from codearena_dmoj.models import BoardColumn, Score

    for table in (Score, BoardColumn):
        connection.cursor().execute(f"DELETE FROM {table._meta.db_table}")
    began = time.perf_counter()
    command = [sys.executable, "-m", "codearena_dmoj.cli.main", "rescore"]
    _, status, used = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    wall = time.perf_counter() - began
    assert status == 0
    name = f"Rebuild of {Score.objects.count():,} scores in {used.ru_maxrss / 1024:.0f} MB"
    show(name, [(wall, used.ru_utime + used.ru_stime)])


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Wall and CPU seconds."""
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - cpu


def show(name: str, readings: list[tuple[float, float]]) -> None:
    walls, cpus = zip(*readings, strict=True)
    figures = statistics.median(walls), max(walls), statistics.median(cpus)
    print(f"| {name} | {' | '.join(f'{each * 1000:,.0f}' for each in figures)} |", flush=True)


def steps(repeats: int) -> Iterator[tuple[str, Callable[[], None]]]:
    yield "rebuild", rebuild
    benchmark = Benchmark(repeats)
    for path in (BOARD, MODEL, "/api/ranking"):  # a server has loaded its code, and caught up
        benchmark.get(path)
    for thread in set(threading.enumerate()) - {threading.current_thread()}:
        thread.join()  # the first search for leak flags
    gc.freeze()  # as `serve` does
    for path in VIEWS:
        yield path, lambda path=path: benchmark.view(path, repeats)
    for path in SLOW_VIEWS:
        yield f"slow {path}", lambda path=path: benchmark.view(path, 1)
    yield "verdict", benchmark.new_verdict
    yield "stream", benchmark.stream


def prepare_home(scale: int) -> None:
    from made_up_arena import JOBS, fill

    from codearena_dmoj.board.changes import mark_changed
    from codearena_dmoj.hosts.start import installed_host
    from codearena_dmoj.models import StoredProblem, Submission

    installed_host().prepare()
    if not StoredProblem.objects.exists():
        fill(scale)
    added = Submission.objects.filter(account__name=NEWCOMER)
    if Submission.objects.count() - added.count() != JOBS * scale:
        sys.exit("This home was not made by this benchmark at this scale.")
    mark_changed(StoredProblem.objects.filter(id__in=added.values("problem")))
    added.delete()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--scale", type=int, default=1, help="multiplies accounts, problems and jobs")
    parser.add_argument("--home", help="keep the arena here, and use it again")
    parser.add_argument("--only", default="", help="of rebuild, a path, slow, verdict and stream")
    parser.add_argument("--repeats", type=int, default=9)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CODEARENA_HOME"] = options.home or scratch
        os.environ["DJANGO_SETTINGS_MODULE"] = "codearena_dmoj.hosts.standalone.settings"
        django.setup()
        # In a process of its own, since a child's peak memory starts at its parent's.
        seeding = multiprocessing.get_context("fork").Process(target=prepare_home, args=[options.scale])
        seeding.start()
        seeding.join()
        if seeding.exitcode:
            sys.exit(1)
        print("| What | Median, ms | Slowest, ms | CPU, ms |\n| --- | --- | --- | --- |")
        for name, step in steps(options.repeats):
            if re.search(options.only, name):
                step()


if __name__ == "__main__":
    main()
