"""The output file of OpenAI's batch API, from the chat, completions or responses route."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from codearena_dmoj.llm.bodies import ErrorInReply, as_chat_completion, joined, message_in
from codearena_dmoj.llm.faults import PromptRefused
from codearena_dmoj.runs.samples.sample import PlacedSample, sample_in
from problem_importers.findings import InputError
from problem_importers.rows import Row, TaskId

# Ids must be unique in a batch, so people number the samples of a problem.
SAMPLE_NUMBER = re.compile(r"(?i)[-_#:|. ]+(?:sample[-_ ]?|[ns])?\d+$")
MAX_MESSAGE_LENGTH = 300


class Response(BaseModel):
    status_code: int = 200
    body: dict[str, Any] | None = None


class Line(BaseModel):
    custom_id: TaskId
    response: Response | None = None
    error: Any = None


def is_its_row(row: Row) -> bool:
    return "custom_id" in row.fields and "task_id" not in row.fields


def samples_in(row: Row, language: str) -> Iterator[PlacedSample]:
    if "url" in row.fields:
        raise InputError(f"{row.place}: this is a batch's input. Give its output file.")
    line = row.parse(Line, "a line of a batch's output")
    ids = (line.custom_id, SAMPLE_NUMBER.sub("", line.custom_id))
    other_ids = tuple(spelling for each in ids for spelling in (each, re.sub(r"[-_](?=\d+$)", "/", each)))
    try:
        answers = list(_answers(line))
    except (AttributeError, TypeError, LookupError):
        raise InputError(f"{row.place}: its body is not that of a model's reply.") from None
    for fields, fault in answers:
        sample = sample_in(Row(row.place, {"task_id": line.custom_id, **fields}), language)
        yield PlacedSample(row.place, sample, other_ids, fault=fault[:MAX_MESSAGE_LENGTH])


def _answers(line: Line) -> Iterator[tuple[dict[str, Any], str]]:
    """A sample's fields for each choice, and the provider's fault if there was one."""
    body = line.response.body if line.response else None
    if line.error or not body or (line.response and line.response.status_code != 200):
        yield {"response": ""}, message_in(line.error or body)
        return
    completion = as_chat_completion(body) if "output" in body else body
    for choice in completion.get("choices") or [{}]:
        try:
            found = joined([completion | {"choices": [choice]}])
        except ErrorInReply as error:
            yield {"response": ""}, message_in(error.body)
        except (PromptRefused, ValueError) as error:
            yield {"response": ""}, str(error)
        else:
            field = "completion" if "text" in choice else "response"
            yield (
                {field: found["text"], "finish_reason": found["finish_reason"], "model": body.get("model")},
                "",
            )
