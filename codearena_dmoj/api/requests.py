"""Reading a request: its body, its filters and the page that it asks for."""

import json
from collections.abc import Sequence
from functools import wraps
from typing import Any

from django.http import HttpRequest
from ninja import Router
from ninja.operation import Operation
from ninja.parser import Parser
from pydantic import BaseModel, Field

from codearena_dmoj.analysis.scope import Scope, scope_of
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.errors import Refused, UnknownFilter
from codearena_dmoj.models import Account
from codearena_dmoj.wire.inputs import Label

MAX_PAGE_SIZE = 1000
FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")


class Paging(BaseModel):
    limit: int = Field(100, ge=1, le=MAX_PAGE_SIZE)
    offset: int = Field(0, ge=0, lt=2**31)

    def of(self, items: Any) -> Any:
        """This page of a sequence or a query."""
        return items[self.offset : self.offset + self.limit]


class OptionalPaging(BaseModel):
    """For a list that is worked out as a whole."""

    limit: int | None = Field(None, ge=1, lt=2**31, description="By default, the whole list.")
    offset: int = Field(0, ge=0, lt=2**31)

    def page(self, items: Sequence[object]) -> dict[str, object]:
        return {"items": items[self.offset :][: self.limit], "count": len(items)}


class ScopeQuery(Filters):
    model: Label | None = Field(None, description="Only this account. By default, all ranked ones.")
    run: Label | None = Field(None, description="Only this run: its number, or MODEL@NAME.")

    def scope(self, viewer: Account) -> Scope:
        return scope_of(self.model, self.run, self.filters(), viewer)


class BodyParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        # `curl -d` labels JSON as a form.
        if request.content_type in FORMS and not request.body.lstrip().startswith(b"{"):
            return request.POST.dict()
        try:
            body = json.loads(request.body)
            # JSON can spell half a surrogate pair, which nothing else can hold.
            body = json.loads(json.dumps(body, ensure_ascii=False).encode(errors="replace"))
        except RecursionError:
            raise Refused("Cannot parse the body: it is nested too deeply.") from None
        except ValueError as error:
            raise Refused(f"Cannot parse the body as JSON: {error}.") from None
        if not isinstance(body, dict):
            raise Refused("The body must be a JSON object.")
        return body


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
