from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, Field

MAX_PAGE_SIZE = 1000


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
