"""A server with SandboxFusion's `POST /run_code`. It is apart from the arena's, and knows no problems."""

import base64
import hmac
import ipaddress
import json
import resource
import socket
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import wait
from contextlib import suppress
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from pydantic import ValidationError
from waitress.server import create_server

from codearena_dmoj.errors import BadSetUp, Refused
from codearena_dmoj.rewards.run_code import RunCode, reply_to
from judge_executors.pool import Pool
from problem_importers.rows import first_cause

MAX_REQUEST_BYTES = 64 * 1024 * 1024
MAX_CONNECTIONS = 16_384
SPARE_THREADS = 16
SPARE_FILES = 512  # for the workers
MIN_TOKEN_LENGTH = 16
# verl gives up after a silence of both timeouts and 10 s, or after its third 504, and then scores 0.
HEARTBEAT_SECONDS = 5

Environ = dict[str, Any]
Answer = tuple[int, object]


class Application:
    """For WSGI."""

    def __init__(self, pool: Pool, token: str | None) -> None:
        self._pool, self._token = pool, token
        self.set_thread_count: Callable[[int], None] = lambda _: None
        self._lock = threading.Lock()
        self._under_way = self._most_under_way = 0

    def __call__(self, environ: Environ, start_response: Callable[..., object]) -> Iterable[bytes]:
        answer = self._answer(environ)
        if isinstance(answer, RunCode):
            start_response("200 OK", [("Content-Type", "application/json"), ("X-Accel-Buffering", "no")])
            return self._run(answer)
        status, content = answer
        start_response(f"{status} {HTTPStatus(status).phrase}", [("Content-Type", "application/json")])
        return [json.dumps(content).encode()]

    def _answer(self, environ: Environ) -> Answer | RunCode:
        if self._token and not hmac.compare_digest(_token_in(environ), self._token.encode()):
            return _refusal(401, "Send the token as a bearer token, or as the password in the URL.")
        # A web page can reach loopback too, but only as a form, or under a name of its own.
        if not self._token and not _names_loopback(environ.get("HTTP_HOST", "localhost")):
            return _refusal(403, "Without a token, this server answers only as localhost.")
        route = environ["REQUEST_METHOD"], environ["PATH_INFO"].rstrip("/")
        if route == ("GET", "/v1/ping"):
            return 200, "pong"
        if route != ("POST", "/run_code"):
            return _refusal(404, "The routes are POST /run_code and GET /v1/ping.")
        if environ.get("CONTENT_TYPE", "").partition(";")[0].strip().lower() != "application/json":
            return _refusal(415, "Send the body as application/json.")
        try:
            return RunCode.model_validate(json.load(environ["wsgi.input"]))
        except ValidationError as error:
            return _refusal(422, first_cause(error))
        except (ValueError, RecursionError):
            return _refusal(422, "The body is not JSON.")

    def _run(self, request: RunCode) -> Iterator[bytes]:
        """JSON may start with spaces, so they keep the caller waiting for as long as the queue takes."""
        execution = request.execution()
        running = self._pool.submit(execution)
        self._count(1)
        try:
            while not wait([running], HEARTBEAT_SECONDS).done:
                yield b" "
            yield json.dumps(reply_to(execution, running.result())).encode()
        finally:
            running.cancel()  # if the caller has left
            self._count(-1)

    def _count(self, change: int) -> None:
        """A request with no thread would get no heartbeat, so there are always some to spare."""
        with self._lock:
            self._under_way += change
            if self._under_way > self._most_under_way:
                self._most_under_way = self._under_way
                self.set_thread_count(self._under_way + SPARE_THREADS)


def _refusal(status: int, cause: str) -> Answer:
    return status, {"detail": cause}


def _token_in(environ: Environ) -> bytes:
    scheme, _, given = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    if scheme.lower() != "basic":
        return given.encode("latin-1")
    with suppress(ValueError):
        return base64.b64decode(given).partition(b":")[2]
    return b""


def _names_loopback(host: str) -> bool:
    with suppress(ValueError):
        name = urlsplit(f"//{host}").hostname or ""
        return name == "localhost" or ipaddress.ip_address(name).is_loopback
    return False


def sandbox_server(pool: Pool, address: str, port: int, token: str | None) -> Any:
    """A Waitress server that listens. Its `run` serves."""
    if token and (len(token) < MIN_TOKEN_LENGTH or not token.isascii()):
        raise Refused(f"The token must have at least {MIN_TOKEN_LENGTH} characters, all ASCII.")
    try:
        host = str(socket.getaddrinfo(address, port, type=socket.SOCK_STREAM)[0][4][0])
        if not token and not ipaddress.ip_address(host).is_loopback:
            raise Refused(f"Anyone who reaches {address} could run code here. Set CODEARENA_SANDBOX_TOKEN.")
        application = Application(pool, token)
        server = create_server(
            application,
            host=host,
            port=port,
            threads=SPARE_THREADS,
            connection_limit=_most_connections(),
            backlog=MAX_CONNECTIONS,
            asyncore_use_poll=True,
            max_request_body_size=MAX_REQUEST_BYTES,
        )
    except (OSError, ValueError) as error:
        raise BadSetUp(f"Cannot listen on {address}:{port}: {error}. Try another --port or --host.") from None
    application.set_thread_count = server.task_dispatcher.set_thread_count
    return server


def _most_connections() -> int:
    """It raises the limit on open files, which is often 1,024. A large request takes a second file."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = max(soft, min(hard, 2 * MAX_CONNECTIONS + SPARE_FILES))
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return max(100, min(MAX_CONNECTIONS, (files - SPARE_FILES) // 2))
