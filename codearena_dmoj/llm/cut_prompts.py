"""Noticing that a server cut a prompt to fit its context. Ollama does, and its reply does not say so."""

import re
from collections.abc import Sequence

import openai

OLLAMA = "fp_ollama"  # its `system_fingerprint`
FEWEST_TOKENS_AFTER_A_CUT = 1000  # it keeps about half of the context or more, and that is 2,048 or more


def was_cut(
    client: openai.OpenAI, model: str, messages: Sequence[dict[str, str]], tokens: int, fingerprint: object
) -> bool:
    """Of a prompt that was answered, and of which the server has read so many tokens."""
    is_short = tokens < sum(len(re.findall(r"\w+", each["content"])) for each in messages)  # a word takes one
    fills_a_context = tokens >= FEWEST_TOKENS_AFTER_A_CUT and tokens % 1024 in (0, 1023)
    if fingerprint != OLLAMA:  # a gateway may hide it, but may also leave cached tokens uncounted
        return is_short and fills_a_context
    if is_short:
        return True
    if len(messages) == 1 and tokens < FEWEST_TOKENS_AFTER_A_CUT:
        return False
    # Only its own API can be told not to cut, and then refuses.
    request = {"model": model, "messages": messages, "stream": False, "truncate": False}
    url = str(client.base_url.join("../api/chat"))
    try:
        client.post(url, body=request | {"options": {"num_predict": 1}}, cast_to=object)
    except openai.APIStatusError as error:
        return "context" in str(error.body) or fills_a_context
    return False
