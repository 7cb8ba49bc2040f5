"""The examples of docs/extending.md work as they stand."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PACKAGES = ("codearena_dmoj", "judge_executors", "problem_importers", "scoring", "testgen")


def add_after(path, opening, row):
    before, found, after = path.read_text().partition(opening)
    assert found
    path.write_text(before + found + row + after)


@pytest.fixture
def extended(tmp_path):
    for package in PACKAGES:
        shutil.copytree(ROOT / package, tmp_path / package)
    page = (ROOT / "docs/extending.md").read_text()
    executor, language_row, reader, format_row, checker = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)
    for module in (executor, reader, checker):
        (tmp_path / module.splitlines()[0].removeprefix("# ")).write_text(module)
    add_after(tmp_path / "judge_executors/languages.py", "for language in [", language_row)
    add_after(tmp_path / "problem_importers/__init__.py", "]]] = {", format_row)
    add_after(tmp_path / "judge_executors/checkers/__init__.py", "NAMES = (", '"letters", ')
    return tmp_path


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("perl"), reason="needs perl")
def test_a_new_language_format_and_checker_judge_together(extended):
    def codearena(command, rows):
        (extended / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        ran = subprocess.run(
            [sys.executable, "-m", "codearena_dmoj.cli.main", *command.split()],
            cwd=extended,
            env={**os.environ, "CODEARENA_HOME": str(extended / "home")},
            capture_output=True,
            text=True,
        )
        assert ran.returncode == 0, ran.stderr
        return ran.stdout

    problem = {"task_id": 1, "question": "Print an anagram.", "pairs": [["abc", "bca"]]}
    assert json.loads(codearena("import pairs rows.jsonl --json", [problem]))["imported"] == 1
    samples = [{"task_id": 1, "solution": code} for code in ("print <>", "print 'abd'", "print (")]
    judged = codearena("evaluate rows.jsonl --model m --language pl --json", samples)
    assert [json.loads(line)["verdict"] for line in judged.splitlines()] == ["AC", "WA", "CE"]
    assert "Perl" in codearena("run --model m --language pl --dry-run", [])
