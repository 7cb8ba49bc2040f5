"""Faults of an arena on SQLite and the embedded pool."""

import os
import signal
import subprocess
from contextlib import suppress

import pytest

from tests.arena import SUM, WRONG, apps_row, eventually, write_lines
from tests.codearena_dmoj.hosts.faults.conftest import JUDGED, kill
from tests.processes import descendants, held, wait_for

pytestmark = pytest.mark.slow

HELD = held("held")


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", disk], capture_output=True
    ).returncode:
        pytest.skip("needs the right to mount a tmpfs")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def fill(disk, leaving=0):
    with open(disk / "filler", "wb", buffering=0) as filler:
        with suppress(OSError):
            while True:
                filler.write(bytes(4096))
        filler.truncate(filler.tell() - leaving)


def test_a_server_that_is_killed_leaves_nothing_and_the_next_goes_on(lab):
    lab.import_sum()
    account, server = lab.new_account(), lab.serve()
    assert all(lab.send(account, source).ok for source in (WRONG, HELD, SUM))
    wait_for("held", server.pid)
    kill(server)
    lab.assert_nothing_left()

    # As in a power cut, nothing lives to tidy up.
    server = lab.serve()
    wait_for("held", server.pid)
    server.send_signal(signal.SIGSTOP)
    for pid in descendants(server.pid):
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
    kill(server)
    assert list(lab.temporary.iterdir())
    lab.serve()
    lab.assert_nothing_lost("WA", "AC", "AC")


def test_stopping_a_command_again_and_again_sets_nothing_aside(lab):
    lab.import_sum()
    for _ in range(4):
        evaluation = lab.start_evaluating(HELD)
        wait_for("held", evaluation.pid)
        evaluation.send_signal(signal.SIGINT)
        evaluation.wait()
    assert lab.verdicts_of(lab.start_evaluating(HELD)) == ["AC"]


def test_an_import_that_is_killed_goes_on_where_it_stopped(lab):
    lab.run("ranking")
    rows = write_lines(lab.scratch / "rows.jsonl", map(apps_row, range(400)))
    first = lab.start("import", "apps", rows)
    eventually(lambda: bool(lab.column("select 1 from codearena_problem")), True, every=0.01)
    kill(first)
    stored = len(lab.column("select 1 from codearena_problem"))
    (report,) = lab.json_lines("import", "apps", rows)
    assert (report["imported"], report["unchanged"]) == (400 - stored, stored)
    assert stored < 400
    assert len(list((lab.scratch / "home" / "problems").glob("*/*"))) == 400 * 6
    assert lab.evaluate("model", "apps", {"task_id": stored, "solution": SUM})[0]["verdict"] == "AC"
    lab.assert_nothing_lost("AC")


def test_two_commands_at_once_on_a_new_home_do_nothing_twice(lab):
    rows = write_lines(lab.scratch / "rows.jsonl", map(apps_row, ["sum", *range(60)]))
    for each in [lab.start("import", "apps", rows) for _ in range(2)]:
        assert each.wait() == 0, each.log.read_text()
    assert len(lab.column("select 1 from codearena_problem")) == 61
    same, again, other = (lab.start_evaluating(*[SUM, WRONG] * 20, model=model) for model in "aab")
    assert [lab.verdicts_of(each) for each in (same, again, other)] == [["AC", "WA"] * 20] * 3
    lab.assert_nothing_lost(*["AC", "WA"] * 40)


def test_a_problem_that_changes_while_it_is_judged_gives_only_results_of_its_new_tests(lab):
    lab.import_sum()
    evaluation = lab.start_evaluating(SUM, HELD, WRONG)
    wait_for("held", evaluation.pid)
    tests = "select tests_hash from codearena_problem"
    old = lab.column(tests)
    change = lab.start("import", "bundle", lab.bundle("Hello World\n"), "--dataset", "lab")
    eventually(lambda: lab.column(tests) in (old, ["unfinished"]), False)
    assert lab.verdicts_of(evaluation) == ["WA", "WA", "AC"]
    assert change.wait() == 0
    lab.assert_nothing_lost("WA", "WA", "AC")


def test_a_full_home_refuses_work_for_a_while_and_loses_none(lab, small_disk):
    (lab.scratch / "home").symlink_to(small_disk)
    lab.import_sum()
    account, server = lab.new_account(), lab.serve()
    assert lab.send(account, HELD).ok
    wait_for("held", server.pid)
    fill(small_disk)
    assert lab.send(account, SUM + " " * 200_000).status_code == 503
    lab.letting_go(lambda: "The database failed: database or disk is full" in server.log.read_text(), True)
    refused = lab.run("import", "bundle", lab.bundle(task_id="other"), status=1)
    assert "No space left" in refused.stderr or "disk is full" in refused.stderr

    (small_disk / "filler").unlink()
    assert lab.send(account, WRONG).ok
    lab.assert_nothing_lost("AC", "WA")
    assert not list(small_disk.glob("problems/*/.*"))


def test_a_full_scratch_disk_is_never_the_codes_fault(lab, small_disk):
    lab.temporary.rmdir()
    lab.temporary.symlink_to(small_disk)
    lab.import_sum()
    account, server = lab.new_account(), lab.serve()
    assert lab.send(account, HELD).ok
    wait_for("held", server.pid)
    fill(small_disk)
    assert lab.send(account, SUM).ok
    lab.letting_go(lambda: "is full" in server.log.read_text(), True)
    assert lab.column(JUDGED)[1] is None

    # Room for the source, and not for what the compiler makes of it.
    fill(small_disk, leaving=2 << 20)
    large = "#include <stdio.h>\nchar big[4 << 20] = {3};\nint main() { putchar(48 + big[getchar() - 49]); }"
    assert lab.send(account, large, "c").ok
    lab.letting_go(lambda: lab.column(JUDGED), ["AC", "AC", "IE"])
    assert "No space left" in lab.column("select message from codearena_submission where verdict = 'IE'")[0]
    (small_disk / "filler").unlink()
    assert lab.send(account, large, "c").ok
    lab.assert_nothing_lost("AC", "AC", "IE", "AC")
