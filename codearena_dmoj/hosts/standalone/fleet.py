"""The broker and the workers, as the rest of the arena sees them."""

import datetime
import os
from dataclasses import dataclass

from django.db import connection
from django.db.models import QuerySet
from django.db.models.functions import Now

from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.models import Worker

# A worker's languages are accepted for so long after it has gone, so that restarting it refuses nothing.
REMEMBERED_FOR = datetime.timedelta(days=1)


@dataclass(frozen=True)
class FleetStatus:
    broker_failure: str | None  # why the broker does not answer, and how to mend it
    workers: list[Worker]  # those that are online


def broker_url() -> str:
    """Empty if the arena judges on its embedded pool."""
    return os.environ.get("CODEARENA_BROKER_URL", "").strip()


def bundles_are_shared() -> bool:
    """Through the database, for the workers to read."""
    return connection.vendor == "postgresql"


def fleet_status() -> FleetStatus | None:
    """None if no broker is set."""
    if not broker_url():
        return None
    from codearena_dmoj.hosts.standalone.broker import Broker  # Celery is slow to load

    failure = None
    try:
        with Broker() as broker:
            broker.length("python")
    except BadSetUp as error:
        failure = str(error)
    return FleetStatus(failure, list(online_workers().order_by("name", "id")))


def online_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(online_until__gt=Now())


def remembered_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(online_until__gt=Now() - REMEMBERED_FOR)


def has_worker_for(language: str) -> bool:
    known = remembered_workers().values_list("languages", flat=True)
    return bool(broker_url()) and any(language in languages for languages in known)
