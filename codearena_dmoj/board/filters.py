"""Narrowing a board. The command line, the API and the pages all take these filters."""

import datetime
from typing import TypeVar

from django.db.models import QuerySet
from pydantic import BaseModel, ConfigDict, Field, field_validator

from codearena_dmoj.common.storable import MAX_SOUGHT_LENGTH, storable_text
from codearena_dmoj.models import PublishedProblem, StoredProblem
from judge_executors.languages import find_language

AnyProblem = TypeVar("AnyProblem", StoredProblem, PublishedProblem)


class Filters(BaseModel):
    model_config = ConfigDict(frozen=True)

    language: str | None = Field(None, description="Only attempts in this language.")
    dataset: str | None = Field(None, description="Only problems of this data set.")
    tag: str | None = Field(None, description="Only problems with this tag.")
    difficulty: str | None = Field(None, description="Only problems of this difficulty.")
    since: datetime.date | None = Field(None, description="Only problems dated this day or later.")
    until: datetime.date | None = Field(None, description="Only problems dated this day or earlier.")

    @field_validator("*", mode="before")
    @classmethod
    def _blank_is_unset(cls, value: object) -> object:
        return storable_text(value).strip()[:MAX_SOUGHT_LENGTH] or None if isinstance(value, str) else value

    @field_validator("language")
    @classmethod
    def _usual_spelling(cls, spelling: str | None) -> str | None:
        return spelling and find_language(spelling).name

    def filters(self) -> "Filters":
        """Without the fields that a query has added."""
        return Filters(**self.model_dump(include=set(Filters.model_fields)))

    def narrow(self, problems: QuerySet[AnyProblem]) -> QuerySet[AnyProblem]:
        lookups = {
            "dataset__iexact": self.dataset,
            "difficulty__iexact": self.difficulty,
            "date__gte": self.since,
            "date__lte": self.until,
        }
        problems = problems.filter(**{lookup: value for lookup, value in lookups.items() if value})
        if not self.tag:
            return problems
        # SQLite cannot look inside a JSON list.
        wanted, tags = self.tag.casefold(), problems.values_list("id", "tags")  # type: ignore[misc]
        return problems.filter(id__in=[pk for pk, own in tags if wanted in map(str.casefold, own)])


class RankingFilters(Filters):
    contest: str | None = Field(None, description="On a DMOJ site, only the contest with this key.")
