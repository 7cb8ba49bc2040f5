"""The site's own Celery workers take our queue too, so that installing the app needs no new one."""

from typing import Any

from celery.signals import celeryd_after_setup, celeryd_init, worker_ready

from codearena_dmoj.hosts.site.scheduling import BACKGROUND, QUEUE, send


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
