import json

import pyarrow
import pyarrow.parquet
import pytest

from judge_executors.problem import Case, Limits, Reference
from problem_importers import FORMATS
from tests.problem_importers.writing import read_one, write_lines

ON_THE_HUB = {
    **{"name": "9999_B. Sum", "description": "Add.", "source": 2, "difficulty": 8},
    "public_tests": {"input": ["1 2\n"], "output": ["3\n"]},
    "private_tests": {"input": ["2 2\n"], "output": ["4\n"]},
    "generated_tests": {"input": ["0 0\n"], "output": ["0\n"]},
    "solutions": {"language": [1, 2, 3], "solution": ["print 3", "int main() {}", "print(3)"]},
    **{"cf_contest_id": 9999, "cf_index": "B", "cf_rating": 800, "cf_tags": ["math", ""]},
    **{"time_limit": {"seconds": 16, "nanos": 500_000_000}, "memory_limit_bytes": 256_000_000},
    **{"input_file": "", "output_file": ""},
}


def test_the_hubs_shape_in_parquet(tmp_path):
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist([ON_THE_HUB]), tmp_path / "test.parquet")
    (problem,) = FORMATS["codecontests"](tmp_path)
    assert problem.cases == (Case("1 2\n", "3\n"), Case("2 2\n", "4\n"), Case("0 0\n", "0\n"))
    assert problem.references == (Reference("python", "print(3)"), Reference("cpp", "int main() {}"))
    assert (problem.task_id, problem.difficulty, problem.tags) == ("9999_B. Sum", "800", ("math",))
    assert (problem.example_count, problem.limits) == (1, Limits(16.5, 512 * 1024))
    assert problem.url == "https://codeforces.com/problemset/problem/9999/B"


def test_deepminds_own_shape_gives_the_same(tmp_path):
    own = ON_THE_HUB | {"source": "CODEFORCES", "difficulty": "B", "time_limit": "16.500s"}
    for name in ("public_tests", "private_tests", "generated_tests"):
        own[name] = [{key: values[0] for key, values in own[name].items()}]
    own["solutions"] = [
        {"language": "CPP", "solution": "int main() {}"},
        {"language": "PYTHON3", "solution": "print(3)"},
    ]
    assert read_one("codecontests", tmp_path, own) == read_one("codecontests", tmp_path, ON_THE_HUB)


def test_numbers_may_be_written_as_text(tmp_path):
    as_text = ON_THE_HUB | {
        "source": "2",
        "solutions": ON_THE_HUB["solutions"] | {"language": ["1", "2", "3"]},
    }
    assert read_one("codecontests", tmp_path, as_text) == read_one("codecontests", tmp_path, ON_THE_HUB)


def test_sandboxfusions_shape(tmp_path):
    labels = json.dumps({"name": "addup", "source": "CODECHEF", "difficulty": "EASY"})
    tests = json.dumps([{"input": {"stdin": "1 2"}, "output": {"stdout": "3\n"}}])
    problem = read_one(
        "codecontests", tmp_path, {"id": 4, "content": "Add.", "labels": labels, "test": tests}
    )
    assert (problem.task_id, problem.title, problem.difficulty) == ("4", "addup", "easy")
    assert (problem.cases, problem.url) == ((Case("1 2", "3\n"),), "https://www.codechef.com/problems/ADDUP")


def test_a_repeated_name_gets_a_number(tmp_path):
    path = write_lines(tmp_path / "train.jsonl", [ON_THE_HUB, ON_THE_HUB | {"description": "Subtract."}])
    assert [each.task_id for each in FORMATS["codecontests"](path)] == ["9999_B. Sum", "9999_B. Sum (2)"]


def test_names_that_differ_only_by_case_are_two_problems(tmp_path):
    rows = [ON_THE_HUB | {"name": name} for name in ("sum", "SUM", "Sum")]
    path = write_lines(tmp_path / "train.jsonl", rows)
    assert [each.task_id for each in FORMATS["codecontests"](path)] == ["sum", "SUM (2)", "Sum (3)"]


def test_an_interactive_problem_is_held_out(tmp_path):
    assert (
        "interactive"
        in read_one("codecontests", tmp_path, ON_THE_HUB | {"cf_tags": ["interactive"]}).held_out
    )


def test_named_files_are_kept(tmp_path):
    problem = read_one("codecontests", tmp_path, ON_THE_HUB | {"input_file": "input.txt"})
    assert (problem.input_file, problem.output_file) == ("input.txt", "")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"public_tests": [], "private_tests": [], "generated_tests": []}, "no tests"),
        ({"public_tests": {"input": ["1"], "output": []}}, "differ in length"),
    ],
)
def test_what_cannot_be_judged_is_skipped_with_its_reason(tmp_path, fields, reason):
    assert reason in read_one("codecontests", tmp_path, ON_THE_HUB | fields).reason


def test_real_records(real_data):
    problems = list(FORMATS["codecontests"](real_data / "codecontests/problems.jsonl"))
    assert len(problems) == 13 and all(problem.url and problem.cases for problem in problems)
    assert problems[2].title == "1025_B. Weakened Common Divisor" and problems[2].held_out
