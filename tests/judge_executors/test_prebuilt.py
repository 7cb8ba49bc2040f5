import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

pytest.importorskip("dmoj")  # in this process, which only Python 3.11 can do

from judge_executors.sandbox import lockdown
from judge_executors.sandbox import prebuilt as cache

LOCKED_DOWN_WORKER = """
from pathlib import Path
from judge_executors.sandbox import lockdown, prebuilt

@prebuilt.prebuilt(programs=[])
def header(folder):
    (folder / "header").write_text("ours")

prebuilt.create_cache()
from judge_executors import outside
outside.start_helper(in_child=lockdown.end_with_parent)
lockdown.restrict_files([str(prebuilt.CACHE)], scratch=Path("scratch"))
file = header() / "header"
try:
    file.write_text("changed")
except PermissionError:
    print(file.read_text())
"""


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "CACHE", tmp_path)


def test_many_users_share_one_build_until_its_source_changes():
    built = []
    first, changed = (cache.prebuilt(programs=[], texts=[text])(_recipe(built)) for text in "ab")
    with ThreadPoolExecutor(4) as threads:
        folders = set(threads.map(lambda _: first(), range(8)))
    assert built == list(folders)
    assert changed() not in folders


def test_a_build_removes_what_has_long_been_unused(tmp_path):
    built = []
    used, recent, old, stopped, new = (
        cache.prebuilt(programs=[], texts=[text])(_recipe(built)) for text in "abcde"
    )
    folders = {each: each() for each in (used, recent, old, stopped)}
    for each, days in {used: 20, recent: 13, old: 15, stopped: 15}.items():
        for path in (folders[each] / ".done", folders[each].with_suffix(".lock")):
            os.utime(path, (then := time.time() - days * 24 * 3600, then))
    (folders[stopped] / ".done").unlink()

    kept = [used(), folders[recent], new()]
    assert set(tmp_path.iterdir()) == {*kept, *(folder.with_suffix(".lock") for folder in kept)}
    assert len(built) == 5
    assert old() == built[5]


def _recipe(built):
    def recipe(folder):
        cache.run_tool("true", cwd=folder)
        built.append(folder)

    return recipe


def test_a_failed_build_gives_its_cause_and_is_begun_again():
    commands = ["touch done", "touch half; echo no room; false"]

    @cache.prebuilt(programs=[])
    def flaky(folder):
        cache.run_tool("sh", "-c", commands.pop(), cwd=folder)

    with pytest.raises(RuntimeError, match="no room"):
        flaky()
    assert [file.name for file in flaky().glob("[!.]*")] == ["done"]


@pytest.mark.skipif(not lockdown.has_landlock(), reason="needs Landlock")
def test_a_worker_has_things_built_but_cannot_change_them(tmp_path):
    (tmp_path / "scratch").mkdir()
    (tmp_path / "worker.py").write_text(LOCKED_DOWN_WORKER)
    environment = {"HOME": str(tmp_path), "PYTHONPATH": ":".join(sys.path)}
    ran = subprocess.run([sys.executable, "worker.py"], cwd=tmp_path, env=environment, capture_output=True)
    assert ran.stdout == b"ours\n", ran.stderr
