import base64
import datetime
import json
import os
import pickle
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge_executors.problem import Case
from judge_executors.signature import fits
from problem_importers import FORMATS, Skipped, calls
from tests.problem_importers.writing import read_one

PRIVATE = json.dumps([{"input": "5 5\n", "output": "10\n", "testtype": "stdin"}])


def record(**fields):
    return {
        **{"question_id": "abc999_a", "question_title": "Sum", "question_content": "Add."},
        **{"platform": "atcoder", "contest_id": "abc999", "contest_date": "2024-03-02T00:00:00"},
        **{"difficulty": "easy", "starter_code": "", "metadata": "{}"},
        "public_test_cases": json.dumps([{"input": "1 2\n", "output": "3\n", "testtype": "stdin"}]),
        **fields,
    }


def packed(content):
    return base64.b64encode(zlib.compress(content)).decode()


@pytest.mark.parametrize("private", [PRIVATE, *(packed(pickle.dumps(PRIVATE, n)) for n in range(6))], ids=len)
def test_private_tests_follow_the_examples(tmp_path, private):
    problem = read_one("livecodebench", tmp_path, record(private_test_cases=private))
    assert problem.cases == (Case("1 2\n", "3\n"), Case("5 5\n", "10\n"))
    assert (problem.example_count, problem.date, problem.difficulty) == (1, datetime.date(2024, 3, 2), "easy")
    assert problem.url == "https://atcoder.jp/contests/abc999/tasks/abc999_a"


def test_a_pickle_that_names_a_global_is_not_run(tmp_path):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    finding = read_one(
        "livecodebench", tmp_path, record(private_test_cases=packed(pickle.dumps(MakesFolder())))
    )
    assert "could run code" in finding.reason
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    ("private", "reason"),
    [
        (packed(pickle.dumps(" " * 2**21)), "limit of 1 MB"),
        (packed(pickle.dumps(PRIVATE))[:-8], "cut short"),
        (packed(pickle.dumps(PRIVATE)[:-9]), "broken pickle"),
        (packed(b"\x8d" + (2**60).to_bytes(8, "little")), "broken pickle"),
        ("not packed!", "neither JSON nor base64"),
    ],
    ids=len,
)
def test_bad_private_tests_skip_the_problem(tmp_path, monkeypatch, private, reason):
    monkeypatch.setenv("CODEARENA_MAX_RECORD_MB", "1")
    finding = read_one("livecodebench", tmp_path, record(private_test_cases=private))
    assert isinstance(finding, Skipped) and reason in finding.reason


def test_private_tests_past_the_usual_limit_of_a_record_are_read(tmp_path):
    tests = json.dumps([{"input": "1" * 2**20, "output": "1"}] * 65)
    row = record(private_test_cases=packed(pickle.dumps(tests)), padding=" " * (65 << 20))
    assert len(read_one("livecodebench", tmp_path, row).cases) == 66


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"question_id": "abc343_a"}, "several right answers"),
        ({"question_id": "abc337_e"}, "interactive"),
        ({"question_id": "3363", "question_title": "most-frequent-ids"}, "tests are wrong"),
    ],
)
def test_the_errata_are_held_out(tmp_path, fields, reason):
    assert reason in read_one("livecodebench", tmp_path, record(**fields)).held_out
    assert not read_one("livecodebench", tmp_path, record()).held_out


def test_a_functional_problem_is_typed_by_all_its_values(tmp_path, judge):
    numbers = [1] * 100 + [2**40]
    tests = [{"input": f'{numbers}\n"ab"', "output": str(2**40 + 102), "testtype": "functional"}]
    stub = "class Solution:\n    def total(self, nums: List[int], s: str) -> int:\n        "
    row = record(platform="leetcode", question_title="odd-total", starter_code=stub)
    row |= {"public_test_cases": json.dumps(tests), "metadata": '{"func_name": "total"}'}
    problem = read_one("livecodebench", tmp_path, row)
    assert [each.type for each in problem.signature.function.parameters] == ["array<long>", "string"]
    assert problem.url == "https://leetcode.com/problems/odd-total/"
    assert judge(problem, problem.starter_code + "return sum(nums) + len(s)").verdict == "AC"


SCALARS = st.sampled_from([None, True, 1, -(2**40), 2**70, 0.5, float("inf"), "a", "é", "ab"])
ITEMS = SCALARS | st.lists(SCALARS, max_size=2)


@given(usual=ITEMS, rare=st.lists(ITEMS, max_size=3))
def test_the_type_of_a_long_list_holds_its_last_items_too(usual, rare):
    values = [usual] * calls.SPECIMEN_LENGTH + rare
    problem = calls.problem_of("1", "", "", "f", [([values], 1)])
    assert fits(problem.signature.function.parameters[0].type, values)


def test_real_records(real_data):
    problems = list(FORMATS["livecodebench"](real_data / "livecodebench/problems.jsonl"))
    assert sorted(problem.kind for problem in problems) == ["function"] * 15 + ["stdio"] * 23
    assert all(problem.url and problem.date and problem.example_count for problem in problems)
    assert not any("any" in problem.signature.type_names() for problem in problems if problem.signature)
