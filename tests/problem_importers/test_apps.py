import json

import pyarrow
import pyarrow.parquet
import pytest

from judge_executors.problem import Case, Reference
from problem_importers import FORMATS, InputError, Skipped
from tests.problem_importers.writing import apps_row, read_one, write_lines

CODEWARS = "https://www.codewars.com/kata/1"


def calls(name, inputs, outputs, **fields):
    return apps_row(tests={"fn_name": name, "inputs": inputs, "outputs": outputs}, **fields)


def test_a_row_keeps_its_details(tmp_path):
    row = apps_row("0007", solutions='["print(3)"]', difficulty="Interview", url="https://example.org/7")
    problem = read_one("apps", tmp_path, row)
    assert (problem.task_id, problem.difficulty, problem.url) == ("7", "interview", "https://example.org/7")
    assert problem.cases == (Case("1 2\n", "3\n"),)
    assert problem.references == (Reference("python", "print(3)"),)


def test_lines_parquet_and_folders_give_the_same_problem(tmp_path):
    row = apps_row(7, solutions='["print(3)"]', difficulty="interview")
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist([row]), tmp_path / "rows.parquet")
    folder = tmp_path / "train" / "0007"
    folder.mkdir(parents=True)
    (folder / "question.txt").write_text(row["question"], encoding="utf-8-sig")
    (folder / "input_output.json").write_text(row["input_output"])
    (folder / "solutions.json").write_text(row["solutions"])
    (folder / "metadata.json").write_text('{"difficulty": "interview"}')
    for path in (tmp_path / "rows.parquet", folder, folder.parent):
        assert list(FORMATS["apps"](path)) == [read_one("apps", tmp_path, row)]


def test_both_splits_at_once_are_refused(tmp_path):
    for split in ("train", "test"):
        write_lines(tmp_path / f"{split}.jsonl", [apps_row()])
    with pytest.raises(InputError, match="both APPS splits"):
        list(FORMATS["apps"](tmp_path))


def test_a_list_of_lines_and_a_huge_number_become_text(tmp_path):
    digits = "9" * 5000
    row = apps_row(input_output=f'{{"inputs": [["2", "1 2"]], "outputs": [{digits}]}}')
    assert read_one("apps", tmp_path, row).cases == (Case("2\n1 2", digits),)


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (apps_row(input_output=""), "no tests"),
        (apps_row(tests={"inputs": [], "outputs": []}), "no tests"),
        (apps_row(tests={"inputs": ["1"], "outputs": []}), "1 inputs and 0 outputs"),
        (apps_row(tests={"inputs": ["1"], "outputs": ["\n"]}), "an empty program would pass"),
        (apps_row(input_output="{"), '"input_output" is broken JSON'),
        (apps_row(solutions="[1]"), "malformed"),
        (apps_row(tests={"inputs": ["\ud800"], "outputs": ["1"]}), "surrogate"),
        (calls("f", [], []), "no tests"),
        (calls("f", [[1]], [[None]]), "an empty function would pass"),
        (calls("f(); g", [[1]], [1]), "not a name"),
        (calls("f", [1], [1]), "a list of arguments"),
    ],
)
def test_what_cannot_be_judged_is_skipped_with_its_reason(tmp_path, row, reason):
    finding = read_one("apps", tmp_path, row)
    assert isinstance(finding, Skipped) and finding.id == "1" and reason in finding.reason


def test_wrapped_answers_are_unwrapped(tmp_path, judge):
    problem = read_one("apps", tmp_path, calls("odd", [[1], [2]], [[True], [False]], url=CODEWARS))
    assert problem.signature.function.returns == "bool"
    assert judge(problem, "def odd(n): return n % 2 == 1").verdict == "AC"
    assert judge(problem, "def odd(n): return [n % 2 == 1]").verdict == "WA"


def test_a_declared_list_of_one_is_not_taken_for_wrapping(tmp_path):
    stub = "class Solution:\n    def f(self, n: int) -> List[int]:\n        "
    assert read_one("apps", tmp_path, calls("f", [[1]], [[5]], starter_code=stub)).cases == (
        Case("[1]", "[5]"),
    )
    assert read_one("apps", tmp_path, calls("f", [[1]], [[[5]]], starter_code=stub)).cases[0].output == "[5]"


def test_where_nothing_tells_a_list_of_one_is_right_either_way(tmp_path):
    assert read_one("apps", tmp_path, calls("f", [[1]], [[5]])).cases == (Case("[1]", "5", ("[5]",)),)


def test_integer_keys_come_back(tmp_path, judge):
    problem = read_one("apps", tmp_path, calls("f", [[{"1": 5}, 1]], [[{"2": 5}]], url=CODEWARS))
    assert judge(problem, "def f(d, k): return {k + 1: d[k]}").verdict == "AC"


def test_stray_quotes_are_kept_and_held_out(tmp_path):
    problem = read_one("apps", tmp_path, calls("size", [['"ab"']], [4]))
    assert json.loads(problem.cases[0].input) == ['"ab"'] and "stray quotes" in problem.held_out


def test_real_rows_are_the_same_as_lines_and_as_arrow(real_data):
    problems = list(FORMATS["apps"](real_data / "apps/rows.jsonl"))
    assert problems == list(FORMATS["apps"](real_data / "apps/rows.arrow"))
    assert sorted(problem.kind for problem in problems) == ["function"] * 6 + ["stdio"] * 99


def test_real_folders(real_data, judge):
    problems = list(FORMATS["apps"](real_data / "apps/folders"))
    assert [problem.task_id for problem in problems] == ["1", "2", "2287", "4136", "4184"]
    assert judge(problems[-1], problems[-1].references[0].source).verdict == "AC"
