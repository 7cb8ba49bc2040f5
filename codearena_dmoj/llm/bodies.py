"""Reading what an OpenAI-compatible server sent. This loads without the SDK."""

from collections.abc import Iterable
from typing import Any

from codearena_dmoj.llm.faults import PromptRefused, is_filtered


class ErrorInReply(Exception):
    """Gateways send another server's error with the status 200."""

    def __init__(self, body: Any) -> None:
        code = body.get("code") if isinstance(body, dict) else None
        self.body, self.status = body, code if isinstance(code, int) and 400 <= code < 600 else 502


def message_in(body: object) -> str:
    while isinstance(body, dict | list) and body:
        inner = body[0] if isinstance(body, list) else body.get("message") or body.get("error")
        if not inner:
            break
        body = inner
    return str(body or "no message")


def joined(chunks: Iterable[dict[str, Any]]) -> dict[str, Any]:
    """The fields of a `Reply`, from a whole completion or the chunks of a stream."""
    text, reasoning, finish_reason, has_message = [], [], "", False
    usage: dict[str, Any] = {}
    for chunk in chunks:
        choice = (chunk.get("choices") or [{}])[0]
        if error := chunk.get("error") or choice.get("error"):
            raise ErrorInReply(error)
        message = choice.get("message") or choice.get("delta") or {}
        if isinstance(choice.get("text"), str):  # from the completions route
            message = {"content": choice["text"]}
        has_message |= bool(message)
        text.append(_text_of(message.get("content")) or message.get("refusal") or "")
        reasoning.append(_text_of(message.get("reasoning_content") or message.get("reasoning")))
        finish_reason = choice.get("finish_reason") or finish_reason
        usage = chunk.get("usage") or usage
    if is_filtered(finish_reason):
        raise PromptRefused(f"Its filter stopped the reply ({finish_reason[:40]}).")
    if not has_message or finish_reason in ("error", "abort", "insufficient_system_resource"):
        raise ValueError("it has no choices, or the server gave up")
    texts = {"text": "".join(text), "reasoning": "".join(reasoning)}
    return {**texts, "finish_reason": str(finish_reason)[:40], **_token_counts(usage)}


def _token_counts(usage: dict[str, Any]) -> dict[str, int]:
    """Here reasoning is part of the completion. Some providers have it only in the total, or apart."""
    given = usage | (usage.get("completion_tokens_details") or {})
    names = ("prompt_tokens", "completion_tokens", "reasoning_tokens", "total_tokens")
    counts = {
        name: given[name] for name in names if type(given.get(name)) is int and 0 <= given[name] < 2**30
    }
    completion, reasoning = counts.get("completion_tokens", 0), counts.get("reasoning_tokens", 0)
    in_total = counts.pop("total_tokens", 0) - counts.get("prompt_tokens", 0)
    if whole := max(in_total, completion + reasoning if reasoning > completion else completion):
        counts["completion_tokens"] = whole
    return counts


def _text_of(content: Any) -> str:
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return content or ""


def as_chat_completion(response: dict[str, Any]) -> dict[str, Any]:
    """Of a body from the Responses API."""
    messages = (item for item in response.get("output") or () if item.get("type") == "message")
    parts = (part for message in messages for part in message.get("content") or ())
    text = "".join(part.get("text") or part.get("refusal") or "" for part in parts)
    reason = (response.get("incomplete_details") or {}).get("reason") or "stop"
    choice = {
        "message": {"content": text},
        "finish_reason": "length" if reason == "max_output_tokens" else reason,
    }
    usage = response.get("usage") or {}
    counts = {"prompt_tokens": usage.get("input_tokens"), "completion_tokens": usage.get("output_tokens")}
    return {"choices": [choice], "usage": counts, "error": response.get("error")}
