"""Our queue on the site's Celery. Its own workers take it, and sending a task never holds up the caller."""

import logging
from typing import Any
from urllib.parse import urlencode

from celery.signals import celeryd_after_setup, celeryd_init, worker_ready
from django.core.cache import cache
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)

QUEUE = "codearena"
RESCORE, SWEEP, LINT, BACKGROUND, JUDGES = (
    f"codearena.{name}" for name in ("rescore", "sweep", "lint", "background", "judges")
)
# A task that is lost or dropped does no harm: what it was to do stays noted in the database.
EXPIRES_SECONDS = 600


def site_celery() -> Any:
    return import_string("dmoj.celery.app")


def broker_connection() -> Any:
    # By default, Celery tries a dead broker for seconds.
    return site_celery().connection_for_write(connect_timeout=1, transport_options={"max_retries": 0})


def send(task: str, delay_seconds: int = 1, **arguments: float) -> bool:
    """Equal requests within the delay are served by one task, which starts after the last of them."""
    try:
        if not cache.add(f"{task}:sent:{delay_seconds}:{urlencode(arguments)}", True, delay_seconds):
            return True
        with broker_connection() as broker:
            site_celery().send_task(
                task,
                kwargs=arguments,
                queue=QUEUE,
                countdown=delay_seconds,
                expires=EXPIRES_SECONDS,
                ignore_result=True,
                connection=broker,
                retry=False,
            )
    except Exception as error:
        logger.warning("The arena cannot reach Celery, so its work is behind: %s", error)
        return False
    return True


def connect() -> None:
    celeryd_init.connect(_unless_excluded)
    worker_ready.connect(_take_up_commands)


def _unless_excluded(options: dict[str, Any], **_: Any) -> None:
    """Only this signal is told of `-X`, and only the later one can add to `-Q`."""
    if QUEUE not in (options.get("exclude_queues") or ()):
        celeryd_after_setup.connect(_join_queue)


def _join_queue(instance: Any, **_: Any) -> None:
    queues = instance.app.amqp.queues
    if instance.app.conf.task_default_queue in queues.consume_from:
        queues.select_add(QUEUE)


def _take_up_commands(**_: Any) -> None:
    send(BACKGROUND)
