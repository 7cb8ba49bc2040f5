"""Filing replies in their planned order, since a model's first attempt is the first that is accepted."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable

from codearena_dmoj.errors import Refused
from codearena_dmoj.llm.replies import Reply
from codearena_dmoj.runs.holding import Hold
from codearena_dmoj.runs.venues import Slot


class FilingOrder:
    """A reply waits while an earlier job of its problem has none. Else the quickest sample would count."""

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
