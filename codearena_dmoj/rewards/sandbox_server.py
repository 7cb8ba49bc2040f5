"""A server with SandboxFusion's `POST /run_code`. It is apart from the arena's, and knows no problems."""

import asyncio
import base64
import hmac
import ipaddress
import json
import resource
import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit

from aiohttp import web
from pydantic import ValidationError

from codearena_dmoj.errors import BadSetUp, Refused
from codearena_dmoj.rewards.run_code import RunCode, reply_to
from judge_executors.executions import Execution
from judge_executors.pool import Pool
from problem_importers.rows import first_cause

MAX_REQUEST_BYTES = 64 * 1024 * 1024
MAX_OPEN_FILES = 65_536  # a waiting request takes one, and verl may send thousands
MIN_TOKEN_LENGTH = 16
# verl gives up after a silence of both timeouts and 10 s, or after its third 504, and then scores 0.
HEARTBEAT_SECONDS = 5


class SandboxServer:
    """It listens once it is made. A waiting request takes no thread, so any number of them may wait."""

    def __init__(self, pool: Pool, address: str, port: int, token: str | None) -> None:
        if token and (len(token) < MIN_TOKEN_LENGTH or not token.isascii()):
            raise Refused(f"The token must have at least {MIN_TOKEN_LENGTH} characters, all ASCII.")
        self._pool, self._token = pool, token
        self._socket = _listening(address, port, has_token=bool(token))
        self._stopped = threading.Event()
        host, port = self._socket.getsockname()[:2]
        self.url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

    def run(self) -> None:
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, MAX_OPEN_FILES)), hard))
        with suppress(KeyboardInterrupt):
            asyncio.run(self._serve())

    def stop(self) -> None:
        """From any thread."""
        self._stopped.set()

    async def _serve(self) -> None:
        application = web.Application(client_max_size=MAX_REQUEST_BYTES)
        application.router.add_route("*", "/{path:.*}", self._answer)
        runner = web.AppRunner(application, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.SockSite(runner, self._socket, backlog=MAX_OPEN_FILES).start()
            await asyncio.to_thread(self._stopped.wait)
        finally:
            self.stop()
            await runner.cleanup()

    async def _answer(self, request: web.Request) -> web.StreamResponse:
        if self._token and not hmac.compare_digest(_token_in(request), self._token.encode()):
            return _refusal(401, "Send the token as a bearer token, or as the password in the URL.")
        # A web page can reach loopback too, but only as a form, or under a name of its own.
        if not self._token and not _names_loopback(request.headers.get("Host", "localhost")):
            return _refusal(403, "Without a token, this server answers only as localhost.")
        route = request.method, request.path.rstrip("/")
        if route == ("GET", "/v1/ping"):
            return web.json_response("pong")
        if route != ("POST", "/run_code"):
            return _refusal(404, "The routes are POST /run_code and GET /v1/ping.")
        if request.content_type != "application/json":
            return _refusal(415, "Send the body as application/json.")
        try:
            execution = RunCode.model_validate(json.loads(await request.read())).execution()
        except ValidationError as error:
            return _refusal(422, first_cause(error))
        except (ValueError, RecursionError):
            return _refusal(422, "The body is not JSON.")
        return await self._run(execution, request)

    async def _run(self, execution: Execution, request: web.Request) -> web.StreamResponse:
        """JSON may start with spaces, so they keep the caller waiting for as long as the queue takes."""
        response = web.StreamResponse(headers={"Content-Type": "application/json", "X-Accel-Buffering": "no"})
        running = asyncio.wrap_future(self._pool.submit(execution))
        try:
            with suppress(ConnectionError):
                await response.prepare(request)
                while not (await asyncio.wait([running], timeout=HEARTBEAT_SECONDS))[0]:
                    await response.write(b" ")
                await response.write(json.dumps(reply_to(execution, running.result())).encode())
        finally:
            running.cancel()  # if the caller has left
        return response


def _refusal(status: int, cause: str) -> web.Response:
    return web.json_response({"detail": cause}, status=status)


def _token_in(request: web.Request) -> bytes:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "basic":
        return given.encode(errors="replace")
    with suppress(ValueError):
        return base64.b64decode(given).partition(b":")[2]
    return b""


def _names_loopback(host: str) -> bool:
    with suppress(ValueError):
        name = urlsplit(f"//{host}").hostname or ""
        return name == "localhost" or ipaddress.ip_address(name).is_loopback
    return False


def _listening(address: str, port: int, has_token: bool) -> socket.socket:
    try:
        family, *_, place = socket.getaddrinfo(address, port, type=socket.SOCK_STREAM)[0]
        if not has_token and not ipaddress.ip_address(place[0]).is_loopback:
            raise Refused(f"Anyone who reaches {address} could run code here. Set CODEARENA_SANDBOX_TOKEN.")
        return socket.create_server(place, family=family, backlog=MAX_OPEN_FILES)
    except (OSError, ValueError) as error:
        raise BadSetUp(f"Cannot listen on {address}:{port}: {error}. Try another --port or --host.") from None
