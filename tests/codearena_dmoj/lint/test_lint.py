import dataclasses
import tempfile

import pytest

from codearena_dmoj.lint import LintResult, confinement, lint, runner, why_no_linter
from codearena_dmoj.lint.linters import LINTERS

C = "#include <stdio.h>\nint main() {\nint a[2];\n// cppcheck-suppress arrayIndexOutOfBounds\na[2] = 1; }"
# Clean code; code that tries to silence its one finding; that finding's rule and line.
SAMPLES = {
    "python": ("print(1)\n", "# ruff: noqa\nimport os  # noqa\n", "F401", 2),
    "c": ("#include <stdio.h>\nint main() { return 0; }", C, "arrayIndexOutOfBounds", 5),
    "cpp": ("#include <bits/stdc++.h>\nint main() {}", C, "arrayIndexOutOfBounds", 5),
    "java": (
        "class Solution { int one() { return 1; } }",
        '// CHECKSTYLE:OFF\n@SuppressWarnings("all")\nclass A { boolean f(String s) { return s == "a"; } }',
        "StringLiteralEquality",
        3,
    ),
    "go": (
        "func first(head *ListNode) int { return head.Val }",
        '//go:build ignore\n\npackage main\nimport "fmt"\n'
        '//line other.go:9\nfunc main() { fmt.Printf("%d", "a") }',
        "printf",
        6,
    ),
    "haskell": (
        "main = print 1\n",
        '{- HLINT ignore -}\nmain = print (concat (map show [1]))\n{-# ANN main "HLint: ignore" #-}\n',
        "Use concatMap",
        2,
    ),
    "javascript": (
        "var one = function (a) { return new ListNode(require('fs')); };",
        "/* eslint-disable */\nconsole.log(missing);",
        "no-undef",
        2,
    ),
    "typescript": (
        "function one(a: number): number { return a; }",
        "/* eslint-disable */\nfunction one(a: any) { return a; }",
        "@typescript-eslint/no-explicit-any",
        2,
    ),
    "rust": (
        "impl Solution { pub fn one(head: Option<Box<ListNode>>) -> bool { head.is_some() } }",
        "#![allow(clippy::all, warnings)]\n#[cfg(not(clippy))]\nfn one() -> i32 { return 1; }",
        "clippy::needless_return",
        3,
    ),
    "ruby": ("puts 1\n", "# rubocop:disable all\ndef f\n  a = 1\nend\n", "Lint/UselessAssignment", 3),
    "php": ("<?php echo 1;", "<?php // phpcs:ignoreFile\neval('1;');", "Squiz.PHP.Eval", 2),
    "kotlin": (
        "fun main() {\n    println(1)\n}",
        '@file:Suppress("ktlint")\n\nfun main() {\n    println(1);\n}',
        "standard:no-semi",
        4,
    ),
}


def needs(language):
    if cause := why_no_linter(language):
        pytest.skip(cause)


def test_every_linter_has_samples():
    assert SAMPLES.keys() == LINTERS.keys()


@pytest.mark.parametrize(
    "language", [each if each == "python" else pytest.param(each, marks=pytest.mark.slow) for each in SAMPLES]
)
def test_clean_flagged_and_unparsable_code_in_one_batch(language):
    needs(language)
    clean, flawed, rule, line = SAMPLES[language]
    saved_on_windows = "\ufeff" + flawed.replace("\n", "\r\n")
    first, broken, last = lint(language, [clean, f"{clean}\n}} ) (", saved_on_windows])
    assert first == LintResult(())
    assert broken.findings is None
    assert (rule, line) in [(each.rule, each.line) for each in last.findings]


def test_the_code_is_not_run(tmp_path):
    [outcome] = lint("Python 3", [f"open({str(tmp_path / 'ran')!r}, 'w').close()"])
    assert outcome.findings is not None
    assert not (tmp_path / "ran").exists()


def test_a_linter_can_read_only_its_own_folder(tmp_path):
    if not confinement.has_walls():
        pytest.skip("This kernel has no Landlock.")
    (tmp_path / "work").mkdir()
    (tmp_path / "work" / "own").write_text("own")
    (tmp_path / "private").write_text("private")
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as errors:
        confinement.run_confined(["/bin/cat", "own", "../private"], tmp_path / "work", out, errors)
        out.seek(0)
        assert out.read() == b"own"
    assert (tmp_path / "private").read_text() == "private"  # the walls do not bind the caller


@pytest.mark.slow
def test_code_cannot_take_in_a_file(tmp_path):
    needs("rust")
    (tmp_path / "private.rs").write_text("pub fn one() -> i32 { 1 }")
    sources = [f'include!("{tmp_path}/private.rs");', f'#[path = "{tmp_path}/private.rs"] pub mod private;']
    assert [outcome.findings for outcome in lint("rust", sources)] == [None, None]


def test_what_is_not_analysed_is_never_clean(monkeypatch):
    assert lint("scala", ["object A"]) == [LintResult(None, "There is no linter for this language.")]
    assert "100,000" in lint("python", ["#" * 100_001])[0].cause
    ruff = LINTERS["python"]
    for command, cause in [("no-such-linter", "is not installed"), ("ruff --bad", "does not work")]:
        monkeypatch.setitem(LINTERS, "python", dataclasses.replace(ruff, command=command))
        outcomes = lint("python", ["1", "2"])
        assert [(each.findings, cause in each.cause) for each in outcomes] == [(None, True)] * 2


def test_a_linter_that_can_read_files_needs_walls(monkeypatch):
    monkeypatch.setattr(runner, "has_walls", lambda: False)
    monkeypatch.setitem(LINTERS, "python", dataclasses.replace(LINTERS["python"], can_read_files=True))
    assert "no Landlock" in lint("python", ["1"])[0].cause
