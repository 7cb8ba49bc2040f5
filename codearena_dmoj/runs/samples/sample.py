"""One answer to one problem."""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ConfigDict, field_validator, model_validator

from codearena_dmoj.common.storable import storable_json
from codearena_dmoj.errors import TooLarge
from codearena_dmoj.llm.extraction import as_submitted, completed, extract_code
from codearena_dmoj.llm.questions import Question
from codearena_dmoj.llm.replies import Reply
from codearena_dmoj.llm.sizes import within_limit
from judge_executors.languages import find_language
from problem_importers.rows import Row, TaskId

CODE_FIELDS = ("solution", "completion", "response")  # the first that has any text is judged


class Sample(BaseModel):
    model_config = ConfigDict(extra="allow")

    task_id: TaskId
    solution: str | None = None
    completion: str | None = None
    response: str | None = None
    language: str = ""

    @field_validator("language")
    @classmethod
    def _usual_spelling(cls, spelling: str) -> str:
        return find_language(spelling).name if spelling.strip() else ""

    @model_validator(mode="after")
    def _has_code(self) -> "Sample":
        if all(getattr(self, field) is None for field in CODE_FIELDS):
            raise ValueError('no code found. Give one of "solution", "completion" or "response"')
        return self

    @model_validator(mode="after")
    def _has_storable_metadata(self) -> "Sample":
        try:
            storable_json(self.metadata)
        except TooLarge as error:
            raise ValueError(str(error).lower().rstrip(".")) from None
        return self

    @property
    def metadata(self) -> dict[str, Any]:
        given = [field for field in CODE_FIELDS if getattr(self, field)]
        return {**(self.model_extra or {}), **{field: getattr(self, field) for field in given[1:]}}

    @property
    def reply(self) -> Reply | None:
        """If its code is to be taken from a raw reply."""
        if self.solution or self.completion or self.response is None:
            return None
        return Reply(text=self.response, finish_reason=str(self.metadata.get("finish_reason", ""))[:40])

    def bare_source(self) -> str | None:
        """If it is bare, whole code, for which `source_for` gives the same whatever the question."""
        is_bare = self.solution and as_submitted(self.solution, Question("", self.language)) == self.solution
        return within_limit(self.solution or "", self.language) if is_bare else None

    def source_for(self, question: Question) -> str:
        if self.solution:
            return within_limit(as_submitted(self.solution, question), question.language)
        if self.completion:
            return within_limit(completed(self.completion, question), question.language)
        return extract_code(self.response or "", question)


@dataclass(frozen=True)
class PlacedSample:
    place: str  # its file and line
    sample: Sample
    other_ids: tuple[str, ...] = ()  # what else its task id may stand for, the likeliest first
    position: int | None = None  # of its problem in the data set, where the file names none
    fault: str = ""  # why the provider gave no answer


def sample_in(row: Row, language: str) -> Sample:
    """A null answer is a model's silence. `language` is for a sample that names none."""
    silent = [
        key for key, value in row.fields.items() if value is None and key.strip().lower() in CODE_FIELDS
    ]
    sample = Row(row.place, row.fields | dict.fromkeys(silent, "")).parse(Sample, "a sample")
    sample.language = sample.language or language
    return sample
