"""Our work on the site's own Celery worker, which may have just one process."""

import json
import os
import re
import signal
import threading
import time

import pytest

from tests.arena import SUM, apps_row, eventually, write_lines
from tests.provider import fenced

REPORT_SECONDS = 2  # how often a command looks whether it is still wanted
SEND_A_TASK_OF_THE_SITE = "from dmoj.celery import app; theirs = app.send_task('judge.tasks.demo.success')"


def add(arena, *command):
    return json.loads(arena.run("background", "add", "--json", *command).stdout)["id"]


def state_of(arena, number):
    return arena.python(f"""
        from codearena_dmoj.models import BackgroundCommand
        answer = BackgroundCommand.objects.get(id={number}).state
    """)


@pytest.fixture
def held(provider):
    """The provider answers only once this is set."""
    released = threading.Event()
    provider.answer = lambda _: released.wait() and fenced(SUM)
    yield released
    released.set()


def test_an_import_and_a_run_go_in_order_and_hold_up_no_task_of_the_site(arena, provider, held):
    dataset, model = arena.new_name("set"), arena.new_name("model")
    rows = write_lines(arena.scratch / "rows.jsonl", [apps_row(1), apps_row(2, "Add them.")])
    importing = add(arena, "import", "apps", rows, "--dataset", dataset)
    add(arena, "publish", dataset)
    running = add(arena, "run", "--model", model, "--base-url", provider.url, "--dataset", dataset)
    eventually(lambda: len(provider.requests), 2)
    assert "Imported 2," in arena.run("background", "show", importing).stdout

    arena.python(f"{SEND_A_TASK_OF_THE_SITE}; theirs.get(timeout=60)")
    assert state_of(arena, running) == "running"
    held.set()
    eventually(lambda: state_of(arena, running), "done")
    assert arena.board(dataset) == {model: (0, 2, 2)}


def test_a_run_that_was_killed_goes_on_by_itself(arena, provider, held):
    dataset, model = arena.new_dataset(apps_row(1)), arena.new_name("model")
    number = add(arena, "run", "--model", model, "--base-url", provider.url, "--dataset", dataset)
    eventually(lambda: len(provider.requests), 1)

    def process_in_output():
        return re.match(
            r"Try 1, in process (\d+)", arena.json_lines("background", "show", number)[0]["output"]
        )

    eventually(lambda: bool(process_in_output()), True)
    os.kill(int(process_in_output()[1]), signal.SIGKILL)
    held.set()
    eventually(lambda: state_of(arena, number), "done", seconds=240)
    assert arena.board(dataset) == {model: (0, 1, 1)}


def test_a_task_of_the_site_passes_a_backlog_of_ours(arena, service):
    service("stop", "celery")
    try:
        arena.python("""
            from dmoj.celery import app
            for _ in range(3000):
                app.send_task("codearena.rescore", queue="codearena", ignore_result=True)
        """)
        arena.python(SEND_A_TASK_OF_THE_SITE)
    finally:
        service("start", "celery")
    still_waiting = arena.python("""
        theirs.get(timeout=60)
        with app.connection_for_write() as broker:
            answer = broker.channel().queue_purge("codearena")
    """)
    assert still_waiting > 1500


def test_a_key_in_an_address_is_not_stored(arena, provider):
    command = "run", "--model", "m", "--base-url", f"{provider.url}?key=hush"
    assert "would be stored" in arena.run("background", "add", *command, status=2).stderr
    assert "hush" not in arena.run("background", "list").stdout


def test_a_stopped_run_keeps_the_reply_that_is_under_way_and_asks_no_more(arena, provider, held):
    dataset, model = arena.new_dataset(apps_row(1), apps_row(2, "Add them.")), arena.new_name("model")
    command = "run", "--model", model, "--base-url", provider.url, "--dataset", dataset, "--concurrency", 1
    number = add(arena, *command)
    eventually(lambda: len(provider.requests), 1)
    arena.run("background", "stop", number)
    time.sleep(3 * REPORT_SECONDS)
    held.set()
    eventually(lambda: "Aborted" in arena.run("background", "show", number).stdout, True)
    assert (state_of(arena, number), len(provider.requests)) == ("stopped", 1)
    assert [line["verdict"] for line in arena.json_lines(*command)] == ["AC", "AC"]
    assert len(provider.requests) == 2
