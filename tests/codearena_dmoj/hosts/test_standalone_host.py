import os
import signal
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.arena import SUM, Arena, apps_row, eventually, write_lines
from tests.codearena_dmoj.conftest import COMMAND
from tests.contracts.host import HostContract


class TestStandaloneHost(HostContract):
    pass


def test_an_evaluation_that_is_killed_goes_on_where_it_stopped(tmp_path):
    arena = Arena(COMMAND, "", "", tmp_path, {**os.environ, "CODEARENA_HOME": str(tmp_path / "home")})
    arena.new_dataset(apps_row(1))
    slow = [{"task_id": 1, "solution": f"import time; time.sleep(0.2)\n{SUM} # {n}"} for n in range(6)]
    command = "evaluate", write_lines(tmp_path / "slow.jsonl", slow), "--model", "m", "--jobs", "1"

    def times():
        with closing(sqlite3.connect(tmp_path / "home" / "arena.sqlite3")) as database:
            return dict(database.execute("select id, wall_ms from codearena_submission where verdict = 'AC'"))

    with subprocess.Popen([*COMMAND, *command], env=arena.environment, stderr=subprocess.DEVNULL) as first:
        eventually(lambda: bool(times()), True)
        first.send_signal(signal.SIGKILL)
    before = times()
    assert len(before) < 6

    assert [line["verdict"] for line in arena.json_lines(*command)] == ["AC"] * 6
    assert len(times()) == 6
    assert before.items() <= times().items()


def test_a_home_that_submissions_could_read_is_refused(tmp_path):
    arena = Arena(COMMAND, "", "", tmp_path, {**os.environ, "CODEARENA_HOME": "/usr/share/codearena-test"})
    assert "Submissions could read" in arena.run("ranking", status=1).stderr
    assert not os.path.exists("/usr/share/codearena-test")


def test_a_misspelt_setting_is_named(tmp_path):
    (tmp_path / "settings.yml").write_text("chalenge: shared\n")
    arena = Arena(COMMAND, "", "", tmp_path, {**os.environ, "CODEARENA_HOME": str(tmp_path)})
    assert 'The setting "chalenge" is wrong' in arena.run("ranking", status=1).stderr


@pytest.mark.parametrize(
    ("settings", "url", "named"),
    [
        ("tie_ms: 2024-13-45", "", "settings.yml"),
        ("", "nonsense", "CODEARENA_DATABASE_URL"),
        ("", "mysql:///arena", "CODEARENA_DATABASE_URL"),  # its driver is not installed
    ],
)
def test_a_set_up_that_cannot_be_loaded_is_named(tmp_path, settings, url, named):
    (tmp_path / "settings.yml").write_text(settings)
    environment = {**os.environ, "CODEARENA_HOME": str(tmp_path), "CODEARENA_DATABASE_URL": url}
    assert named in Arena(COMMAND, "", "", tmp_path, environment).run("ranking", status=1).stderr


def test_an_old_sqlite_is_refused(run, monkeypatch):
    from django.db import connection

    monkeypatch.setattr(type(connection.features), "can_return_rows_from_bulk_insert", False)
    assert "SQLite 3.35" in run("ranking", status=1).stderr
