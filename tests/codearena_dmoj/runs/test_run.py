import json
import threading

import pytest
from django.core import serializers

from codearena_dmoj.models import Account, HeldReply, Run, Submission, Transcript
from judge_executors.problem import Case, Script
from problem_importers.tasks import BUILTIN
from tests.arena import SUM, WRONG, eventually
from tests.codearena_dmoj.helpers import add_problem, board, evaluate
from tests.provider import Raw, completion, failure, fenced, prompt_of

C_SUM = '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d", a + b); }'
ONE_BY_ONE = "--concurrency", 1


@pytest.fixture
def ask(run, provider):
    """Runs the model `m`, which by default answers rightly."""
    provider.play(fenced(SUM))

    def ask(*options, status=0):
        common = "--model", "m", "--base-url", provider.url, "--retries", 0, "-j", 1, "--json"
        ran = run("run", *common, *options, status=status)
        ran.lines = [json.loads(line) for line in ran.stdout.splitlines()]
        ran.results = [line.get("verdict") or line.get("failure") for line in ran.lines]
        return ran

    return ask


def test_a_job_links_all_that_was_sent_and_said_and_no_secret(ask, provider, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-made-up")
    add_problem(1)
    reply = f"<think>Add\0them.</think>{fenced(SUM)}"
    provider.play(failure(400, "temperature is not supported"), reply)
    assert ask("--max-tokens", 50, "--base-url", provider.url.replace("//", "//me:hunter2@")).results == [
        "AC"
    ]
    job = Transcript.objects.get()
    assert (job.prompt, job.reply) == (provider.prompts[1], reply.replace("\0", "\ufffd"))
    assert (job.reasoning, job.finish_reason, job.completion_tokens) == ("Add\ufffdthem.", "stop", 30)
    assert (job.settings, job.submission.run.settings) == (
        {"max_tokens": 50},
        {"max_tokens": 50, "temperature": 0.7},
    )
    assert job.prompt_version.startswith("unified-")
    assert (job.submission.source, len(job.submission.cases)) == (f"{SUM}\n", 2)
    stored = serializers.serialize("json", [job, job.submission.run, job.submission])
    assert "sk-made-up" not in stored and "hunter2" not in stored
    assert not HeldReply.objects.exists()


def test_the_first_language_counts_even_if_its_reply_comes_last(ask, run, provider):
    add_problem(1)

    def answer(request):
        if "```c\n" in prompt_of(request):
            return fenced(C_SUM, "c")
        eventually(HeldReply.objects.count, 1)
        return fenced(WRONG)

    provider.answer = answer
    assert ask("--language", "python", "--language", "C").results == ["WA", "AC"]
    assert (board(run)["m"]["solved"], board(run, "--language", "c")["m"]["solved"]) == (0, 1)


def test_a_provider_fault_is_no_attempt_and_later_samples_wait_for_it(ask, run, provider):
    add_problem(1), add_problem(2)
    provider.play(failure(500, "Oops"), fenced(SUM))
    assert ask("-n", 2, *ONE_BY_ONE).results == ["provider_error", "held", "AC", "AC"]
    assert board(run)["m"]["attempted"] == 1

    provider.play(fenced(WRONG))
    assert ask("-n", 2).results == ["WA", "AC", "AC", "AC"]
    assert len(provider.requests) == 5
    assert (board(run)["m"]["attempted"], board(run)["m"]["solved"]) == (2, 1)


def test_a_spent_quota_stops_the_run_and_keeps_its_work(ask, run, provider):
    for task_id in range(3):
        add_problem(task_id)
    provider.play(fenced(SUM), failure(429, "Check your plan", "insufficient_quota"))
    ran = ask(*ONE_BY_ONE, status=1)
    assert ran.results == ["AC", "provider_error", "not_asked"]
    assert "quota is spent. HTTP 429: Check your plan" in ran.stderr
    assert board(run)["m"]["solved"] == 1


def test_a_provider_that_always_fails_gives_no_score_and_is_not_asked_for_ever(ask, run, provider):
    add_problem(1)
    provider.play(failure(500, "Oops"))
    assert "there is no score" in ask(status=1).stderr
    assert "16 requests in a row have failed" in ask("-n", 50, *ONE_BY_ONE, status=1).stderr
    assert (len(provider.requests), board(run)) == (17, {})


def test_an_empty_reply_that_was_cut_off_is_an_attempt(ask, run, provider):
    add_problem(1)
    provider.play(completion(None, "length"))
    ran = ask()
    assert (ran.results, ran.lines[0]["truncated"]) == (["NC"], True)
    assert "cut off: 1 (100.0%)" in ran.stderr
    assert board(run)["m"]["attempted"] == 1


def test_more_problems_or_samples_extend_a_run_and_another_set_up_is_a_new_one(ask, provider, tmp_path):
    add_problem(1), add_problem(2)
    (tmp_path / "mine.txt").write_text("Solve: {{statement}}")
    steps = [["--limit", 1], [], ["-n", 2], ["--temperature", 0], ["--prompt", tmp_path / "mine.txt"]]
    seen = [(len(ask(*step).lines), len(provider.requests), Run.objects.count()) for step in steps]
    assert seen == [(1, 1, 1), (2, 2, 1), (4, 4, 1), (2, 6, 2), (2, 8, 3)]
    assert provider.prompts[-1] == "Solve: Print the sum.\n"


def test_the_token_budget_covers_the_whole_run(ask, provider):
    add_problem(1)
    for _ in range(2):
        ran = ask("-n", 3, "--token-budget", 150, *ONE_BY_ONE)
        assert (ran.results, len(provider.requests)) == (["AC", "AC", "not_asked"], 2)
        assert "budget of 150 tokens is spent" in ran.stderr


def test_judging_goes_on_while_a_reply_is_awaited(ask, provider):
    add_problem(1), add_problem(2, statement="Wait.")

    def answer(request):
        if "Wait." in prompt_of(request):
            eventually(Submission.objects.filter(verdict="AC").count, 1)
        return fenced(SUM)

    provider.answer = answer
    assert ask().results == ["AC", "AC"]


def test_eight_requests_are_under_way_at_once(ask, provider):
    add_problem(1)
    together = threading.Barrier(8, timeout=60)
    provider.answer = lambda _: f"No code from {together.wait()}."
    assert ask("-n", 8).results == ["NC"] * 8


def test_a_dry_run_counts_only_offered_jobs_and_changes_nothing(ask, provider):
    add_problem(1)
    add_problem(2, kind="script", script=Script("f"), cases=(Case("assert f()"),))
    (line,) = ask("--language", "c", "--language", "python", "-n", 3, "--dry-run").lines
    assert line["jobs"] == 9
    assert "Print the sum." in line["prompt"]
    assert not (provider.requests or Account.objects.exists())


def test_a_language_that_cannot_be_judged_is_refused_before_anything_is_paid_for(ask, provider, monkeypatch):
    add_problem(1)
    monkeypatch.setattr("judge_executors.toolchains.find_program", lambda _: None)
    assert "install go" in ask("--language", "python", "--language", "go", status=2).stderr
    assert not provider.requests


def test_a_file_runs_many_models_and_one_that_fails_stops_no_other(run, provider, tmp_path):
    add_problem(1)
    (tmp_path / "mine.txt").write_text("{{problem}}")
    (tmp_path / "runs.yml").write_text(
        f"\ufeffBase-URL: {provider.url}\r\nlanguage: Python 3\r\nmodels:\r\n- gone\r\n- plain\r\n"
        "- {model: plain, account: cold, temperature: 0, prompt: mine.txt}\r\n"
    )
    provider.answer = lambda sent: failure(404, "No such model") if sent["model"] == "gone" else fenced(SUM)
    assert "gone: The provider does not know" in run("run", tmp_path / "runs.yml", "-j", 1, status=1).stderr
    assert set(board(run)) == {"plain", "cold"}
    assert [request["temperature"] for request in provider.requests] == [0.7, 0.7, 0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("models: [a", "line 2"),
        ("- a", "expected settings"),
        ("models: a", '"models" must be a list'),
        ("models: [a, {n: 2}]", 'model 2: it has no "model"'),
        ("model: a\napi_key: sk-secret", '"api_key" is unknown'),
        ("model: a\napi_key_env: sk-secret", "not the key itself"),
        ("model: a\nbase_url: me:sk-secret@localhost", "must be a URL"),
        ("model: a\nlanguages: [cobol]", "unknown language"),
        ("model: a\nn: 0", '"n": Input should be greater'),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(run, tmp_path, text, cause):
    (tmp_path / "runs.yml").write_text(text)
    message = run("run", tmp_path / "runs.yml", "--dry-run", status=2).stderr
    assert "runs.yml" in message and cause in message and "sk-secret" not in message


@pytest.mark.slow
def test_a_task_is_asked_with_its_public_files_alone(ask, run, provider):
    folder = BUILTIN / "concurrent_counter"
    run("import", "tasks", folder)
    provider.play(fenced((folder / "reference/counter.py").read_text()) + fenced("from counter import *"))
    assert ask().results == ["AC"]
    assert (folder / "starter/counter.py").read_text().strip() in provider.prompts[0]
    assert (folder / "reference/counter.py").read_text().strip() not in provider.prompts[0]


def test_a_voided_run_is_kept_with_its_reason_and_the_next_one_counts(ask, run, provider):
    add_problem(1)
    provider.play(fenced(WRONG), fenced(SUM))
    ask()
    assert 'no run "999"' in run("void", "m", "--run", 999, "--reason", "x", status=2).stderr
    run("void", "m", "--run", Run.objects.get().pk, "--reason", "Wrong chat template")
    assert board(run) == {}
    assert Run.objects.get().voided == Submission.objects.get().not_counted
    assert Run.objects.get().voided.endswith(": Wrong chat template")
    assert ask().results == ["AC"]
    assert (board(run)["m"]["solved"], Run.objects.count()) == (1, 2)


def test_a_voided_file_counts_when_it_is_evaluated_again(run, tmp_path):
    add_problem(1), add_problem(2, "other")
    samples = [{"task_id": task_id, "solution": SUM} for task_id in (1, 2)]
    evaluate(run, tmp_path, "m", samples)
    assert "voided: 1" in run("void", "m", "--dataset", "other", "--reason", "Wrong file").stdout
    assert board(run)["m"]["solved"] == 1
    evaluate(run, tmp_path, "m", samples)
    assert (board(run)["m"]["solved"], Submission.objects.count()) == (2, 3)


def test_response_samples_keep_their_reply_and_silence_is_no_code(run, tmp_path):
    add_problem(1)
    answers = [{"response": fenced(SUM)}, {"response": "<think>Hm"}, {"solution": None}, {"completion": ""}]
    for _ in range(2):
        lines = evaluate(run, tmp_path, "m", [{"task_id": 1, **answer} for answer in answers])
        assert [line["verdict"] for line in lines] == ["AC", "NC", "NC", "NC"]
    jobs = Transcript.objects.order_by("pk").values_list("reply", "is_truncated")
    assert list(jobs) == [(fenced(SUM), False), ("<think>Hm", True)]


def test_a_dry_run_estimates_tokens_and_a_language_that_is_left_out_is_reported(ask):
    add_problem(1)
    add_problem(2, kind="script", script=Script("f"), cases=(Case("assert f()"),))
    ran = ask("--language", "c", "-n", 3, "--max-tokens", 100, "--system", "x" * 400, "--dry-run")
    (line,) = ran.lines
    assert (line["prompt_tokens"], line["max_completion_tokens"]) == (
        3 * (len(line["prompt"]) + 400) // 4,
        300,
    )
    assert "cannot take c, and are left out in it: 1. The first is 2: " in ran.stderr


def test_another_system_prompt_or_temperature_is_another_run_with_its_own_figure(ask, run, provider):
    add_problem(1)
    provider.play(fenced(WRONG), fenced(SUM))
    ask(), ask("--system", "Be right."), ask("--temperature", 0)
    assert provider.requests[1]["messages"][0] == {"role": "system", "content": "Be right."}
    rows = json.loads(run("pass-at-k", "--json").stdout)
    found = [(row["run_label"], row["pass_at_k"][0]["rate"]) for row in rows]
    assert found == [("m@t0.7", 0), ("m@t0.7-2", 1), ("m@t0", 1)]


def test_a_base_model_continues_the_starter_code_or_an_open_block(ask, provider):
    starter = 'def f():\n    """Give 1."""\n'
    add_problem(1, kind="script", script=Script("f"), cases=(Case("assert f() == 1"),), starter_code=starter)
    add_problem(2)
    # As from a server that was not told all the stop sequences.
    texts = "    return 1\n# Next\ndef f(): return 2\n", f"{SUM}\n```\n```python\n{WRONG}"
    provider.play(*(Raw({"choices": [{"text": text, "finish_reason": "length"}]}) for text in texts))
    ran = ask("--completions", *ONE_BY_ONE)
    assert (ran.results, [line["truncated"] for line in ran.lines]) == (["AC", "AC"], [False, False])
    first, second = provider.requests
    assert (first["prompt"], len(first["stop"]), first["max_tokens"]) == (starter, 4, 1024)
    assert second["prompt"].endswith("\n```python\n") and second["stop"] == ["\n```"]
    ask("--completions", "--stop", r"\nEND")
    assert provider.requests[-1]["stop"] == ["\nEND"]
    assert "no system prompt" in ask("--completions", "--system", "x", status=2).stderr
