"""What holds of model runs on both hosts."""

import json
import signal
import subprocess
import threading
from collections import Counter

import pytest

from tests.arena import SUM, WRONG, apps_row, eventually, write_lines
from tests.provider import completion, failure, fenced, prompt_of


def stored(arena, dataset):
    arena.run("access", "--dataset", dataset, "--open")
    token = arena.new_account(role="curator")["token"]
    items = arena.request("GET", "submission", token, params={"dataset": dataset}).json()["items"]
    return [arena.request("GET", f"submission/{item['id']}?reveal=true", token).json() for item in items]


class RunContract:
    @pytest.fixture
    def dataset(self, arena):
        return arena.new_dataset(*(apps_row(number, f"Print sum number {number}.") for number in (1, 2, 3)))

    def test_a_run_killed_three_times_ends_with_each_job_exactly_once(self, arena, dataset, provider):
        model = arena.new_name("org/Model-")
        command = (
            f"run --model {model} --base-url {provider.url} --dataset {dataset} -n 4 --concurrency 2 -j 1"
        )
        allowed, given, lock = [0], [], threading.Lock()
        unanswered, killed = [], threading.Event()

        def answer(request):
            with lock:
                if len(given) < allowed[0]:
                    given.append(fenced(f"{SUM}  # reply {len(given)}"))
                    return given[-1]
                unanswered.append(request)
            killed.wait()
            return failure(500, "Nobody is listening.")

        provider.answer = answer
        for allowed[0] in (1, 5, 8):
            unanswered.clear()
            with subprocess.Popen([*arena.command, *command.split()], env=arena.environment) as running:
                eventually(lambda: len(unanswered), 2)  # both threads have moved on to another job
                running.kill()
        allowed[0] = 1000
        killed.set()

        assert [line["verdict"] for line in arena.json_lines(*command.split())] == ["AC"] * 12
        submissions = stored(arena, dataset)
        assert Counter(each["job"]["reply"] for each in submissions) == Counter(given)
        for task_id in "123":
            own = [
                (each["job"]["sample"], each["counted"]) for each in submissions if each["task_id"] == task_id
            ]
            assert own == [(0, True), (1, False), (2, False), (3, False)]

    def test_ctrl_c_keeps_the_replies_that_are_under_way(self, arena, dataset, provider):
        command = f"run --model {arena.new_name('m')} --base-url {provider.url} --dataset {dataset} -j 1"
        interrupted = threading.Event()
        provider.answer = lambda _: interrupted.wait() and fenced(SUM)
        with subprocess.Popen(
            [*arena.command, *command.split(), "--concurrency", "2"],
            env=arena.environment,
            stderr=subprocess.PIPE,
            text=True,
        ) as running:
            eventually(lambda: len(provider.requests), 2)
            running.send_signal(signal.SIGINT)
            assert any("under way" in line for line in running.stderr)
            interrupted.set()
            assert "Traceback" not in running.stderr.read()
        assert len(provider.requests) == 2
        assert [line["verdict"] for line in arena.json_lines(*command.split())] == ["AC"] * 3
        assert len(provider.requests) == 3

    def test_a_run_against_a_url_keeps_its_order_and_its_jobs(self, arena, dataset, provider):
        account = arena.new_account()
        options = f"--base-url {provider.url} --dataset {dataset} --limit 2 -n 2 --concurrency 1 --retries 0"
        command = "run", *options.split(), "--url", arena.url, "--token", account["token"], "--json"

        def results():
            lines = map(json.loads, arena.run(*command, "--model", account["name"]).stdout.splitlines())
            return [line["verdict"] or line["failure"] for line in lines]

        assert "Only a curator" in arena.run(*command, "--model", "someone-else", status=2).stderr
        provider.play(failure(500, "Oops"), fenced(SUM))
        assert results() == ["provider_error", "held", "AC", "AC"]
        provider.play(fenced(WRONG))
        assert results() == ["WA", "AC", "AC", "AC"]
        assert len(provider.requests) == 5
        assert arena.board(dataset) == {account["name"]: (0, 1, 2)}
        last = stored(arena, dataset)[-1]["job"]
        assert (last["prompt"], last["completion_tokens"]) == (prompt_of(provider.requests[1]), 30)

        arena.run("void", account["name"], "--reason", "A trial")
        assert arena.board(dataset) == {}

    def test_files_are_runs_against_a_url_too_and_can_be_removed(self, arena, dataset):
        account, curator = arena.new_account(), arena.new_account(role="curator")

        def evaluate(name, code, token, *options, status=0):
            samples = [{"task_id": 1, "solution": code}, {"task_id": "missing", "solution": code}]
            path = write_lines(arena.scratch / f"{name}.jsonl", samples)
            common = "--model", account["name"], "--dataset", dataset, "--url", arena.url, "--token", token
            return arena.run("evaluate", path, *common, *options, status=status)

        evaluate("first", WRONG, account["token"])
        assert "role curator" in evaluate("fixed", SUM, account["token"], "--replace", status=2).stderr
        assert len(stored(arena, dataset)) == 1
        assert f"from {account['name']}@first" in evaluate("fixed", SUM, account["token"]).stderr
        assert "pass@1 100.0%" in evaluate("fixed", SUM, curator["token"], "--replace").stdout
        assert arena.board(dataset) == {account["name"]: (0, 1, 1)}
        arena.run("remove", "dataset", dataset, "--yes")
        assert (
            arena.request("GET", "problem", curator["token"], params={"dataset": dataset}).json()["count"]
            == 0
        )

    def test_a_filtered_reply_is_asked_again_and_one_that_is_too_long_is_not(self, arena, dataset, provider):
        command = f"run --model {arena.new_name('m')} --base-url {provider.url} --dataset {dataset} --limit 1"
        provider.play(completion("", "content_filter"), fenced(f"{SUM}\n#{'x' * 300_000}"), fenced(SUM))
        subprocess.run([*arena.command, *command.split()], env=arena.environment, check=False)
        assert stored(arena, dataset) == []
        lines = arena.json_lines(*command.split(), "-n", "2", "--concurrency", "1")
        assert [(line["verdict"], line["failure"]) for line in lines] == [("CE", "too_long"), ("AC", None)]
        assert [each["counted"] for each in stored(arena, dataset)] == [True, False]
