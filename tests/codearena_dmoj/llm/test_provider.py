import email.utils
import time

import pytest

from codearena_dmoj.llm.faults import Hopeless, Passing, PromptRefused, ProviderError, fault_of
from codearena_dmoj.llm.provider import Provider
from codearena_dmoj.llm.settings import ModelSettings
from tests.provider import Raw, completion, events, failure

KEY = "sk-made-up-for-these-tests"


@pytest.fixture
def notes():
    return []


@pytest.fixture
def model(provider, notes, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", f"{KEY}\n")
    monkeypatch.setattr("codearena_dmoj.llm.provider.FIRST_WAIT_SECONDS", 0)
    return lambda **given: Provider(
        ModelSettings(**{"model": "m", "base_url": provider.url, **given}), notes.append
    )


def test_a_reply_is_recorded_with_what_was_sent(provider, model):
    provider.play(completion("Hi", reasoning_content="Hmm"))
    reply = model(extra={"seed": 1}).ask("Hello")
    messages = [{"role": "user", "content": "Hello"}]
    assert provider.requests == [{"model": "m", "messages": messages, "temperature": 0.7, "seed": 1}]
    assert provider.authorizations == [f"Bearer {KEY}"]
    assert (reply.text, reply.reasoning, reply.finish_reason, reply.tokens) == ("Hi", "Hmm", "stop", 100)
    assert (reply.prompt, reply.settings) == ("Hello", {"temperature": 0.7, "seed": 1})


def test_a_stream_is_joined_and_one_that_breaks_off_is_asked_again(provider, model):
    chunks = [
        {"choices": [{"delta": each}]} for each in ({"reasoning": "Hmm"}, {"content": "H"}, {"content": "i"})
    ]
    usage = {"prompt_tokens": 1, "completion_tokens": 3, "completion_tokens_details": {"reasoning_tokens": 2}}
    ending = {"choices": [{"delta": {}, "finish_reason": "stop"}]}, {"choices": [], "usage": usage}
    provider.play(events(*chunks[:2]), events({"error": {"message": "busy"}}), events(*chunks, *ending))
    reply = model(stream=True).ask("Hello")
    assert (reply.text, reply.reasoning, reply.tokens, reply.reasoning_tokens) == ("Hi", "Hmm", 4, 2)


@pytest.mark.parametrize(
    "answer",
    [
        failure(500, "Oops"),
        Raw({"choices": []}),
        Raw({"error": {"message": "Upstream failed", "code": 502}}),
        Raw(b"<html>"),
        Raw([]),
        completion("def f(", "error"),
        completion(7),
    ],
)
def test_a_fault_of_the_server_is_retried_and_is_never_a_reply(provider, model, notes, answer):
    provider.play(answer)
    with pytest.raises(Passing):
        model(retries=2).ask("Hello")
    assert (len(provider.requests), len(notes)) == (3, 2)


def test_a_rate_limit_is_waited_for_as_asked_and_the_wait_is_shown(provider, model, notes):
    provider.play(failure(429, "Slow down", headers={"Retry-After": "0.2"}), "Hi")
    assert model().ask("Hello").text == "Hi"
    assert notes == ["HTTP 429: Slow down (trying again in 0.2 s)"]


def test_each_way_to_ask_for_a_wait_is_read():
    def wait(headers, body=""):
        return fault_of(429, "", body, headers).wait_seconds

    assert wait({"retry-after": "2"}) == wait({"retry-after-ms": "2000"}) == wait({}, "Try again in 2s.") == 2
    assert 500 < wait({"retry-after": email.utils.formatdate(time.time() + 600)}) <= 600
    assert wait({"retry-after": "soon"}) is wait({"retry-after": "nan"}) is None


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (failure(429, "Check your plan", "insufficient_quota"), "quota is spent.*Check your plan"),
        (failure(429, "Limit on requests per day"), "quota is spent"),
        (failure(402, "Add credit"), "quota is spent"),
        (failure(429, "Later", headers={"Retry-After": "7200"}), "wait of 120 minutes"),
        (failure(401, "Who are you?"), "refuses the API key.*Who are you"),
        (Raw([{"error": {"message": "API key not valid."}}], 400), "refuses the API key"),
        (Raw({"error": "model 'm' not found"}, 404), "does not know this model.*'m' not found"),
        (failure(400, "m is not a valid model ID"), "does not know this model"),
    ],
)
def test_a_hopeless_request_is_made_once(provider, model, answer, cause):
    provider.play(answer)
    with pytest.raises(Hopeless, match=cause):
        model().ask("Hello")
    assert len(provider.requests) == 1


def test_a_prompt_that_is_too_long_fails_alone(provider, model):
    provider.play(failure(400, "This model's maximum context length is 8 tokens. Lower max_tokens."))
    with pytest.raises(PromptRefused):
        model(max_tokens=5).ask("Hello")
    assert len(provider.requests) == 1


def test_refused_fields_are_mended_once_and_remembered(provider, model, notes):
    def answer(request):
        if "max_tokens" in request:
            return failure(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        if "temperature" in request:
            return failure(400, "Unsupported value: 'temperature' does not support 0.7 with this model.")
        return "Hi"

    provider.answer = answer
    asked = model(max_tokens=9, retries=0)
    assert asked.ask("One").settings == asked.ask("Two").settings == {"max_completion_tokens": 9}
    assert len(provider.requests) == 4
    assert notes == [
        "m refuses max_tokens, so max_completion_tokens is sent instead.",
        "m refuses temperature, so it is left out.",
    ]


def test_reasoning_that_uses_the_whole_budget_is_an_empty_reply(provider, model):
    provider.play(completion(None, "length"))
    reply = model().ask("Hello")
    assert (reply.text, reply.finish_reason) == ("", "length")


def test_no_secret_reaches_a_reply_an_error_or_a_note(provider, model, notes):
    url = provider.url.replace("//", "//someone:hunter2@") + "?key=in-the-query"
    provider.play(f"Your key is {KEY}", failure(500, f"{KEY} at {url}"))
    asked = model(base_url=url, retries=1)
    assert asked.ask("Hello").text == "Your key is [secret]"
    with pytest.raises(ProviderError) as raised:
        asked.ask("Hello")
    said = f"{raised.value} {notes} {asked.host}"
    assert not [secret for secret in (KEY, "hunter2", "someone", "in-the-query") if secret in said]


def test_a_named_key_must_be_set(model):
    with pytest.raises(Hopeless, match="is not set"):
        model(api_key_env="CODEARENA_TEST_UNSET_KEY")
