"""Celery on Redis, with a queue for each language. A message is only a submission's id.

The database says what waits and who has it. So a message that is lost or comes twice does no harm.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from celery import Celery
from kombu.exceptions import OperationalError

from codearena_dmoj.errors import BadSetUp, Unavailable
from codearena_dmoj.hosts.standalone.fleet import broker_url

TASK = "codearena.judge"
TIMEOUT_SECONDS = 10
URL_FORM = "CODEARENA_BROKER_URL must be like redis://:password@host:6379/0."


class Broker:
    """Use it in a `with` block."""

    def __init__(self) -> None:
        self._app = _celery()
        try:
            self._connection = self._app.connection_for_write()
        except ValueError:  # the cause might quote a password
            raise BadSetUp(URL_FORM) from None

    def send(self, language: str, submission_id: int) -> None:
        with self._connected():
            self._app.send_task(
                TASK, [submission_id], queue=_queue(language), connection=self._connection, retry=False
            )

    def length(self, language: str) -> int:
        """How many messages no worker has taken yet."""
        with self._connected():
            return self._connection.default_channel.queue_declare(_queue(language)).message_count

    def consume(self, languages: Collection[str], take: Callable[[int], None]) -> None:
        """For ever, through any outage. While `take` blocks, the messages go to other workers."""

        @self._app.task(name=TASK, shared=False)
        def judge(submission_id: int) -> None:
            take(submission_id)

        self._app.set_default()  # where the consuming thread looks the task up
        self._app.WorkController(
            pool_cls="solo",
            concurrency=1,
            queues=list(map(_queue, languages)),
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        ).start()

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            self._connection.ensure_connection(max_retries=0)
            yield
        except (
            OperationalError,
            *self._connection.connection_errors,
            *self._connection.channel_errors,
        ) as error:
            self._connection.collect()
            self._connection = self._connection.clone()
            raise Unavailable(
                f"The broker at {self._connection.as_uri()} fails: {str(error).rstrip('.')}. "
                "Start Redis, or mend CODEARENA_BROKER_URL."
            ) from None

    def __enter__(self) -> "Broker":
        return self

    def __exit__(self, *exception: object) -> None:
        self._connection.collect()


def _celery() -> Celery:
    if not find_spec("redis"):
        raise BadSetUp('A broker needs the extra for workers: pip install ".[workers]"')
    if not broker_url().startswith(("redis://", "rediss://", "redis+socket://")):
        raise BadSetUp(URL_FORM)
    app = Celery("codearena", set_as_current=False, fixups=[])
    app.conf.update(
        # Not `broker_url`, which another program's CELERY_BROKER_URL would replace.
        broker_read_url=broker_url(),
        broker_write_url=broker_url(),
        broker_transport_options={
            "socket_timeout": TIMEOUT_SECONDS,
            "socket_connect_timeout": TIMEOUT_SECONDS,
        },
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_channel_error_retry=True,
        accept_content=["json"],
        task_serializer="json",
        task_ignore_result=True,
        worker_enable_remote_control=False,
        worker_prefetch_multiplier=1,
    )
    return app


def _queue(language: str) -> str:
    return f"codearena.{language}"
