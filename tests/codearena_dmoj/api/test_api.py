"""Signing in, submitting, lists and limits."""

import datetime

import pytest
from django.test import override_settings
from django.utils import timezone

from codearena_dmoj.models import Run, SignInTry, Submission, Transcript
from tests.arena import SUM, WRONG
from tests.codearena_dmoj.caller import Caller
from tests.codearena_dmoj.helpers import add_problem, add_result

CODE = {"problem": "apps7", "language": "python", "source": SUM}


@pytest.fixture
def caller(empty_home):
    add_problem(7)
    return Caller("generator", "org/Model")


@pytest.mark.parametrize("problem", ["apps7", "7", 7])
def test_a_submission_has_no_verdict_until_it_is_judged(caller, problem):
    made = caller.send("submission", {"problem": problem, "language": "PY3", "source": SUM})
    read = caller.read(f"submission/{made['id']}")
    assert [read[name] for name in ("problem", "language", "verdict", "counted")] == [
        "apps7",
        "python",
        None,
        False,
    ]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (CODE | {"problem": "nope"}, 404, "no problem"),
        (CODE | {"problem": "\0\ud800"}, 404, "no problem"),
        (CODE | {"language": "cobol"}, 400, "unknown language"),
        ({"problem": "apps7", "language": "python"}, 400, "source: Field required"),
        (CODE | {"job": {"prompt_tokens": -1}}, 400, "job.prompt_tokens"),
        (CODE | {"job": {"finish_reason": "content_filter"}}, 400, "no attempt"),
        (CODE | {"source": "#" * 17_000_000}, 413, "16,777,216 bytes"),
        ("{not json", 400, "parse"),
        ("[" * 100_000, 400, "nested"),
        ("[]", 400, "object"),
    ],
    ids=range(10),
)
def test_a_refusal_names_its_cause_and_stores_nothing(caller, body, status, cause):
    assert cause in caller.refusal("POST", "submission", body, status)
    assert not Submission.objects.exists()


def test_a_models_code_past_the_limit_is_refused_and_uses_up_its_attempt(caller):
    cause = caller.refusal("POST", "submission", CODE | {"source": "#" * 300_000}, 413)
    assert "262,144 characters" in cause and f"submission {Submission.objects.get().pk}" in cause
    assert "it has 300,000" in Submission.objects.get().source


def test_json_that_curl_labels_as_a_form_is_read(caller):
    body = '\ufeff{"problem": "apps7", "language": "c", "source": "a=1&b"}'
    caller.send("submission", body)
    caller.send("submission", body[1:], content_type="application/x-www-form-urlencoded")
    assert [each.source for each in Submission.objects.all()] == ["a=1&b"] * 2


def test_unknown_routes_methods_and_filters_get_the_one_error_shape(caller):
    caller.call("GET", "submission/abc", status=404)
    caller.call("GET", f"submission/{10**30}", status=404)
    assert set(caller.call("DELETE", "problem/", status=405)["Allow"].split(", ")) == {"GET", "POST"}
    assert "unknown language" in caller.refusal("GET", "ranking?language=cobol")
    assert caller.get("/?since=yesterday").status_code == 400


def test_a_key_makes_a_repeat_harmless_and_belongs_to_one_account(caller):
    key = {"headers": {"Idempotency-Key": "k"}}
    first = caller.send("submission", CODE, **key)["id"]
    assert caller.send("submission", CODE, **key)["id"] == first
    assert caller.send("submission", CODE | {"idempotency_key": "k"})["id"] == first
    assert "different" in caller.refusal("POST", "submission", CODE | {"source": WRONG}, 409, **key)
    assert Caller("generator").send("submission", CODE, **key)["id"] != first
    assert Submission.objects.count() == 2


@pytest.mark.parametrize(("verdict", "after"), [("IE", None), ("WA", "WA")])
def test_a_repeat_is_judged_again_only_after_a_fault(caller, verdict, after):
    caller.send("submission", CODE | {"idempotency_key": "k"})
    Submission.objects.update(verdict=verdict)
    assert caller.send("submission", CODE | {"idempotency_key": "k"})["verdict"] == after


def codes(batch):
    return [item["error"] and item["error"]["code"] for item in batch["items"]]


def test_a_batch_keeps_its_order_and_goes_on_after_a_refusal(caller):
    batch = caller.send(
        "submission/batch", {"items": [CODE, CODE | {"problem": "nope"}, CODE | {"source": WRONG}]}
    )
    assert codes(batch) == [None, 404, None]
    assert [each.source for each in Submission.objects.order_by("id")] == [SUM, WRONG]
    assert "200" in caller.refusal("POST", "submission/batch", {"items": [CODE] * 201}, 413)


def test_only_a_curator_submits_for_another_account(caller):
    batch = {"account": "other/Model", "items": [CODE]}
    caller.call("POST", "submission/batch", batch, 403)
    assert (
        Caller("curator").send("submission/batch", batch)["items"][0]["submission"]["account"]
        == "other/Model"
    )
    assert codes(caller.send("submission/batch", batch | {"account": "ORG/model"})) == [None]


def test_a_submission_brings_its_job_and_run(caller):
    job = {
        "reply": "Here: \0",
        "prompt_tokens": 9,
        "run": {"key": "r", "model": "m", "settings": {"seed": 1}},
    }
    items = [CODE | {"job": job | {"sample": n}, "idempotency_key": f"k{n}"} for n in (0, 1, 1)]
    last = caller.send("submission/batch", {"items": items})["items"][-1]["submission"]["id"]
    shown = caller.read(f"submission/{last}")["job"]
    assert (shown["reply"], shown["sample"], shown["run"]["settings"]) == ("Here: \ufffd", 1, {"seed": 1})
    assert (Transcript.objects.count(), Run.objects.count()) == (2, 1)


@override_settings(CODEARENA={"max_waiting": 2})
def test_a_full_queue_refuses_the_rest_but_not_a_repeat(caller):
    items = [CODE | {"idempotency_key": key} for key in "abca"]
    assert codes(caller.send("submission/batch", {"items": items})) == [None, None, 429, 429]
    assert caller.call("POST", "submission", items[2], 429)["Retry-After"] == "5"
    caller.call("POST", "submission/batch", {"items": items[2:]}, 429)
    caller.send("submission", items[0])
    Submission.objects.update(verdict="WA", is_solved=False)
    caller.send("submission", items[2])
    assert Submission.objects.count() == 3


@override_settings(CODEARENA={"requests_per_minute": 2})
def test_too_many_requests_stop_only_that_caller(caller):
    other, anyone = Caller("reader"), Caller()
    for each, route in ((caller, "problem"), (anyone, "ranking")):
        each.read(route), each.read(route)
        assert 1 <= int(each.call("GET", route, status=429)["Retry-After"]) <= 60
    other.read("problem")


def test_signing_in_ends_the_old_token_and_guessing_is_stopped(caller, run):
    run("account", "set", "org/Model", "--password", "secret")
    anyone, right = Caller(), {"username": "org/Model", "password": "secret"}
    token = anyone.send("authentication", right)["token"]
    caller.call("GET", "problem", status=401)
    anyone.call("GET", "problem", headers={"authorization": f"Bearer {token}"})

    for name in ["org/Model", "ORG_model"] * 5:  # its name and its username share one count
        anyone.call("POST", "authentication", {"username": name, "password": "guess"}, 401)
    assert 800 < int(anyone.call("POST", "authentication", right, 429)["Retry-After"]) <= 900
    anyone.call("POST", "authentication", {"username": "nobody", "password": "guess"}, 401)
    SignInTry.objects.update(tried_at=timezone.now() - datetime.timedelta(minutes=16))
    anyone.send("authentication", right)

    run("account", "set", "org/Model", "--inactive")
    anyone.call("POST", "authentication", right, 401)


def test_an_account_without_a_password_cannot_sign_in(caller):
    caller.call("POST", "authentication", {"username": "org/Model", "password": ""}, 401)


def test_problems_are_paged_and_filtered(caller):
    add_problem(8, title="Two Towers", tags=("Greedy",), difficulty="Hard")
    add_problem(8, "other", date=datetime.date(2024, 5, 1))

    def found(query):
        page = caller.read(f"problem/?{query}")
        return [item["id"] for item in page["items"]], page["count"]

    assert found("") == (["apps7", "apps8", "other8"], 3)
    assert found("limit=1&offset=1") == (["apps8"], 3)
    assert found("task_id=8") == (["apps8", "other8"], 2)
    assert found("tag=greedy") == found("search=tower") == found("difficulty=hard") == (["apps8"], 1)
    assert found("dataset=OTHER") == found("since=2024-01-01") == (["other8"], 1)
    assert found("kind=script") == ([], 0)
    assert "limit" in caller.refusal("GET", "problem?limit=1001")


def test_submissions_are_paged_and_filtered(caller):
    first, second = add_problem(8), add_problem(9, "other")
    rows = [("a", first, "WA"), ("a", first, "AC"), ("b", second, "AC", 10, "cpp"), ("b", first, None)]
    ids = [add_result(*row).pk for row in rows]

    def found(route):
        return [ids.index(item["id"]) for item in caller.read(route)["items"]]

    assert found("submission?counted=true") == [0, 2]
    assert found("submission?limit=2&offset=1") == found("submission?verdict=ac") == [1, 2]
    assert found("problem/apps8/submission/") == found("submission?problem=8") == [0, 1, 3]
    assert found("submission?language=C%2B%2B") == found("submission?dataset=other") == [2]
    assert found("problem/apps8/submission?account=B") == [3]
    assert found(f"submission?id={ids[3]}&id={ids[0]}") == [0, 3]
