import json
import os
import re
from pathlib import Path

import pytest
from django.core.checks import run_checks
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.test.utils import CaptureQueriesContext

from codearena_dmoj.hosts.standalone.home import HOME
from tests.arena import SUM, Arena, apps_row, write_lines
from tests.codearena_dmoj.conftest import COMMAND
from tests.judge_executors.test_privileges import FORBIDDING

HIDING_TOOLCHAINS = """
from judge_executors import toolchains
toolchains.TOOLCHAIN_FOLDERS = ()
from codearena_dmoj.cli.main import main
main()
"""


def test_a_missing_toolchain_is_a_warning_and_never_a_compile_error(bare):
    report = json.loads(bare.run("doctor", "--json").stdout)
    assert (report["ok"], report["languages"]) == (True, ["python"])

    samples = [{"task_id": 1, "solution": "package main", "language": "go"}, {"task_id": 1, "solution": SUM}]
    refused, judged = bare.evaluate("m", bare.new_dataset(apps_row(1)), *samples)
    assert (refused["verdict"], judged["verdict"]) == (None, "AC")
    assert "install go" in refused["cause"]


def faults(arena, status):
    report = json.loads(arena.run("doctor", "--json", status=status).stdout)
    assert report["ok"] == (status == 0)
    found = [each for each in report["checks"] if each["id"]]
    assert all(each["hint"] for each in found)
    return {each["id"].removeprefix("codearena."): each["message"] for each in found}


def system_checks(**options):
    return {each.id.removeprefix("codearena."): each for each in run_checks(tags=["codearena"], **options)}


@pytest.fixture
def bare(tmp_path):
    """An arena that has no toolchain but what is put in its folder."""
    environment = {**os.environ, "CODEARENA_HOME": str(tmp_path / "home"), "PATH": str(tmp_path)}
    return Arena([COMMAND[0], "-c", HIDING_TOOLCHAINS], "", "", tmp_path, environment)


def lacking_privileges(arena, *forbidden, status):
    arena.command[-1] = FORBIDDING.format(calls=forbidden) + HIDING_TOOLCHAINS
    checks = json.loads(arena.run("doctor", "--json", status=status).stdout)["checks"]
    named = ((each["id"], re.match(r"The sandbox lacks (\w+)", each["message"])) for each in checks)
    return {found[1]: number.removeprefix("codearena.") for number, found in named if found}


@pytest.mark.slow
def test_a_machine_that_forbids_ptrace_is_told_so(bare):
    assert lacking_privileges(bare, ["ptrace"], status=1) == {"ptrace": "E004"}


@pytest.mark.slow
def test_the_sandbox_runs_without_the_other_privileges_and_they_are_named(bare):
    lacking = lacking_privileges(
        bare, ["process_vm_readv"], ["landlock_create_ruleset"], ["personality"], status=0
    )
    assert lacking == dict.fromkeys(["process_vm_readv", "Landlock", "personality"], "I002")


@pytest.mark.slow
def test_a_broken_toolchain_is_a_warning(bare):
    (bare.scratch / "ruby").write_text("#!/bin/sh\nexit 1\n")
    (bare.scratch / "ruby").chmod(0o755)
    assert "Ruby fails its self-test" in faults(bare, status=0)["W003"]


@pytest.mark.slow
def test_bad_settings_and_a_damaged_database_are_both_found(bare):
    (home := bare.scratch / "home").mkdir()
    (home / "settings.yml").write_text("tie_sm: 1\n")
    (home / "arena.sqlite3").write_text("not a database" * 100)
    found = faults(bare, status=1)
    assert list(found) == ["E001", "E002"]
    assert ("tie_sm" in found["E001"], "not a database" in found["E002"]) == (True, True)


def test_a_home_of_a_newer_release_is_refused(run):
    recorder = MigrationRecorder(connection)
    recorder.record_applied("codearena", "9999_later")
    try:
        assert "migrated by a newer CodeArena" in run("ranking", status=1).stderr
        assert "9999_later" in system_checks(include_deployment_checks=True)["E002"].msg
    finally:
        recorder.record_unapplied("codearena", "9999_later")


def test_lost_tests_are_found_but_hold_up_no_ordinary_command(run, tmp_path):
    run("import", "apps", write_lines(tmp_path / "rows.jsonl", [apps_row(1), apps_row(2)]))
    next((HOME / "problems" / "apps2").glob("*.zip")).unlink()
    found = system_checks(include_deployment_checks=True)
    assert [number for number in found if number != "I001"] == ["E003"]
    assert found["E003"].is_serious() and found["E003"].msg.endswith(": apps2.")
    with CaptureQueriesContext(connection) as queries:
        assert (system_checks(), list(queries)) == ({}, [])


def test_the_docs_list_every_number():
    root = Path(__file__).parents[3]
    source = "".join(path.read_text() for path in (root / "codearena_dmoj").rglob("*.py"))
    listed = re.findall(r"^\| `([EWI]\d{3})`", (root / "docs/troubleshooting.md").read_text(), re.MULTILINE)
    assert set(re.findall(r'fault\(\s*"([EWI]\d{3})"', source)) == set(listed) != set()


def test_a_home_that_cannot_be_written_to_is_found(empty_home):
    (lock := HOME / "set-up.lock").unlink()
    lock.mkdir()  # permissions would not stop root
    try:
        assert "set-up.lock" in system_checks(include_deployment_checks=True)["E002"].msg
    finally:
        lock.rmdir()
