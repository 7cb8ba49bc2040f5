"""Every error has one shape. It extends DMOJ's own, and has the `status` that the paper's script reads."""

import logging
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from codearena_dmoj.errors import Refused, TooMany
from codearena_dmoj.wire.replies import Error

logger = logging.getLogger("django.request")


def replying(success: Any) -> dict[Any, Any]:
    """A route's `response`, with the errors."""
    return {200: success, frozenset({400, 401, 403, 404, 409, 413, 429}): Error}


def error_response(status: int, message: str) -> HttpResponse:
    response = JsonResponse({"status": "error", "error": {"code": status, "message": message}}, status=status)
    if status == 401:
        response["WWW-Authenticate"] = 'Bearer realm="API"'
    return response


def handle_errors(api: NinjaAPI) -> None:
    for kind in (Exception, Http404, HttpError, ValidationError, AuthenticationError):  # ninja's own handlers
        api.add_exception_handler(kind, _response_to)


def _response_to(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    # Ninja wraps whatever goes wrong while it reads the body.
    if isinstance(error, HttpError) and isinstance(error.__cause__, Refused | RequestDataTooBig):
        error = error.__cause__
    if isinstance(error, Refused):
        response = error_response(error.status, str(error))
        if isinstance(error, TooMany):
            response["Retry-After"] = error.retry_after_seconds
        return response
    if isinstance(error, AuthenticationError):
        return error_response(401, "Send a valid token, as `Authorization: Bearer TOKEN`.")
    if isinstance(error, ValidationError):
        cause = error.errors[0]
        # A location starts with the part of the request, and then the name of the view's parameter.
        place = ".".join(map(str, cause["loc"][2:] or cause["loc"][-1:]))[:200]
        status = 413 if cause["type"] == "too_long" else 400
        return error_response(status, f"{place}: {cause['msg'].removeprefix('Value error, ')}")
    if isinstance(error, RequestDataTooBig):
        return error_response(
            413, f"The request is over the limit of {settings.DATA_UPLOAD_MAX_MEMORY_SIZE:,} bytes."
        )
    if isinstance(error, HttpError):
        return error_response(error.status_code, str(error))
    if isinstance(error, SuspiciousOperation):
        return error_response(400, "The request cannot be read.")
    if isinstance(error, Http404):
        return error_response(404, "Not found.")
    if isinstance(error, OperationalError | InterfaceError):  # it is restarting, or its disk is full
        logger.error("The database failed on %s: %s", request.path, error)
        response = error_response(503, "The arena's database is not available. Try again in a moment.")
        response["Retry-After"] = 5
        return response
    logger.exception("Internal error on %s", request.path)
    return error_response(500, "The arena failed. Its log has the cause.")
