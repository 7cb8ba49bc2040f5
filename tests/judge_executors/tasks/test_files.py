"""One text, read as one file, several files or a diff."""

import difflib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge_executors.tasks import files_as_text
from judge_executors.tasks.files import submitted_files

STARTER = {"a.py": "one\ntwo\n\nthree\n", "pkg/b.py": "x\n"}
LINES = st.lists(st.sampled_from(["a\n", "b\n", "\n", "  c\n", "+d\n", "-e\n", "@@ f\n"]), max_size=12)


def test_bare_text_replaces_the_only_module():
    assert submitted_files({"a.py": "", "data.json": "1"}, "\ufeffx\r\ny") == {
        "a.py": "x\ny\n",
        "data.json": "1",
    }


def test_headers_replace_and_add_files():
    files = submitted_files(STARTER, "\n# file: pkg/b.py\ny\n## File: ./new.py \r\nz")
    assert files == {"a.py": STARTER["a.py"], "pkg/b.py": "y\n", "new.py": "z\n"}


@given(st.dictionaries(st.sampled_from(["a.py", "b/c.py", "d.txt"]), LINES.map("".join), min_size=1))
def test_files_survive_being_one_text(files):
    assert submitted_files({}, files_as_text(files)) == files


def test_a_line_that_looks_like_a_header_is_not_silently_split():
    with pytest.raises(ValueError, match="would start another file"):
        files_as_text({"a.py": "x\n# file: b.py\n"})


@given(LINES, LINES, st.integers(0, 3))
def test_any_diff_gives_the_new_text(old, new, context):
    diff = "".join(difflib.unified_diff(old, new, "a/a.py", "b/a.py", n=context))
    if diff:
        assert submitted_files({"a.py": "".join(old)}, diff) == {"a.py": "".join(new)}


def test_git_diff_with_miscounted_lines_adds_changes_and_deletes():
    diff = (
        "diff --git a/a.py b/a.py\nindex 1..2\n--- a/a.py\t2030-01-01\n+++ b/a.py\n@@ -40,9 +40,1 @@ def f\n"
        " two\n\n-three\n+four\n\\ No newline at end of file\n"
        "diff --git a/n.py b/n.py\nnew file mode 100644\n--- /dev/null\n+++ b/n.py\n@@ -0,0 +1 @@\n+new\n"
        "--- a/pkg/b.py\n+++ /dev/null\n@@ ... @@\n-x\n"
    )
    assert submitted_files(STARTER, diff) == {"a.py": "one\ntwo\n\nfour\n", "n.py": "new\n"}


def test_a_diff_from_no_file_replaces_a_starter_file():
    diff = "--- /dev/null\n+++ b/a.py\n@@ -0,0 +1 @@\n+new\n"
    assert submitted_files(STARTER, diff) == STARTER | {"a.py": "new\n"}


@pytest.mark.parametrize("before", ["", "--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-one\n+1\n"])
def test_a_hunk_that_names_no_file_is_not_silently_dropped(before):
    with pytest.raises(ValueError, match="each file's hunks"):
        submitted_files(STARTER, f"{before}diff --git a/pkg/b.py b/pkg/b.py\n@@ -1 +1 @@\n-x\n+y\n")


@pytest.mark.parametrize(
    "path", ["../x.py", "/tmp/x.py", "a/../../x.py", "..\\x.py", "a//b.py", ".git/x", "~/x"]
)
def test_no_path_leaves_the_folder(path):
    for source in (f"# file: {path}\nx\n", f"--- /dev/null\n+++ {path}\n@@ -0,0 +1 @@\n+x\n"):
        with pytest.raises(ValueError, match="not a plain path inside"):
            submitted_files(STARTER, source)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x = 1", "several files"),
        ("# file: a.py/b.py\n", "both a file and a folder"),
        ("--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-absent\n+x\n", "hunk 1 of 'a.py' does not match"),
        ("--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\none\n", "starts with none of"),
        ("--- a/a.py\n+++ b/a.py\n", "from 1 to 500 hunks"),
        ("diff --git a/a.py b/c.py\nrename from a.py\nrename to c.py\n", "rename from"),
        ("".join(f"# file: f{n}.py\n" for n in range(101)), "more than 100 files"),
        ("#" * 1_000_001, "over the limit"),
    ],
    ids=range(8),
)
def test_unreadable_submission_names_its_cause(source, cause):
    with pytest.raises(ValueError, match=cause):
        submitted_files(STARTER, source)
