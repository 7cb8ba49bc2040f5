"""A command starts quickly because it loads only what it uses."""

import os
import subprocess
import sys

import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from codearena_dmoj.hosts.schema import lacks_migrations
from tests.arena import SUM, apps_row, write_lines

LISTING_MODULES = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from codearena_dmoj.cli.main import main
main()
"""
SLOW = {
    *("aiohttp", "bs4", "celery", "huggingface_hub", "markdown_it", "ninja", "openai", "PIL", "pyarrow"),
    *("prometheus_client", "pygments", "requests", "scipy", "waitress", "whitenoise"),
    *("django.contrib.admin", "django.contrib.sessions", "django.db.migrations.loader"),
    "problem_importers.review",
}


def loaded_by(*arguments):
    """In the home of this process."""
    command = [sys.executable, "-c", LISTING_MODULES, *map(str, arguments)]
    ran = subprocess.run(command, env=os.environ, capture_output=True, text=True, check=True)
    return set(ran.stderr.splitlines()[-1].split())


def test_help_needs_no_django():
    loaded = loaded_by("--help")
    assert "click" in loaded
    assert loaded & {"django", "pydantic", "judge_executors"} == set()


def test_judging_and_reading_the_board_load_nothing_slow_that_they_do_not_use(run, tmp_path):
    run("import", "apps", write_lines(tmp_path / "problems.jsonl", [apps_row(1)]))
    samples = write_lines(tmp_path / "samples.jsonl", [{"task_id": 1, "solution": f"{SUM}; print(0)"}])

    loaded = loaded_by("evaluate", samples, "--model", "m")
    assert "judge_executors.bundle" in loaded
    assert loaded & {*SLOW, "numpy", "rich"} == set()

    loaded = loaded_by("ranking")
    assert "numpy" in loaded
    assert loaded & {*SLOW, "judge_executors.bundle", "codearena_dmoj.wire.replies", "yaml"} == set()


@pytest.mark.parametrize("app", ["codearena", "sessions"])
def test_a_missing_migration_of_any_app_is_noticed(empty_home, app):
    assert not lacks_migrations()
    recorder = MigrationRecorder(connection)
    recorder.record_unapplied(app, "0001_initial")
    try:
        assert lacks_migrations()
    finally:
        recorder.record_applied(app, "0001_initial")
