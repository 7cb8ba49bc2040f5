"""Replies between their arrival and their acceptance. A crash loses none of them."""

import threading

from django.db import connection

from codearena_dmoj.digests import digest
from codearena_dmoj.llm.replies import Reply
from codearena_dmoj.models import HeldReply
from codearena_dmoj.runs.venues import OpenedRun, Slot
from codearena_dmoj.storable import storable_json


class Hold:
    def __init__(self, run: OpenedRun) -> None:
        self._run_key = digest(run.id, run.created_at.timestamp())
        self._lock = threading.Lock()

    def replies(self) -> dict[Slot, Reply]:
        records = HeldReply.objects.filter(run_key=self._run_key).values_list("record", flat=True)
        return {Slot(*record["slot"]): Reply.model_validate(record["reply"]) for record in records}

    def add(self, slot: Slot, reply: Reply) -> None:
        """For the threads that ask, one at a time, since a database has few connections."""
        record = storable_json({"slot": slot, "reply": reply.model_dump()})
        key = digest(self._run_key, slot)
        with self._lock:
            try:
                # A conversation replaces what it has held so far.
                if not (reply.trajectory and HeldReply.objects.filter(key=key).update(record=record)):
                    HeldReply.objects.get_or_create(
                        key=key, defaults={"run_key": self._run_key, "record": record}
                    )
            finally:
                connection.close()

    def drop(self, slot: Slot) -> None:
        HeldReply.objects.filter(key=digest(self._run_key, slot)).delete()
