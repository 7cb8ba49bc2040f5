"""The queue of commands. tests/site runs it on a real Celery."""

import signal
import time

import pytest
from django.utils import timezone

from codearena_dmoj.cli.group import codearena
from codearena_dmoj.errors import Conflict, Refused
from codearena_dmoj.hosts.site import background_commands
from codearena_dmoj.hosts.site.background_commands import refuse_secrets
from codearena_dmoj.models import BackgroundCommand, StoredProblem
from tests.arena import apps_row, write_lines


@pytest.fixture(autouse=True)
def own_process(empty_home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(background_commands, "REPORT_EVERY_SECONDS", 0.05)
    handler = signal.getsignal(signal.SIGINT)
    yield
    signal.signal(signal.SIGINT, handler)


def carry_out_next(main=codearena):
    command = background_commands.claim_next()
    background_commands.carry_out(command, main)
    return background_commands.numbered(command.pk)


def test_commands_run_in_order_where_they_were_added_and_a_failure_stops_no_other(tmp_path, monkeypatch):
    write_lines(tmp_path / "rows é.jsonl", [apps_row(1)])
    background_commands.add(["import", "apps", "absent.jsonl"])
    background_commands.add(["import", "apps", "rows é.jsonl"])
    monkeypatch.chdir("/")
    failed, done = carry_out_next(), carry_out_next()
    assert (failed.state, "absent.jsonl" in failed.output) == ("failed", True)
    assert (done.state, "Imported 1," in done.output, StoredProblem.objects.count()) == ("done", True, 1)
    assert background_commands.claim_next() is None


def test_a_command_whose_process_dies_is_tried_three_times_while_the_next_waits():
    dying, later = background_commands.add(["lint"]), background_commands.add(["rescore"])
    for _ in range(3):
        assert (background_commands.claim_next(), background_commands.claim_next()) == (dying, None)
        BackgroundCommand.objects.update(seen_at=timezone.now() - background_commands.LOST_AFTER)
    assert background_commands.claim_next() == later
    assert background_commands.numbered(dying.pk).state == "failed"


def test_a_stopped_command_gets_a_ctrl_c_and_keeps_its_output():
    command = background_commands.add(["run"])

    def main(_):
        background_commands.stop(command)
        try:
            time.sleep(60)
        except KeyboardInterrupt:
            print("Aborted\0")
            raise SystemExit(1) from None

    ended = carry_out_next(main)
    assert (ended.state, ended.output.splitlines()[-1]) == ("stopped", "Aborted\ufffd")
    with pytest.raises(Conflict):
        background_commands.stop(command)


@pytest.mark.parametrize(
    "options",
    [
        {"base_url": "http://me:secret@localhost/v1"},
        {"base_url": "http://localhost/v1?key=secret"},
        {"base_url": "http://[secret"},
        {"api_key_env": "gsk_secret"},
        {"token": "secret"},
    ],
)
def test_what_may_be_a_key_is_refused_and_not_repeated(options):
    with pytest.raises(Refused) as refusal:
        refuse_secrets(options)
    assert "secret" not in str(refusal.value)
