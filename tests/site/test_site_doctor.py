"""Each check of a site, with the thing really broken."""

import json
import os
import socket

import pytest

from tests.arena import apps_row, eventually
from tests.site.conftest import stopped


def faults(arena, **settings):
    """What `check --deploy` finds, but for missing languages."""
    return arena.python(f"""
        from django.core.checks import run_checks
        from django.test import override_settings
        with override_settings(**{settings!r}):
            found = run_checks(tags=["codearena"], include_deployment_checks=True)
        answer = dict((each.id[-4:], each.msg) for each in found if each.id[-4] != "I" and each.hint)
    """)


@pytest.fixture
def closed_port():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield bound.getsockname()


def test_a_sound_site_passes(arena):
    report = json.loads(arena.run("doctor", "--json").stdout)
    assert (report["ok"], "python" in report["languages"]) == (True, True)
    assert not faults(arena).keys() & {"W001", "W002", "W004"}
    kinds = "stdio, function, script, task." if "CODEARENA_TEST_SITE_HAS_PACKAGE" in os.environ else "stdio."
    assert any(f"through the bridge: {kinds}" in each["message"] for each in report["checks"])


def test_a_judge_that_cannot_pass_a_right_answer(arena):
    arena.run("doctor")
    limit = "Problem.objects.filter(code='codearenastdio').update(memory_limit={})"
    arena.python(limit.format(1024))
    try:
        report = arena.run("doctor", status=1).stdout
    finally:
        arena.python(limit.format(524288))
    assert ("E009" in report, "stdio got" in report) == (True, True)


def test_static_files_that_were_not_collected(arena):
    assert "W006" in faults(arena, STATIC_ROOT=str(arena.scratch))


def test_a_worker_that_is_down(arena, service):
    with stopped(service, "celery"):
        assert "W004" in faults(arena)


def test_a_broker_and_a_bridge_that_are_down_block_no_ordinary_command(arena, closed_port):
    broken = {
        "CELERY_BROKER_URL": "redis://{}:{}/0".format(*closed_port),
        "BRIDGED_DJANGO_CONNECT": closed_port,
    }
    assert faults(arena, **broken).keys() >= {"E005", "E006"}
    at_start = f"with override_settings(**{broken!r}): answer = len(run_checks(tags=['codearena']))"
    assert arena.python(at_start) == 0


def test_no_judge(arena, service):
    with stopped(service, "judge"):
        eventually(lambda: "E007" in faults(arena), True)


def test_a_problem_folder_that_is_unset_or_elsewhere(arena):
    arena.new_dataset(apps_row(1))
    assert "no problem folder" in faults(arena, DMOJ_PROBLEM_DATA_ROOT=None)["W002"]
    assert faults(arena, DMOJ_PROBLEM_DATA_ROOT=str(arena.scratch / "absent")).keys() >= {"W002", "E003"}


def test_a_problem_that_the_judges_do_not_see(arena):
    dataset = arena.new_dataset(apps_row(1))
    before = faults(arena).get("W005")
    arena.python(f"""
        from django.conf import settings
        import pathlib
        pathlib.Path(settings.DMOJ_PROBLEM_DATA_ROOT, "{dataset}1", "init.yml").unlink()
    """)
    try:
        eventually(lambda: faults(arena).get("W005") != before, True)
    finally:
        arena.python(f"Problem.objects.get(code='{dataset}1').delete()")
        arena.run("ranking")


def test_the_judge_package_beside_the_site(arena):
    installed = arena.scratch / "packages" / "dmoj-4.1.0.dist-info"
    installed.mkdir(parents=True)
    (installed / "METADATA").write_text("Name: dmoj\nVersion: 4.1.0\n")
    arena.python(f"import sys; sys.path.append({str(installed.parent)!r})")
    try:
        assert "W001" in faults(arena)
    finally:
        arena.python("sys.path.pop()")
