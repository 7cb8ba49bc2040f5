import json
import subprocess
import threading

import pytest
from django.utils import timezone
from pydantic import ValidationError

from codearena_dmoj.core.host import current_host
from codearena_dmoj.exports.tables import JOBS
from codearena_dmoj.models import HeldReply, Submission, Transcript
from tests.arena import eventually
from tests.codearena_dmoj.caller import Caller
from tests.codearena_dmoj.helpers import add_problem, board
from tests.contracts.run import stored
from tests.contracts.turns import SUBTRACTS, SUM, TurnsContract
from tests.provider import failure, fenced


@pytest.fixture
def ask(run, provider):
    add_problem(1, example_count=1)

    def ask(*options, turns=3, status=0):
        common = "--model", "m", "--base-url", provider.url, "--retries", 0, "-j", 1, "--json"
        ran = run("run", *common, "--turns", turns, *options, status=status)
        ran.results = [
            line["verdict"] or line["failure"] for line in map(json.loads, ran.stdout.splitlines())
        ]
        return ran

    return ask


def test_the_model_revises_on_public_feedback_and_every_turn_is_kept(ask, run, provider, tmp_path):
    provider.play("", f"<think>Hm.</think>{SUBTRACTS}", fenced(SUM))
    assert ask(turns=5).results == ["AC"]
    messages = provider.requests[-1]["messages"]
    assert [message["role"] for message in messages] == ["user", "assistant", "user", "assistant", "user"]
    assert messages[3]["content"] == SUBTRACTS.strip()
    assert "Input:\n1 2\nExpected:\n3\nYour output:\n-1" in messages[4]["content"]
    assert "5 7" not in repr(provider.requests)

    job = Caller("reader").read(f"submission/{Submission.objects.get().pk}?reveal=true")["job"]
    turns = job["trajectory"]
    assert [turn["feedback"] for turn in turns[:2]] == [messages[2]["content"], messages[4]["content"]]
    assert [(turn["public_passed"], turn["is_last"]) for turn in turns] == [(0, False), (0, False), (1, True)]
    assert (job["reply"], turns[2]["source"]) == (fenced(SUM), f"{SUM}\n")
    assert (job["completion_tokens"], job["run"]["settings"]["turns"]) == (90, 5)
    assert not HeldReply.objects.exists()

    run("export", tmp_path / "out", "--format", "jsonl")
    (exported,) = (tmp_path / "out").rglob("jobs*.jsonl")
    assert json.loads(json.loads(exported.read_text())["trajectory"]) == turns


def test_it_is_an_entry_apart_from_one_shot_runs(ask, run, provider):
    provider.play(SUBTRACTS)
    assert (ask(turns=1).results, ask(turns=2).results, len(provider.requests)) == (["WA"], ["WA"], 3)
    assert set(board(run)) == {"m", "m (2 turns)"}
    assert "another number of turns" in ask("--account", "m", status=2).stderr
    assert "another number of turns" in ask("--account", "m (2 turns)", turns=1, status=2).stderr


@pytest.mark.slow
def test_a_providers_fault_or_a_spent_budget_loses_no_turn(ask, provider):
    provider.play(SUBTRACTS, failure(500, "Oops"), SUBTRACTS, fenced(SUM))
    assert ask(status=1).results == ["provider_error"]
    assert ask("--token-budget", 150).results == ["not_asked"]
    assert ask().results == ["AC"]
    assert [len(request["messages"]) for request in provider.requests] == [1, 3, 3, 5]


@pytest.mark.slow
def test_the_last_answer_stands_when_the_context_is_full(ask, provider):
    provider.play(SUBTRACTS, failure(400, "The context is too long"))
    assert ask().results == ["WA"]
    assert len(Transcript.objects.get().trajectory) == 1


@pytest.mark.slow
def test_a_content_filter_is_not_the_models_failure(ask, provider):
    provider.play(SUBTRACTS, failure(400, "It was flagged by the content filter"), fenced(SUM))
    assert ask(status=1).results == ["provider_error"]
    assert ask().results == ["AC"]


@pytest.mark.slow
def test_a_fault_of_the_judge_is_no_feedback(ask, provider, monkeypatch):
    provider.play(fenced(SUM))
    with monkeypatch.context() as broken:
        broken.setattr("judge_executors.pool.judge_python", lambda: "/bin/false")
        assert ask(status=1).results == ["judge_error"]
    assert (ask().results, len(provider.requests)) == (["AC"], 1)


def test_a_site_says_how_to_run_turns(ask, monkeypatch):
    monkeypatch.setattr(type(current_host()), "has_sandbox", False)
    assert "codearena prepare" in ask(status=2).stderr


@pytest.mark.slow
class TestStandalone(TurnsContract):
    def test_a_killed_run_goes_on_from_its_last_turn(self, arena, dataset, provider):
        command = f"run --model {arena.new_name('m')} --base-url {provider.url} --dataset {dataset} --turns 3"
        killed = threading.Event()
        provider.answer = lambda request: (
            SUBTRACTS if len(request["messages"]) < 5 else killed.wait() and fenced(SUM)
        )
        with subprocess.Popen([*arena.command, *command.split()], env=arena.environment) as running:
            eventually(lambda: len(provider.requests), 3)
            running.kill()
        killed.set()
        assert [line["verdict"] for line in arena.json_lines(*command.split())] == ["AC"]
        assert [len(request["messages"]) for request in provider.requests] == [1, 3, 5, 5]
        assert len(stored(arena, dataset)[0]["job"]["trajectory"]) == 3


def test_an_export_with_a_broken_trajectory_is_refused():
    row = {"id": 1, "order": 1, "account": "m", "problem": "p", "language": "c", "created_at": timezone.now()}
    assert JOBS.shape.model_validate(row | {"trajectory": '[{"reply": "Hello"}]'}).trajectory
    with pytest.raises(ValidationError, match="reply"):
        JOBS.shape.model_validate(row | {"trajectory": '[{"said": "Hello"}]'})
