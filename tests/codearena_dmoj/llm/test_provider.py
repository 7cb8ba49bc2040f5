import email.utils
import time
from contextlib import nullcontext

import pytest

from codearena_dmoj.llm.faults import (
    Hopeless,
    Passing,
    PromptRefused,
    PromptTooLong,
    ProviderError,
    RateLimited,
    fault_of,
)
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
    assert wait({}, "Please try again in 1m2.5s.") == 62.5
    assert wait({}, "'retryDelay': '34s'") == wait({}, "Retry after 34 seconds") == 34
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


VLLM = "'max_tokens' is too large: {}. This model's maximum context length is 4096 tokens; 900 input tokens"


@pytest.mark.parametrize(
    ("status", "said", "kind"),
    [
        (400, "max_tokens is too large: 99999. This model supports at most 999 completion tokens", Hopeless),
        (400, "max_tokens: 99999 > 8192, which is the maximum allowed number of output tokens", Hopeless),
        (400, "`max_tokens` must be at most `8192`, which is less than the `context_window`", Hopeless),
        (400, "Range of max_tokens should be [1, 8192]", Hopeless),
        (400, VLLM.format(8000), Hopeless),
        (400, VLLM.format(4000), PromptTooLong),
        (400, "prompt is too long: 250000 tokens > 200000 maximum", PromptTooLong),
        (400, "The input token count (9) exceeds the maximum number of tokens allowed (8)", PromptTooLong),
        (400, "Range of input length should be [1, 30720]", PromptTooLong),
        (400, "data_inspection_failed", PromptRefused),
        (400, "x-long-context is not a valid model ID", Hopeless),
        (400, "x-long-context takes no seed", ProviderError),
        (400, "Your credit balance is too low", Hopeless),
        (404, "The model x-long-context does not exist", Hopeless),
        (404, "No route for content-filter-7b", Hopeless),
        (403, "Your account has been flagged", Hopeless),
        (403, "m requires moderation. Your input was flagged for violence", PromptRefused),
        (413, "Request too large on tokens per minute (TPM)", PromptTooLong),
        (429, "Limit of 20 requests per minute reached. Upgrade for a higher daily limit", RateLimited),
        (429, "Too many requests. See your daily usage", RateLimited),
        (429, "Limit on tokens per day (TPD). Please try again in 7m2s", RateLimited),
        (429, "insufficient_quota: Allocated quota exceeded, please increase your quota limit", RateLimited),
        (429, "insufficient_quota: You exceeded your current quota. See error-code#token-limit", RateLimited),
        (429, "insufficient_quota: Free allocated quota exceeded", Hopeless),
        (429, "'quotaId': 'RequestsPerMinute', 'quotaId': 'RequestsPerDay', 'retryDelay': '9s'", Hopeless),
        (503, "insufficient quota upstream, context lost", Passing),
    ],
)
def test_the_status_decides_before_the_words(status, said, kind):
    assert type(fault_of(status, said, said, {})) is kind


def test_the_retries_outlast_a_limit_for_each_minute(provider, monkeypatch):
    asked, waits = Provider(ModelSettings(model="m", base_url=provider.url)), []
    monkeypatch.setattr(asked._stopped, "wait", waits.append)
    provider.answer = lambda _: "Hi" if sum(waits) > 75 else failure(429, "Slow down")
    assert asked.ask("Hello").text == "Hi"


def test_a_request_keeps_its_retries_while_others_get_replies(provider, model):
    asked = model(retries=1)

    def answer(request):
        if request["messages"][0]["content"] == "Other" or len(provider.requests) > 8:
            return "Hi"
        asked.ask("Other")
        return failure(429, "Slow down")

    provider.answer = answer
    assert asked.ask("Hello").text == "Hi"


@pytest.mark.parametrize(
    "answer",
    [
        completion("def f(", "content_filter"),
        Raw({"choices": [{"finish_reason": "content_filter: RECITATION"}]}),
    ],
)
def test_a_filtered_reply_is_no_reply(provider, model, answer):
    provider.play(answer)
    with pytest.raises(PromptRefused, match="filter"):
        model().ask("Hello")


@pytest.mark.parametrize(
    ("usage", "tokens"),
    [
        ({"completion_tokens": 5, "total_tokens": 115}, 115),
        ({"completion_tokens": 5, "completion_tokens_details": {"reasoning_tokens": 100}}, 115),
        ({"completion_tokens": 105, "reasoning_tokens": 100, "total_tokens": 115}, 115),
        (None, 102),
    ],
)
def test_reasoning_is_counted_once_wherever_it_is_reported(provider, model, usage, tokens):
    answer = completion("Hi!", reasoning_content="x" * 400)
    answer.body["usage"] = usage and usage | {"prompt_tokens": 10}
    provider.play(answer)
    assert model().ask("Hello").tokens == tokens


@pytest.mark.parametrize(
    ("fingerprint", "words", "tokens", "fits", "is_cut"),
    [
        ("fp_ollama", 5000, 4096, True, True),
        ("fp_ollama", 2000, 2050, False, True),
        ("fp_ollama", 2000, 2050, True, False),
        ("fp_ollama", 50, 70, False, False),
        (None, 5000, 4096, True, True),
        (None, 5000, 1234, True, False),
    ],
)
def test_a_reply_to_a_prompt_that_was_cut_is_no_reply(
    provider, model, fingerprint, words, tokens, fits, is_cut
):
    answer = completion("Hi")
    answer.body |= {"system_fingerprint": fingerprint, "usage": {"prompt_tokens": tokens}}
    uncut = Raw({}) if fits else Raw({"error": "the input length exceeds the context length"}, 400)
    provider.answer = lambda request: uncut if request.get("truncate") is False else answer
    with pytest.raises(PromptTooLong, match="OLLAMA_CONTEXT_LENGTH") if is_cut else nullcontext():
        assert model().ask("word " * words).text == "Hi"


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
