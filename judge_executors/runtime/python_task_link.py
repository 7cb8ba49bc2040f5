"""Calls between a task's tests and its code. The two sides take turns, and each message is a line of JSON.

All threads belong to the code's side. The tests' side has a partner for each, and runs one at a time.
"""

import _thread
import gc
import json
import os
from collections.abc import Callable
from typing import Any, NoReturn

from python_link import ENCODER, READ_BYTES  # type: ignore[import-not-found]
from python_task_remotes import OPERATIONS  # type: ignore[import-not-found]
from python_task_sharing import Shared  # type: ignore[import-not-found]

MAIN_THREAD = 0
RECURSION_LIMIT = 5000  # for the link, which must not fail where the code has just enough room
Message = tuple[str, Any]  # an operation and its arguments, or "return" or "raise" and the outcome


class Link:
    """What the two ends have in common."""

    operations: dict[str, Callable[..., Any]] = OPERATIONS

    def __init__(self, descriptor: int, first_number: int) -> None:
        self._descriptor = descriptor
        self._shared = Shared(self, first_number)
        self._translator: int | None = None  # the thread that is reading or writing a message

    def ask(self, operation: str, *arguments: Any) -> Any:
        if self._translator == _thread.get_ident():  # as from a `__del__` or a `__hash__`
            raise AttributeError("the other side cannot be asked just now")
        kind, outcome = self.serve(self._exchange(operation, arguments))
        if kind == "raise":
            raise outcome
        return outcome

    def serve(self, message: Message) -> Message:
        """Answers requests until a reply comes."""
        while message[0] not in ("return", "raise"):
            try:
                message = "return", self._perform(*message)
            except BaseException as error:
                message = "raise", error
            message = self._exchange(*message)
        return message

    def may_lend(self, value: Any) -> bool:
        return True

    def may_combine_with(self, operand: Any) -> bool:
        """Whether an object of the other side is told of it, in a comparison or in arithmetic."""
        return self._translator != _thread.get_ident()

    def _perform(self, operation: str, arguments: tuple[Any, ...]) -> Any:
        return self.operations[operation](*arguments)

    def _exchange(self, kind: str, content: Any) -> Message:
        """Sends a message, and gives the next one for this thread."""
        raise NotImplementedError

    def _send(self, thread: int, kind: str, content: Any, notes: Any = None) -> None:
        def send() -> None:
            line = ENCODER.encode([thread, kind, self._shared.write(content), notes])
            unsent = memoryview(line.encode(errors="surrogatepass") + b"\n")
            while unsent:
                unsent = unsent[os.write(self._descriptor, unsent) :]

        self._translating(send)

    def _receive(self) -> tuple[int, Message, Any]:
        def receive() -> tuple[int, Message, Any]:
            pieces = [os.read(self._descriptor, READ_BYTES)]
            while pieces[-1] and not pieces[-1].endswith(b"\n"):
                pieces.append(os.read(self._descriptor, READ_BYTES))
            if not pieces[-1]:
                raise ConnectionError
            thread, kind, content, notes = json.loads(b"".join(pieces).decode(errors="surrogatepass"))
            content = self._shared.read(content)
            if kind == "raise" and not isinstance(content, BaseException):
                raise TypeError("not an exception")
            return thread, (kind, content), notes

        return self._translating(receive)

    def _translating(self, action: Callable[[], Any]) -> Any:
        """A failure ends the process. As an exception, a forged message could be what a test expects."""
        self._translator, collects = _thread.get_ident(), gc.isenabled()
        gc.disable()
        try:
            return action()
        except ConnectionError:  # the other side has ended
            os._exit(0)
        except BaseException as error:
            self._fail(error)
        finally:
            self._translator = None
            if collects:
                gc.enable()

    def _fail(self, error: BaseException) -> NoReturn:
        os.write(2, f"A value cannot pass between the tests and the code: {type(error).__name__}\n".encode())
        os._exit(1)
