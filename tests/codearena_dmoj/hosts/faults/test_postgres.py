"""What holds on SQLite holds with PostgreSQL, Redis and a worker too."""

import os
import threading

import psycopg
import pytest

from tests.arena import SUM, WRONG, apps_row, eventually
from tests.codearena_dmoj.hosts.faults.conftest import Lab
from tests.contracts.export import ExportContract
from tests.contracts.host import HostContract
from tests.provider import fenced
from tests.services import running_postgres, running_redis

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def arena(tmp_path_factory, postgres):
    with running_redis() as redis:
        variables = {"CODEARENA_DATABASE_URL": postgres.new_database(), "CODEARENA_BROKER_URL": redis.url}
        lab = Lab(tmp_path_factory.mktemp("fleet"), **variables)
        try:
            lab.serve()
            lab.worker("only", "python", "cpp")
            yield lab
        finally:
            lab.stop()


class TestWithWorkers(HostContract, ExportContract):
    pass


def test_a_run_is_judged_by_the_worker(arena, provider):
    provider.play(fenced(SUM))
    options = "--model", arena.new_name("model"), "--base-url", provider.url
    (outcome,) = arena.json_lines("run", *options, "--dataset", arena.new_dataset(apps_row(1)))
    assert outcome["verdict"] == "AC"
    assert set(arena.column("select judge from codearena_submission where verdict is not null")) == {"only"}


def test_a_run_outlasts_a_crash_of_the_database_and_asks_for_nothing_twice(tmp_path, provider):
    with running_postgres() as postgres:
        lab = Lab(tmp_path, CODEARENA_DATABASE_URL=postgres.new_database())
        lab.import_sum()

        def answer(_):
            if len(provider.requests) in (2, 4):  # the reply then arrives with nowhere to be kept
                postgres.stop()
                threading.Timer(2, postgres.start).start()
            return fenced(SUM)

        provider.answer = answer
        run = lab.start(
            "run", "--model", "m", "--base-url", provider.url, "-n", 4, "--concurrency", 1, "--json"
        )
        assert lab.verdicts_of(run) == ["AC"] * 4
        assert "The database failed" in run.log.read_text()
        assert len(provider.requests) == 4
        assert lab.column("select 1 from codearena_heldreply") == []
        lab.assert_nothing_lost(*["AC"] * 4)


def test_an_export_shows_one_moment(arena, tmp_path):
    dataset = arena.new_dataset(apps_row(1))
    arena.evaluate(arena.new_name("model"), dataset, {"task_id": 1, "solution": WRONG})
    waiting = "select 1 from pg_locks where not granted and relation = 'codearena_job'::regclass"
    with psycopg.connect(arena.environment["CODEARENA_DATABASE_URL"]) as other:
        # The export stops at this table, which it reads after the problems.
        other.execute("lock table codearena_job")
        export = arena.start("export", tmp_path / "out", "--dataset", dataset, "--format", "jsonl")
        eventually(lambda: bool(arena.column(waiting)), True)
        other.execute("update codearena_submission set verdict = 'TLE' where verdict = 'WA'")
    assert export.wait() == 0, export.log.read_text()
    jobs = (tmp_path / "out" / "jobs.jsonl").read_text()
    assert ('"WA"' in jobs, '"TLE"' in jobs) == (True, False)


def test_a_machines_cache_is_bounded_and_mends_itself(arena, tmp_path):
    rows = [apps_row(number, cases=[(os.urandom(400_000).hex(), "3\n")]) for number in range(3)]
    dataset, home = arena.new_dataset(*rows), tmp_path / "home"
    home.mkdir()
    (home / "settings.yml").write_text("bundle_cache_mb: 1")

    def read_all(out):
        export = arena.start(
            "export", tmp_path / out, "--dataset", dataset, "--format", "bundle", CODEARENA_HOME=str(home)
        )
        assert export.wait() == 0, export.log.read_text()
        return {path.name: path.read_bytes() for path in (tmp_path / out).rglob("*.zip")}

    first = read_all("first")
    cached = list(home.glob("cache/bundles/*/*.zip"))
    assert (len(first), len(cached)) == (3, 2)
    (home / "settings.yml").unlink()
    for archive in cached:
        archive.write_bytes(b"damaged")
    assert read_all("second") == first
