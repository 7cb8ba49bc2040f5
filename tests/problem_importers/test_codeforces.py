import datetime

from problem_importers.review import INTERACTIVE, SEVERAL_ANSWERS
from tests.problem_importers.writing import read_one

CHECKER = """import sys
def main(given, answer, output):
    n, d = int(open(given).read()), int(open(output).read())
    print(100 if d > 1 and n % d == 0 else 0)
if __name__ == "__main__":
    main(*sys.argv[1:])
"""
ROW = {
    "id": "9999/A",
    "title": "Divisor",
    "description": "Find a divisor of $$$n$$$.",
    "output_format": "If there are several answers, print any.",
    "interaction_format": None,
    "examples": [{"input": "6", "output": "2"}],
    "official_tests": [{"input": "15\r\n", "output": "3\r\n"}, {"input": "6\r\n", "output": "2\r\n"}],
    "time_limit": 2.0,
    "memory_limit": 256.0,
    "contest_start": 1700000000,
    "generated_checker": CHECKER,
}


def test_its_checker_decides_and_a_malformed_output_is_wrong(tmp_path, judge):
    problem = read_one("codeforces", tmp_path, ROW)
    assert (problem.held_out, problem.date, problem.examples[0].input) == (
        "",
        datetime.date(2023, 11, 14),
        "6\n",
    )
    assert [judge(problem, each).verdict for each in ("print(input())", "print(2)", "print('x')")] == [
        "AC",
        "WA",
        "WA",
    ]
    broken = read_one("codeforces", tmp_path, ROW | {"generated_checker": "1 / 0"})
    assert judge(broken, "print(2)").verdict == "IE"


def test_rows_without_a_checker_an_interactor_or_stdin(tmp_path):
    def read(**changes):
        return read_one("codeforces", tmp_path, ROW | {"generated_checker": None} | changes)

    assert read().held_out == SEVERAL_ANSWERS and read(interaction_format="Ask.").held_out == INTERACTIVE
    assert read(input_mode="file").input_file == "input.txt"
    assert read(official_tests=[{"input": "1", "output": "YES"}]).checker.options == {"ignore_case": True}
