"""What is kept of a model's reply, beside the code that was taken from it."""

from codearena_dmoj.common.storable import storable_json
from codearena_dmoj.llm.markup import parts_of
from codearena_dmoj.llm.replies import Reply
from codearena_dmoj.wire import inputs

MAX_KEPT_REPLY_LENGTH = 1_000_000  # so that a runaway reply still fits in a request to a site


def transcript_of(reply: Reply) -> inputs.SentTranscript:
    parts = parts_of(reply.text)
    derived = {
        "reply": reply.text[:MAX_KEPT_REPLY_LENGTH],
        "reasoning": reply.reasoning or parts.reasoning,
        # A model may also just forget its closing fence, so the provider's word comes first.
        "is_truncated": reply.finish_reason == "length" if reply.finish_reason else parts.is_cut_off,
    }
    return inputs.SentTranscript.model_validate(storable_json(reply.model_dump() | derived))
