import json

import pytest

from judge_executors.results import Verdict
from problem_importers import InputError, benchmark
from problem_importers.benchmark.starter import RECORDS, write_starter

PROGRAM, FUNCTION, SCRIPT = RECORDS


@pytest.mark.parametrize(
    ("name", "kinds"), [("mine.jsonl", ["stdio", "function", "script"]), ("mine", ["stdio"])]
)
def test_a_starter_is_solved_by_its_solutions_and_overwrites_nothing(tmp_path, judge, name, kinds):
    write_starter(tmp_path / name)
    problems = list(benchmark.read(tmp_path / name))
    assert [each.kind for each in problems] == kinds
    assert (problems[0].example_count, len(problems[0].cases)) == (1, 2)
    assert {judge(each, each.references[0].source).verdict for each in problems} == {Verdict.AC}
    with pytest.raises(InputError, match="there already"):
        write_starter(tmp_path / name)


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (PROGRAM | {"task_id": "SHOUT"}, "is also that of .*line 1"),
        (PROGRAM | {"test": []}, '"test": Extra inputs'),
        (PROGRAM | {"tests": [{"input": "1"}]}, 'no "tests.0.output"'),
        (PROGRAM | {"tests": [{"input": "1", "output": 2}]}, "test 1 must be text"),
        (PROGRAM | {"tests": [], "examples": []}, 'either "tests" or "asserts"'),
        (PROGRAM | {"time_limit_seconds": 0}, "time limit"),
        (PROGRAM | {"solutions": [{"language": "cobol", "source": ""}]}, "unknown language"),
        (
            FUNCTION | {"tests": [{"input": [1, 2], "output": 2}]},
            "test 1 must be a list with a value for each",
        ),
        (FUNCTION | {"examples": [{"input": [["x"]], "output": 2}]}, r'example 1, \["x"\] is no list<int>'),
        (FUNCTION | {"returns": "integer"}, "unknown type"),
        (SCRIPT | {"task_id": "x", "asserts": ["assert shout("]}, "assert 1"),
        (SCRIPT | {"task_id": "x", "asserts": ["assert True"]}, "does not call shout"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, record, cause):
    (path := tmp_path / "mine.jsonl").write_text(f"{json.dumps(SCRIPT)}\n\n{json.dumps(record)}\n")
    with pytest.raises(InputError, match=f"mine.jsonl, line 3: .*{cause}"):
        list(benchmark.read(path))


def test_a_folder_as_windows_saves_it_is_the_same_and_a_lone_file_is_named(tmp_path):
    write_starter(folder := tmp_path / "mine")
    clean = list(benchmark.read(folder))
    for file in [each for each in folder.rglob("*") if each.is_file()]:
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
        file.rename(file.with_name(file.name.upper()))
    (folder / "sum" / "tests" / ".DS_Store").touch()
    assert list(benchmark.read(folder)) == list(benchmark.read(folder / "sum")) == clean
    (folder / "sum" / "tests" / "2.out").touch()
    with pytest.raises(InputError, match=r"2\.out: it has no input"):
        list(benchmark.read(folder))
