import errno
import fcntl
import json
import os
import shutil
import stat
import zipfile
from pathlib import Path

import pytest
from django.db import connection
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from codearena_dmoj.core.host import current_host
from codearena_dmoj.errors import BadSetUp, Refused
from codearena_dmoj.hosts.standalone.backups import databases
from codearena_dmoj.hosts.standalone.backups.restore import restore
from codearena_dmoj.hosts.standalone.home import HOME
from tests.arena import SUM, Arena, apps_row, eventually, write_lines
from tests.codearena_dmoj.conftest import COMMAND, serving
from tests.services import running_postgres


def files_in(folder):
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in Path(folder).rglob("*")
        if path.is_file()
        and "sqlite3" not in path.name
        and path.suffix not in (".lock", ".cache")
        and "cache" not in path.parts
    }


def import_sum(run, tmp_path):
    run("import", "apps", write_lines(tmp_path / "rows.jsonl", [apps_row(1)]))


@pytest.fixture
def archive(run, tmp_path):
    import_sum(run, tmp_path)
    run("account", "add", "Zoë")
    run(
        "import",
        "results",
        write_lines(tmp_path / "published.jsonl", [{"model": "m", "task_id": 1, "pass_rate": 0.5}]),
    )
    path = tmp_path / "my bäckup.zip"
    run("backup", path)
    return path


@pytest.fixture
def old_home(archive, tmp_path):
    """Moves the home away until the test has ended."""
    connection.close()
    moved = shutil.move(HOME, tmp_path / "old")
    yield moved
    connection.close()
    shutil.rmtree(HOME, ignore_errors=True)
    shutil.move(moved, HOME)


def rewritten(archive, change):
    """`change` edits a dictionary of the members."""
    with zipfile.ZipFile(archive) as old:
        members = {name: old.read(name) for name in old.namelist()}
    change(members)
    path = archive.with_name("changed.zip")
    with zipfile.ZipFile(path, "w") as new:
        for name, content in members.items():
            new.writestr(name, content)
    return path


def manifest(**fields):
    return lambda members: members.update(
        {"backup.json": json.dumps(json.loads(members["backup.json"]) | fields)}
    )


def link(members):
    member = zipfile.ZipInfo("home/link")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    members[member] = ".."


def test_a_restored_home_has_all_that_the_old_one_had(run, archive, old_home):
    assert stat.S_IMODE(archive.stat().st_mode) == 0o600
    run("restore", archive)
    assert files_in(HOME) == files_in(old_home) != {}
    assert json.loads(run("account", "set", "Zoë", "--json").stdout)["name"] == "Zoë"
    assert json.loads(run("ranking", "--published", "--json").stdout)[0]["solved"] == 0.5


def test_nothing_is_ever_overwritten(run, archive):
    before = archive.read_bytes()
    run("account", "add", "later")
    assert "exists" in run("backup", archive, status=2).stderr
    assert "outside the home" in run("backup", HOME / "inside.zip", status=2).stderr
    assert "is not empty" in run("restore", archive, status=2).stderr
    assert archive.read_bytes() == before
    run("account", "set", "later")


def test_a_wrong_home_gives_no_empty_backup(run, old_home, tmp_path):
    assert "no arena" in run("backup", tmp_path / "new.zip", status=2).stderr


def test_a_bad_archive_is_refused_and_leaves_nothing(run, archive, old_home):
    for change, cause in [
        (manifest(format=2, files=None), "format 2 needs a newer CodeArena"),
        (manifest(migrations=["9999_later"], made_by="7.0"), "newer CodeArena, 7.0"),
        (manifest(database="postgresql"), "CODEARENA_DATABASE_URL"),
        (manifest(made_at="soon"), "does not describe one"),
        (lambda members: members.update({"backup.json": "[" * 100_000}), "is no backup"),
        (lambda members: members.pop("backup.json"), "no backup.json"),
        (lambda members: members.pop("home/problems/apps1/init.yml"), "files are missing"),
        (lambda members: members.update(database=b"not SQLite" * 100), "database is unsound"),
        (lambda members: members.update({"home/../outside": ""}), "unsafe"),
        (lambda members: members.update({str(archive.parent / "outside"): ""}), "unsafe"),
        (link, "unsafe"),
    ]:
        assert cause in run("restore", rewritten(archive, change), status=2).stderr
        assert {path.name for path in HOME.rglob("*")} <= {"problems", "set-up.lock"}


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(share=st.floats(0, 1, exclude_max=True), is_cut=st.booleans())
def test_a_damaged_archive_never_gives_a_damaged_home(archive, old_home, share, is_cut):
    content = bytearray(archive.read_bytes())
    place = int(share * len(content))
    content[place] ^= 0xFF
    (damaged := archive.with_name("damaged.zip")).write_bytes(content[:place] if is_cut else content)
    shutil.rmtree(HOME, ignore_errors=True)
    try:
        restore(damaged)
    except (BadSetUp, Refused):
        assert not files_in(HOME) and not databases.sqlite_file().exists()
    else:  # it hit a byte that nothing reads
        assert files_in(HOME) == files_in(old_home)


def test_no_problem_can_change_between_the_copy_of_the_database_and_that_of_the_files(
    run, tmp_path, monkeypatch
):
    import_sum(run, tmp_path)
    dump = databases.dump

    def dump_and_try_to_edit(target):
        dump(target)
        with open(current_host().editing_lock()) as lock, pytest.raises(BlockingIOError):
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(databases, "dump", dump_and_try_to_edit)
    assert "No space" in run("backup", tmp_path / "new.zip", status=1).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["rows.jsonl"]


@pytest.fixture(params=["sqlite", "postgresql"])
def new_database(request, monkeypatch):
    """Gives the commands that start from now on an empty database. With SQLite, a new home does that."""
    if request.param == "sqlite":
        yield lambda: None
        return
    with running_postgres() as postgres:
        yield lambda: monkeypatch.setenv("CODEARENA_DATABASE_URL", postgres.new_database())


@pytest.mark.slow
def test_a_backup_in_the_midst_of_judging_restores_to_an_arena_that_finishes(new_database, tmp_path):
    new_database()
    first, second, archive = tmp_path / "first", tmp_path / "second", tmp_path / "arena.zip"
    (first / "home").mkdir(parents=True)
    (first / "home" / "settings.yml").write_text("challenge: shared\n")
    with serving(first) as arena:
        dataset, account = arena.new_dataset(apps_row(1)), arena.new_account()
        sources = (f"import time; time.sleep(1); {SUM} # {number}" for number in range(18))
        slow = [{"problem": f"{dataset}1", "language": "python", "source": source} for source in sources]

        def verdicts(arena):
            reply = arena.request("GET", "submission", account["token"], params={"limit": 100})
            return [item["verdict"] for item in reply.json()["items"]]

        arena.request("POST", "submission/batch", account["token"], json={"items": slow})
        eventually(lambda: verdicts(arena)[0], "AC")
        arena.run("backup", archive)

    def restore_into(home, status):
        arena = Arena(COMMAND, "", "", tmp_path, {**os.environ, "CODEARENA_HOME": str(home)})
        return arena.run("restore", archive, status=status).stderr

    if "CODEARENA_DATABASE_URL" in os.environ:
        assert "database is not empty" in restore_into(second / "home", status=2)
    new_database()
    restore_into(second / "home", status=0)
    assert files_in(second / "home") == files_in(first / "home")
    with serving(second) as arena:
        assert {"AC", None} == set(verdicts(arena))
        eventually(lambda: verdicts(arena), ["AC"] * 18)
        eventually(lambda: arena.board(dataset), {account["name"]: (5, 1, 1)})
