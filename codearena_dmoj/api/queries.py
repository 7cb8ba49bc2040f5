"""Ninja passes over a query parameter that it does not know. A misspelt filter would then give everything."""

from functools import wraps
from typing import Any

from django.http import HttpRequest
from ninja import Router
from ninja.operation import Operation

from codearena_dmoj.errors import UnknownFilter


def refusing_unknown_filters(router: Router) -> Router:
    for route in router.path_operations.values():
        for operation in route.operations:
            _guard(operation)
    return router


def _guard(operation: Operation) -> None:
    view = operation.view_func
    models: list[Any] = operation.models
    queries = [model for model in models if model.__ninja_param_source__ == "query"]
    known = [name for query in queries for name in query.__ninja_flatten_map__]

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> Any:
        for name in request.GET:
            if name not in known:
                raise UnknownFilter(name, known)
        return view(request, **arguments)

    operation.view_func = guarded
