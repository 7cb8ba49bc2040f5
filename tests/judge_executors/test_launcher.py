"""`codearena-judge`, up to where it hands over to the stock daemon."""

import subprocess
import sys

# In place of the daemon's loop: a problem appears, and a forked worker looks for it.
PROGRAM = """\
import multiprocessing, pathlib
from dmoj import judge, judgeenv
from judge_executors.daemon import launcher

import pytest

pytest.importorskip("dmoj")  # beside this package, as on a site's judge

def daemon():
    pathlib.Path("problems/first").mkdir()
    pathlib.Path("problems/first/init.yml").touch()
    with multiprocessing.get_context("fork").Pool(1) as worker:
        print(worker.apply(judgeenv.get_problem_root, ["first"]))

judge.main = daemon
launcher.main()
"""


def test_the_first_problem_is_found_if_it_was_imported_while_the_judge_started(tmp_path):
    problems = tmp_path / "problems"
    problems.mkdir()
    (tmp_path / "judge.yml").write_text(f"problem_storage_globs: ['{problems}/*']\n")
    arguments = "-c", "judge.yml", "-e", "NONE", "127.0.0.1", "name", "key"
    ran = subprocess.run(
        [sys.executable, "-c", PROGRAM, *arguments], cwd=tmp_path, capture_output=True, text=True
    )
    assert ran.stdout.strip() == str(problems / "first"), ran.stderr
