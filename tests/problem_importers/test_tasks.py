from pathlib import Path

import pytest

from judge_executors.problem import Grade
from judge_executors.tasks.flaws import task_flaws
from problem_importers import FORMATS, InputError
from problem_importers.tasks.graded_tests import graded_tests
from problem_importers.tasks.scaffold import scaffold

SHIPPED = list(FORMATS["tasks"](Path("builtin")))


@pytest.fixture
def folder(tmp_path):
    scaffold(tmp_path / "clamp")
    return tmp_path / "clamp"


def read(path):
    return list(FORMATS["tasks"](path))


def test_shipped_tasks_cover_the_families():
    assert [each.task_id for each in SHIPPED[:3]] == ["two_sum", "retry_policy", "concurrent_counter"]
    assert len(SHIPPED) >= 20
    assert {each.tags[0] for each in SHIPPED} == {"debugging", "retry", "concurrency", "api", "state"}
    assert all(len(each.known_wrong) >= 2 for each in SHIPPED)


@pytest.mark.slow
@pytest.mark.parametrize("problem", SHIPPED, ids=lambda problem: problem.task_id)
def test_shipped_task_is_sound(pool, problem):
    assert task_flaws(problem, pool) == []


def test_a_task_and_a_folder_of_tasks(folder):
    (folder.parent / "notes").mkdir()
    [problem] = read(folder)
    assert read(folder.parent) == [problem]
    assert (problem.task_id, problem.kind, len(problem.cases), problem.example_count) == (
        "clamp",
        "task",
        3,
        2,
    )
    assert problem.task.grades[problem.known_wrong[0].fails] == Grade("edge_case", 2)


def test_only_a_task_that_patches_or_asks_for_it_shares_its_process(folder):
    assert not any(each.task.shares_process for each in [*SHIPPED, *read(folder)])
    (folder / "hidden/test_more.py").write_text("def test_more(monkeypatch): pass")
    assert read(folder)[0].task.shares_process
    with (folder / "task.yml").open("a") as settings:
        settings.write("\nshares_process: false\n")
    assert not read(folder)[0].task.shares_process


def test_a_known_wrong_diff_changes_the_reference(folder):
    (folder / "wrong/accepts_empty_range.py").unlink()
    diff = "--- a/clamp.py\n+++ b/clamp.py\n@@ -2 +2 @@\n-    if low > high:\n+    if False:\n"
    (folder / "wrong/accepts_empty_range.diff").write_text(diff)
    [problem] = read(folder)
    assert problem.known_wrong[0].source == problem.references[0].source.replace("low > high", "False")


def test_files_as_windows_saves_them_and_editors_litter(folder):
    clean = read(folder)
    for path in filter(Path.is_file, list(folder.rglob("*"))):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().rstrip().replace(b"\n", b"\r\n"))
    (folder / "starter/__pycache__").mkdir()
    for name in ("starter/__pycache__/a.pyc", "public/.DS_Store", "wrong/old.py~"):
        (folder / name).write_bytes(b"\xff\0")
    assert read(folder) == clean


def test_tests_are_found_without_running_them():
    source = (
        "raise SystemExit\n@pytest.fixture\ndef test_data(): ...\ndef helper(): ...\n"
        "@testkit.graded('race', weight=3)\nclass TestA:\n  def test_b(self): ...\n"
        "  @graded(weight=2)\n  async def test_c(self): ...\n"
    )
    assert graded_tests("test_x.py", source) == {
        "test_x.py::TestA::test_b": Grade("race", 3),
        "test_x.py::TestA::test_c": Grade("behaviour", 2),
    }


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("task.yml", None, "task.yml: there is no such file"),
        ("task.yml", b"titel: x", "task.yml: titel: unknown setting. Use: title"),
        ("task.yml", b"title: [", "task.yml: line 2: "),
        ("task.yml", b"- a", "task.yml: it must hold settings"),
        ("task.yml", b"cpu_seconds: 0", "task.yml: cpu_seconds: Input should be greater than 0"),
        ("task.yml", b"title: x", "add `accepts_empty_range:` and the test"),
        ("task.yml", b"wrong: {accepts_empty_range: test_x}", "test_x: there is no such test"),
        ("statement.md", b"", "statement.md is empty"),
        ("statement.md", b"ok\ncaf\xe9", "statement.md: line 2: this is not UTF-8"),
        ("reference/clamp.py", None, "reference: the folder is empty"),
        ("starter/queue.py", b"", "the module name 'queue' is taken"),
        ("hidden/test_public.py", b"def test_a(): ...", "the module name 'test_public' is taken"),
        ("hidden/test_hidden.py", b"x = 1", "hidden: no test found"),
        ("public/data.json", b"1", "data.json: only Python files"),
        ("public/test_x.py", b"\ndef test_a(:", "test_x.py: line 2: "),
        ("public/test_x.py", b"def test_a(): ...\ndef test_a(): ...", "line 2: an earlier test has the same"),
        ("public/test_x.py", b"@graded(KIND)\ndef test_a(): ...", "line 1: write the mark with literals"),
        ("public/test_x.py", b"@graded(weight=0)\ndef test_a(): ...", "test_a: the weight must be from 1"),
        ("public/test_x.py", b"@graded('Edge case')\ndef test_a(): ...", "test_a: the category must be"),
        ("public/test_x.py", b"class A(unittest.TestCase): ...", "line 1: unittest's assertions"),
    ],
)
def test_faults_are_named(folder, name, content, message):
    if name.startswith("starter"):  # which needs the header, once there are two modules
        (folder / "wrong/accepts_empty_range.py").write_text("# file: clamp.py\n")
    if content is None:
        (folder / name).unlink()
    else:
        (folder / name).write_bytes(content)
    with pytest.raises(InputError) as raised:
        read(folder)
    assert message in str(raised.value)


def test_a_link_cannot_publish_another_file(folder):
    (folder.parent / "private").write_text("private")
    (folder / "starter/notes.txt").symlink_to(folder.parent / "private")
    with pytest.raises(InputError, match="symbolic link"):
        read(folder)


def test_a_path_with_no_task(tmp_path):
    with pytest.raises(InputError, match="holds no task"):
        read(tmp_path)
    with pytest.raises(InputError, match="is not a folder"):
        read(tmp_path / "absent")
