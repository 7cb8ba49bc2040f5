"""A home that release 0.1.0 made, and what its API then said. Every later release must open it whole."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from codearena_dmoj import client
from tests.arena import Arena
from tests.codearena_dmoj.conftest import COMMAND, serving

FIXTURE = Path(__file__).parents[2] / "fixtures" / "home-1"
EXPECTED = json.loads((FIXTURE / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def arena(tmp_path_factory):
    folder = tmp_path_factory.mktemp("old")
    shutil.copytree(FIXTURE / "home", folder / "home")
    with serving(folder) as arena:
        yield arena


def cut_to(old, new):
    """`new` without the fields that were added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], value) for key, value in new.items() if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(cut_to, old, new))
    return new


def test_an_old_home_opens_whole_and_goes_on_judging(arena):
    tokens = EXPECTED["tokens"]
    for route, old in EXPECTED["replies"].items():
        asked = f"{route}?reveal=true" if "source" in old and "?" not in route else route
        assert cut_to(old, arena.request("GET", asked, tokens["keeper"]).json()) == old, route

    sent = arena.request("GET", "submission", tokens["keeper"]).json()["items"]
    assert {each["run"] is None for each in sent if each["account"] != "Zoë"} == {False}

    arena.run("rescore")
    board = EXPECTED["replies"]["ranking"]
    assert cut_to(board, arena.request("GET", "ranking").json()) == board

    problems = EXPECTED["replies"]["problem"]["items"]
    assert len(problems) == 4
    for problem in problems:
        judged = arena.submit(
            {"token": tokens["Zoë"]}, problem["id"], EXPECTED["solutions"][problem["task_id"]]
        )
        assert judged["verdict"] == "AC"

    sign_in = {"username": "Zoë", "password": "only a fixture"}
    assert arena.request("POST", "authentication", json=sign_in).status_code == 200


@pytest.mark.slow
def test_every_migration_can_be_undone_and_leaves_the_users(tmp_path):
    """As a site's operator does, to remove the app."""
    home = shutil.copytree(FIXTURE / "home", tmp_path / "home")
    migrate = [sys.executable, "-m", "django", "migrate", "--skip-checks", "codearena"]
    for command in (migrate, [*migrate, "zero"]):
        subprocess.run(command, env={**os.environ, "CODEARENA_HOME": str(home)}, check=True)
    with closing(sqlite3.connect(home / "arena.sqlite3")) as database:
        assert not database.execute("SELECT name FROM sqlite_master WHERE sql LIKE '%codearena%'").fetchall()
        assert database.execute("SELECT count(*) FROM auth_user").fetchone() == (5,)


@pytest.mark.slow
def test_a_backup_of_it_in_the_first_format_is_restored_and_migrated(tmp_path):
    arena = Arena(COMMAND, "", "", tmp_path, {**os.environ, "CODEARENA_HOME": str(tmp_path / "home")})
    arena.run("restore", FIXTURE / "backup.zip")
    board = EXPECTED["replies"]["ranking"]["items"]
    assert cut_to(board, arena.json_lines("ranking")[0]) == board


def test_a_new_copy_of_an_old_problem_is_known(arena):
    keeper = client.Arena(arena.url, EXPECTED["tokens"]["keeper"])
    old = next(each for each in keeper.problems() if each.kind == "stdio")
    keeper.change_problem(keeper.upload(keeper.bundle(old.id), "again").id, embargo_until="2999-01-01")
    assert str(keeper.problem(old.id).embargo_until) == "2999-01-01"
