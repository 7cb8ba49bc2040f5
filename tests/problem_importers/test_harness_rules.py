import json

import pytest

from judge_executors.checkers import is_right
from tests.problem_importers.writing import apps_row, read_one


def row_of(format_name, expected, statement):
    tests = [{"input": "1", "output": expected}]
    return {
        "apps": apps_row(tests={"inputs": ["1"], "outputs": [expected]}, question=statement),
        "livecodebench": {
            "question_id": "a",
            "question_content": statement,
            "public_test_cases": json.dumps(tests),
        },
        "codecontests": {"name": "a", "description": statement, "public_tests": tests},
    }[format_name]


@pytest.mark.parametrize(
    ("output", "expected", "accepted_by"),
    [
        ("2.0 1e2", "2 100", "apps livecodebench codecontests"),
        ("50000000000000000.0", "50000000000000000", "apps livecodebench codecontests"),
        ("50000000000000001", "50000000000000000", ""),
        ("100001", "100000", ""),
        ("2.000009", "2", "apps codecontests"),
        ("0.500009", "0.5", "apps codecontests"),
        ("0.50002", "0.5", ""),
        ("1000.505", "1000.5", "apps"),
        ("yes", "YES", "codecontests"),
        ("11", "0011", ""),
        ("2 1", "1 2", ""),
    ],
)
@pytest.mark.parametrize("format_name", ["apps", "livecodebench", "codecontests"])
def test_each_set_compares_as_its_harness_does(tmp_path, format_name, output, expected, accepted_by):
    problem = read_one(format_name, tmp_path, row_of(format_name, expected, "Do it."))
    assert is_right(problem.checker, problem.cases[0], output.encode()) == (format_name in accepted_by)


@pytest.mark.parametrize(
    ("format_name", "seconds", "harness"),
    [("apps", 4, "apps"), ("livecodebench", 6, "livecodebench"), ("codecontests", 10, "")],
)
def test_the_harness_sets_the_limit_and_keeps_the_statements_tolerance(
    tmp_path, format_name, seconds, harness
):
    row = row_of(format_name, "0.5", "The absolute or relative error must not exceed 10^{-3}.")
    problem = read_one(format_name, tmp_path, row)
    assert (problem.limits.cpu_seconds, problem.harness) == (seconds, harness)
    assert is_right(problem.checker, problem.cases[0], b"0.5009")
