"""Workers with homes of their own, on real Redis and PostgreSQL."""

import json
import re
import signal
import subprocess
import sys

import psycopg
import pytest

from tests.arena import SUM, WRONG, eventually
from tests.codearena_dmoj.hosts.faults.conftest import JUDGED, kill, wait_for_log
from tests.processes import held, named, wait_for

pytestmark = pytest.mark.slow

HELD = held("held")
SLOW = f"sum(range(2_000_000))\n{SUM}"  # so that its time is taken again
C_SUM = '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d", a + b); }'
JUDGES = "select judge from codearena_submission order by id"


def test_each_worker_takes_only_its_languages_and_no_two_machines_share_a_disk(fleet, tmp_path):
    # The first commands on an empty database, at once.
    for first in [fleet.start("ranking", CODEARENA_HOME=str(tmp_path / name)) for name in "ab"]:
        assert first.wait() == 0, first.log.read_text()
    fleet.import_sum()
    bare = {"CODEARENA_HOME": str(tmp_path / "laptop"), "PATH": "/nowhere"}
    refused = fleet.start_evaluating(C_SUM, language="c", **bare)
    assert refused.wait() == 2 and "No worker has it either" in refused.log.read_text()

    fleet.worker("compiler", "c")
    assert fleet.verdicts_of(fleet.start_evaluating(C_SUM, language="c", **bare)) == ["AC"]
    evaluation = fleet.start_evaluating(SLOW, WRONG, model="other", **bare)
    wait_for_log(evaluation, "wait for a worker that has Python")
    assert fleet.column(JUDGED) == ["AC", None, None]

    fleet.worker("interpreter", "python")
    assert fleet.verdicts_of(evaluation) == ["AC", "WA"]
    assert fleet.column(JUDGES) == ["compiler", "interpreter", "interpreter"]
    assert fleet.verdicts_of(fleet.start_evaluating(SLOW, model="rival", **bare)) == ["AC"]
    timed = "select time_state from codearena_submission where cpu_ms > 5 and time_method != '' and id = 2"
    assert fleet.column(timed) == [""]  # final
    assert len(list((tmp_path / "home-of-interpreter" / "cache" / "bundles").iterdir())) == 1

    assert fleet.import_sum("Hello World\n")["updated"] == 1
    fleet.assert_nothing_lost("WA", "WA", "AC", "WA")


def test_the_work_of_a_worker_that_dies_freezes_or_leaves_goes_to_another(fleet):
    fleet.import_sum()
    evaluation = fleet.start_evaluating(HELD, SUM, WRONG)
    dying = fleet.worker("dying", timeout=3)
    wait_for("held", dying.pid)
    kill(dying)

    leaving = fleet.worker("leaving", timeout=3600)
    wait_for("held", leaving.pid)
    leaving.terminate()
    assert leaving.wait() == 0

    frozen = fleet.worker("frozen", timeout=3)
    wait_for("held", frozen.pid)
    frozen.send_signal(signal.SIGSTOP)
    try:
        fleet.worker("last")
        assert fleet.verdicts_of(evaluation) == ["AC", "AC", "WA"]
    finally:
        frozen.send_signal(signal.SIGCONT)
    eventually(lambda: len(fleet.column("select 1 from codearena_worker where online_until > now()")), 2)
    fleet.assert_nothing_lost("AC", "AC", "WA")
    assert fleet.column(JUDGES)[0] == "last"  # the late result changed nothing


def test_a_submission_that_kills_its_workers_is_set_aside_alone(fleet):
    fleet.import_sum()
    evaluation = fleet.start_evaluating(held("killer"), HELD, HELD)
    for number in range(4):
        victim = fleet.worker(f"victim{number}", jobs=3, timeout=3)
        if number < 2:  # the innocent die with it
            eventually(lambda pid=victim.pid: (len(named("killer", pid)), len(named("held", pid))), (1, 2))
        else:
            fleet.letting_go(lambda pid=victim.pid: len(named("killer", pid)), 1)
            assert not named("held", victim.pid)
        kill(victim)
    fleet.worker("survivor")
    assert fleet.verdicts_of(evaluation) == ["IE", "AC", "AC"]
    assert "set aside" in evaluation.output.read_text()
    fleet.assert_nothing_lost("IE", "AC", "AC")


def test_redis_may_restart_and_lose_its_data_or_bring_back_old_messages(fleet, redis):
    fleet.import_sum()
    worker = fleet.worker("only")
    evaluation = fleet.start_evaluating(*[HELD] * 5, *[SUM] * 11)
    wait_for("held", worker.pid)
    eventually(lambda: redis.client().llen("codearena.python") > 0, True)
    message = json.loads(redis.client().lindex("codearena.python", 0))
    assert message["content-type"] == "application/json"
    redis.client().save()
    saved = (redis.folder / "dump.rdb").rename(redis.folder / "saved")
    redis.stop()
    wait_for_log(evaluation, "The broker at .* fails")
    redis.start()
    assert fleet.verdicts_of(evaluation) == ["AC"] * 16

    results = fleet.column("select wall_ms from codearena_submission order by id")
    redis.stop()
    saved.rename(redis.folder / "dump.rdb")
    redis.start()
    assert fleet.verdicts_of(fleet.start_evaluating(WRONG)) == ["WA"]
    fleet.assert_nothing_lost(*["AC"] * 16, "WA")
    assert fleet.column("select wall_ms from codearena_submission order by id")[:16] == results


def test_the_database_may_restart_under_a_server_a_command_and_a_worker(fleet, postgres):
    fleet.import_sum()
    account, server, worker = fleet.new_account(), fleet.serve(), fleet.worker("only")
    evaluation = fleet.start_evaluating(HELD, WRONG)
    wait_for("held", worker.pid)
    assert fleet.send(account, SUM).ok

    postgres.stop()
    try:
        refused = fleet.send(account, WRONG)
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "5")
        for process in (server, worker, evaluation):
            wait_for_log(process, "The database failed")
    finally:
        postgres.start()
    assert fleet.send(account, WRONG).ok
    assert fleet.verdicts_of(evaluation) == ["AC", "WA"]
    fleet.assert_nothing_lost("AC", "WA", "AC", "WA")


def test_the_checks_find_a_lack_of_workers_and_a_broker_that_is_down(fleet, redis):
    def findings():
        command = [sys.executable, "-m", "django", "check", "--deploy", "--tag", "codearena"]
        checked = subprocess.run(command, env=fleet.environment, capture_output=True, text=True)
        return set(re.findall(r"codearena\.([EW]\d+)", checked.stderr))

    assert findings() == {"W004"}
    fleet.worker("only")
    redis.stop()
    assert findings() == {"E005"}


def test_an_arena_from_before_bundles_were_shared_gives_them_to_its_workers(fleet):
    fleet.import_sum()
    with psycopg.connect(fleet.environment["CODEARENA_DATABASE_URL"]) as database:
        database.execute("delete from codearena_bundlepart")
    fleet.worker("only")
    assert fleet.verdicts_of(fleet.start_evaluating(SUM)) == ["AC"]
