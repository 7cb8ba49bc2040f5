"""Pages, API, judging, rescoring and linting in one process."""

import gc
import ipaddress
import math
import signal
import sys
import threading
import time
from collections.abc import Callable
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import SystemCheckError
from django.core.wsgi import get_wsgi_application
from django.db import connection
from waitress.server import create_server

from codearena_dmoj.analysis.checkpoints import take_monthly_checkpoints
from codearena_dmoj.analysis.lint_queue import lint_some
from codearena_dmoj.board.refresh import refresh
from codearena_dmoj.common.progress import warn
from codearena_dmoj.core.host import current_host
from codearena_dmoj.core.outages import endless_patience
from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.hosts.standalone.exposure import public_url, trusted_proxy
from codearena_dmoj.models import Submission
from codearena_dmoj.problems.bundle_zip import MAX_UPLOAD_BYTES
from codearena_dmoj.submissions.queue import NEEDS_A_JUDGE

RESCORE_EVERY_SECONDS = 1
LOOK_FOR_MONTHS_EVERY_SECONDS = 60
LINT_EVERY_SECONDS = 5
RUSH_REQUESTS, GIVE_WAY_SECONDS = 8, 1
MAX_REQUEST_BYTES = 2 * MAX_UPLOAD_BYTES  # so that the API's own refusal comes first
# The submits in hand share one transaction, so more threads are faster. But each holds a connection.
THREADS, SQLITE_THREADS = 16, 64


def judge_for_ever(jobs: int | None, requests_in_hand: Callable[[], int]) -> None:
    host = current_host()
    patience, rescored_at, frozen_at = endless_patience(), 0.0, -math.inf
    with host.judging(jobs) as step:
        while True:
            _give_way(requests_in_hand)
            with patience:
                step(Submission.objects.filter(NEEDS_A_JUDGE))
                if time.monotonic() - rescored_at > RESCORE_EVERY_SECONDS:
                    refresh()
                    rescored_at = time.monotonic()
                if time.monotonic() - frozen_at > LOOK_FOR_MONTHS_EVERY_SECONDS:
                    take_monthly_checkpoints()
                    frozen_at = time.monotonic()


def _give_way(requests_in_hand: Callable[[], int]) -> None:
    """In a rush, those who wait for a reply come before the queue. But never for long."""
    deadline = time.monotonic() + GIVE_WAY_SECONDS
    while requests_in_hand() >= RUSH_REQUESTS and time.monotonic() < deadline:
        time.sleep(0.2)


def lint_for_ever() -> None:
    """Only while nothing waits for a judge, so that it slows no verdict and disturbs no timing."""
    patience = endless_patience()
    while True:
        time.sleep(LINT_EVERY_SECONDS)
        with patience:
            while not Submission.objects.filter(NEEDS_A_JUDGE).exists() and lint_some():
                pass


def serve(address: str, port: int, jobs: int | None = None) -> None:
    """Until Ctrl-C or SIGTERM."""
    application = get_wsgi_application()
    import_module(settings.ROOT_URLCONF)
    gc.freeze()  # or each full collection would hold up a request to look through all the loaded code
    try:
        server: Any = create_server(
            application,
            host=address,
            port=port,
            threads=SQLITE_THREADS if connection.vendor == "sqlite" else THREADS,
            max_request_body_size=MAX_REQUEST_BYTES,
            **_proxy_options(),
        )
    except (OSError, ValueError) as error:
        raise BadSetUp(f"Cannot listen on {address}:{port}: {error}. Try another --port or --host.") from None
    listening = getattr(server, "effective_listen", None) or [(server.effective_host, server.effective_port)]
    if not public_url() and not all(ipaddress.ip_address(host).is_loopback for host, _ in listening):
        settings.ALLOWED_HOSTS = ["*"]  # we cannot know the names by which others reach this machine
    host, port = listening[0]
    warn(f"Serving on http://{f'[{host}]' if ':' in host else host}:{port}/ (Ctrl-C stops it)")

    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    threading.Thread(target=server.run, daemon=True).start()
    threading.Thread(target=lint_for_ever, daemon=True).start()
    try:
        judge_for_ever(jobs, lambda: server.task_dispatcher.active_count)
    except KeyboardInterrupt:
        warn("Stopped.")


def check_deployment() -> None:
    """Django's `check --deploy`, on the settings that `serve` would use."""
    _proxy_options()
    try:
        call_command("check", deploy=True, fail_level="WARNING")
    except SystemCheckError as error:
        is_secure = (url := public_url()) and url.scheme == "https"
        hint = "" if is_secure else "\nSet CODEARENA_PUBLIC_URL to the https:// address of your proxy."
        raise BadSetUp(f"{error}{hint}") from None


def _proxy_options() -> dict[str, Any]:
    """Waitress takes the client's address and scheme from this one peer, and drops the headers of others."""
    proxy = trusted_proxy()
    return (
        {"trusted_proxy": proxy, "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
        if proxy
        else {}
    )
