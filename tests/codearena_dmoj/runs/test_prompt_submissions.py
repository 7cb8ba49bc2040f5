import datetime

import pytest
from django.utils import timezone

from codearena_dmoj.models import PromptUse, Submission
from codearena_dmoj.submissions.queue import judge_until_done
from tests.arena import SUM
from tests.codearena_dmoj.caller import Caller
from tests.codearena_dmoj.helpers import add_problem
from tests.provider import failure, fenced

BODY = {"problem": "apps1", "prompt": "Be brief. {{statement}}"}


@pytest.fixture
def caller(empty_home):
    add_problem(1)
    return Caller("generator")


def test_the_curators_model_answers_and_its_code_is_the_callers_attempt(caller, prompt_model):
    prompt_model.play(fenced(SUM))
    sent = caller.send("prompt", BODY | {"base_url": f"{prompt_model.url}/mine", "max_tokens": 10**6})
    judge_until_done(Submission.objects.all(), jobs=1)
    found = caller.read(f"submission/{sent['id']}")
    assert (found["account"], found["verdict"], found["counted"]) == ("generator", "AC", True)
    assert (found["job"]["prompt"], found["job"]["run"]["model"]) == (
        "Be brief. Print the sum.",
        "org/helper",
    )
    assert prompt_model.requests[0]["max_tokens"] == 4096


def test_the_quota_is_for_a_day_and_a_fault_uses_none_of_it(caller, prompt_model):
    prompt_model.play(failure(401, "The operator's key is wrong"), "No.")
    assert "operator" not in caller.refusal("POST", "prompt", BODY, 502)
    assert not Submission.objects.exists()
    caller.send("prompt", BODY), caller.send("prompt", BODY)
    assert "2 prompts in 24 hours" in caller.refusal("POST", "prompt", BODY, 429)
    assert len(prompt_model.requests) == 3
    PromptUse.objects.update(created_at=timezone.now() - datetime.timedelta(hours=25))
    caller.send("prompt", BODY)


@pytest.mark.parametrize(
    ("fields", "status", "cause"),
    [
        ({"model": "other"}, 400, "Use one of: helper"),
        ({"language": "cobol"}, 400, "unknown language"),
        ({"problem": "none"}, 404, "no problem"),
        ({"prompt": " "}, 400, "empty"),
        ({"prompt": "x" * 50_001}, 413, "50,000 characters"),
        ({"prompt": "{{problem}}" * 11}, 413, "10 fields"),
    ],
)
def test_a_bad_request_costs_nothing(caller, prompt_model, fields, status, cause):
    assert cause in caller.refusal("POST", "prompt", BODY | fields, status)
    assert not (prompt_model.requests or PromptUse.objects.exists())


def test_an_arena_with_no_model_takes_no_prompts(caller):
    assert "takes no prompts" in caller.refusal("POST", "prompt", BODY)
