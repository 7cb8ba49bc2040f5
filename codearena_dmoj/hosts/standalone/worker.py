"""`codearena worker`: the embedded pool, fed through the broker."""

import datetime
import queue
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from django.db import Error as AnyDatabaseError
from django.db import connection
from django.db.backends.signals import connection_created
from django.db.models.functions import Now

from codearena_dmoj.common.progress import warn
from codearena_dmoj.core.outages import endless_patience
from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.hosts.standalone.broker import Broker
from codearena_dmoj.hosts.standalone.claims import WorkerClaims, unclaimed
from codearena_dmoj.hosts.standalone.dispatcher import Dispatcher
from codearena_dmoj.hosts.standalone.fleet import remembered_workers
from codearena_dmoj.models import Submission, Worker
from codearena_dmoj.submissions.queue import NEEDS_A_JUDGE
from judge_executors.jobs import SelfTest
from judge_executors.languages import LANGUAGES
from judge_executors.pool import Pool
from judge_executors.results import Verdict
from judge_executors.toolchains import missing_toolchain

BACKLOG_PER_JOB = 4  # few, so that no worker is idle while another has slow ones waiting
BEATS_PER_TIMEOUT = 4


def work(name: str, wanted: Sequence[str], jobs: int | None) -> None:
    """Until it is interrupted. With no language wanted, it takes all that this machine has."""
    if connection.vendor == "sqlite":
        warn("The database is SQLite, so only this home is served. CODEARENA_DATABASE_URL names another.")
    else:
        connection_created.connect(_limit_transactions)
        connection.close()
    with Broker() as broker, Pool(jobs) as pool:
        languages = _working_languages(pool, wanted)
        inbox: queue.Queue[int] = queue.Queue(pool.size * BACKLOG_PER_JOB)
        with (
            _online(name, languages, pool.size) as worker,
            Dispatcher(pool, WorkerClaims(worker), name) as judge,
        ):
            consumer = _in_thread(lambda: broker.consume(languages, inbox.put))
            warn(f"{name} judges {', '.join(languages)}, {pool.size} at once (Ctrl-C stops it)")
            patience, backlog = endless_patience(), set[int]()
            while consumer.is_alive():
                _top_up(backlog, inbox)
                with patience:
                    offered = Submission.objects.filter(NEEDS_A_JUDGE, id__in=backlog, language__in=languages)
                    if backlog:
                        judge.step(unclaimed(offered, but_by=worker))
                    backlog = set(unclaimed(offered, but_by=worker).values_list("id", flat=True))
    raise BadSetUp("The worker has lost its broker for good.")


def _limit_transactions(**_: object) -> None:
    """A worker that is frozen or cut off in mid-transaction would else keep its locks from the others."""
    milliseconds = round(1000 * arena_settings().worker_timeout_seconds)
    with connection.cursor() as cursor:
        cursor.execute(f"SET idle_in_transaction_session_timeout = {milliseconds}")


def _top_up(backlog: set[int], inbox: queue.Queue[int]) -> None:
    with suppress(queue.Empty):
        while len(backlog) < inbox.maxsize:
            backlog.add(inbox.get(block=not backlog, timeout=1))


def _working_languages(pool: Pool, wanted: Sequence[str]) -> list[str]:
    """A broken toolchain would give IE to submissions that another machine can judge."""
    for name in wanted:
        if cause := missing_toolchain(LANGUAGES[name]):
            raise BadSetUp(cause)
    names = wanted or [name for name, language in LANGUAGES.items() if not missing_toolchain(language)]
    tests = {name: pool.submit(SelfTest(name)) for name in dict.fromkeys(names)}
    for test in tests.values():
        if test.result().verdict is not Verdict.AC:
            warn(test.result().message)
    if working := [name for name, test in tests.items() if test.result().verdict is Verdict.AC]:
        return working
    raise BadSetUp("No language works on this machine. `codearena doctor` says why.")


@contextmanager
def _online(name: str, languages: list[str], jobs: int) -> Iterator[Worker]:
    timeout = datetime.timedelta(seconds=arena_settings().worker_timeout_seconds)
    Worker.objects.exclude(id__in=remembered_workers()).delete()
    worker = Worker.objects.create(name=name, languages=languages, jobs=jobs, online_until=Now() + timeout)
    has_stopped = threading.Event()

    def beat() -> None:
        """In a thread, since fetching a large problem may take longer than the timeout."""
        patience = endless_patience()
        while not has_stopped.wait(timeout.total_seconds() / BEATS_PER_TIMEOUT):
            with patience:
                worker.online_until = Now() + timeout
                worker.save()  # which also brings back a row that was forgotten

    heart = _in_thread(beat)
    try:
        yield worker
    finally:
        has_stopped.set()
        heart.join(timeout.total_seconds())
        with suppress(AnyDatabaseError):  # then it times out
            Worker.objects.filter(pk=worker.pk).update(online_until=Now())


def _in_thread(task: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=task, daemon=True)
    thread.start()
    return thread
