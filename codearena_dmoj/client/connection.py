"""Requests that are retried, and refusals as the errors of `codearena_dmoj.errors`."""

from typing import Any

import requests
from pydantic import ValidationError
from requests.adapters import HTTPAdapter
from urllib3.exceptions import MaxRetryError
from urllib3.util import Retry

from codearena_dmoj.errors import (
    Conflict,
    Forbidden,
    NotFound,
    Refused,
    TooLarge,
    TooMany,
    Unauthenticated,
    Unavailable,
)
from codearena_dmoj.wire.replies import Cause, Error

TIMEOUT_SECONDS = 10, 300  # to connect, and for a reply
MAX_RETRY_AFTER_SECONDS = 120
REFUSALS = {kind.status: kind for kind in (Unauthenticated, Forbidden, NotFound, Conflict, TooLarge, TooMany)}


class _Retry(Retry):
    def increment(self, *arguments: Any, **options: Any) -> Any:
        response = options.get("response")
        if response and (self.get_retry_after(response) or 0) > MAX_RETRY_AFTER_SECONDS:
            raise MaxRetryError(options["_pool"], "")  # the caller then gets the refusal itself
        return super().increment(*arguments, **options)


class Connection:
    def __init__(self, url: str, retries: int) -> None:
        url = url.strip()
        if not url.lower().startswith(("http://", "https://")):
            raise Refused(f'"{url}" is not the address of an arena. It must start with http:// or https://.')
        # People paste the address of the ranking page, or of the API.
        self.url = url.rstrip("/").removesuffix("/api").removesuffix("/arena")
        self.token: str | None = None
        # Every method: each of the API's writes is safe to repeat, a submission by its idempotency key.
        retry = _Retry(
            total=retries,
            connect=min(retries, 3),
            other=0,
            allowed_methods=None,
            status_forcelist=(429, 502, 503, 504),
            backoff_factor=0.5,
            raise_on_status=False,
        )
        self.session = requests.Session()
        self.session.auth = self._sign  # as `auth`, or a .netrc file would replace the header
        for scheme in ("http://", "https://"):
            self.session.mount(scheme, HTTPAdapter(max_retries=retry))

    def request(self, method: str, route: str, **options: Any) -> requests.Response:
        try:
            response = self.session.request(
                method, f"{self.url}/api/{route}", timeout=TIMEOUT_SECONDS, allow_redirects=False, **options
            )
        except ValueError as error:
            raise Refused(f"The request to {self.url} cannot be made: {error}") from None
        except requests.RequestException as error:
            raise Unavailable(f"The arena at {self.url} cannot be reached: {_root_of(error)}") from None
        if response.status_code != 200:
            refusal = error_of(self._cause(response))
            if isinstance(refusal, TooMany) and (wait := response.headers.get("Retry-After", "")).isdecimal():
                refusal.retry_after_seconds = int(wait)
            raise refusal
        return response

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        if self.token:
            if not (self.token.isascii() and self.token.isprintable()):
                raise Refused("The token has characters that no token has. Copy it again.")
            request.headers["Authorization"] = f"Bearer {self.token}"
        return request

    def _cause(self, response: requests.Response) -> Cause:
        try:
            return Error.model_validate_json(response.content).error
        except ValidationError:
            status = f"{response.status_code} {response.reason}"
            if response.is_redirect:  # following it would turn a POST into a GET
                status += f", and points to {response.headers['Location']}"
            message = f"{self.url} answers {status}. That comes from a proxy, or this is no arena."
            return Cause(code=response.status_code, message=message)


def _root_of(error: BaseException) -> BaseException:
    """Such as "Connection refused", which the libraries wrap in several layers."""
    while inner := error.__cause__ or error.__context__:
        error = inner
    return error


def error_of(cause: Cause) -> Exception:
    kind = REFUSALS.get(cause.code, Refused) if 400 <= cause.code < 500 else Unavailable
    return kind(cause.message)
