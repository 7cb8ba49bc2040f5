"""`codearena-judge`, up to where it hands over to the stock daemon."""

import os
import subprocess
from pathlib import Path

from judge_executors.judge_python import judge_python

# In place of the daemon's loop: a problem appears, and a forked worker looks for it.
PROGRAM = """\
import multiprocessing, pathlib
from dmoj import judge, judgeenv
from judge_executors.daemon import launcher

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
    command = [judge_python(), "-c", PROGRAM, *arguments]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    ran = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert ran.stdout.strip() == str(problems / "first"), ran.stderr
