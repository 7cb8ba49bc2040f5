"""Replies between their arrival and their acceptance. A crash loses none of them.

They are accepted in their planned order, since a model's first attempt is the first that is accepted.
"""

import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterable

from django.db import connection

from codearena_dmoj.common.digests import digest
from codearena_dmoj.common.storable import storable_json
from codearena_dmoj.core.outages import patiently
from codearena_dmoj.errors import Refused
from codearena_dmoj.llm.replies import Reply
from codearena_dmoj.models import HeldReply
from codearena_dmoj.wire.runs import OpenedRun, Slot


class Hold:
    def __init__(self, run: OpenedRun) -> None:
        self._run_key = digest(run.id, run.created_at.timestamp())
        self._lock = threading.Lock()

    def replies(self) -> dict[Slot, Reply]:
        records = HeldReply.objects.filter(run_key=self._run_key).values_list("record", flat=True)
        return {Slot(*record["slot"]): Reply.model_validate(record["reply"]) for record in records}

    def add(self, slot: Slot, reply: Reply) -> None:
        """For the threads that ask, one at a time, since a database has few connections."""
        patiently(self._add, slot, reply)

    def _add(self, slot: Slot, reply: Reply) -> None:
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
        patiently(HeldReply.objects.filter(key=digest(self._run_key, slot)).delete)


class FilingOrder:
    """A reply waits while an earlier sample of its problem has none. Else the quickest sample would count."""

    def __init__(self, file: Callable[[Slot, Reply], None], hold: Hold, unfiled: Iterable[Slot]) -> None:
        self._file_reply, self._hold = file, hold
        self._lines: dict[str, deque[Slot]] = defaultdict(deque)
        for slot in unfiled:
            self._lines[slot.problem].append(slot)
        self.waiting: dict[Slot, Reply] = {}
        self.refusals: dict[Slot, str] = {}

    def add(self, slot: Slot, reply: Reply) -> None:
        self.waiting[slot] = reply
        line = self._lines[slot.problem]
        while line and line[0] in self.waiting:
            self._file(line.popleft(), line)

    def _file(self, slot: Slot, line: deque[Slot]) -> None:
        try:
            self._file_reply(slot, self.waiting.pop(slot))
        except Refused as error:  # the reply stays in the hold, so it is not paid for again
            self.refusals[slot] = str(error)
            line.clear()  # it may be accepted later, and must then still be first
        else:
            self._hold.drop(slot)
