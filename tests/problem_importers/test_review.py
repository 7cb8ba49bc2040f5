import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.fair_judging import fate
from judge_executors import checkers
from judge_executors.problem import Case, Checker, Problem
from problem_importers import review
from problem_importers.rows import read_rows
from problem_importers.stdio import problem_of

CASES = [Case("1 2\n", "3\n")]


def statement(story, output="Print the answer."):
    return f"{story}\n\n-----Input-----\nOne line.\n\n-----Output-----\n{output}\n"


def accepts(text, stored, printed):
    problem = problem_of("1", text, [Case("1", stored)])
    assert not problem.held_out
    return checkers.is_right(problem.checker, problem.cases[0], printed.encode())


@pytest.mark.parametrize(
    "text",
    [
        "If there are several answers, print any of them.",
        "Any optimal route will be accepted.",
        "Print the indices in any order.",
        "When more than one route is shortest, either will do.",
        "Printing any such pair is fine.",
        "If there are several points, print any of them with an error of at most 1e-6.",
        "Print any string that differs from s in one place.",
        "Print YES (in any case) and any suitable array, or NO.",
        "It does not matter which one you print.",
        "Output the names in no particular order.",
        statement("Rank them.", "Print n integers. Ties may be broken arbitrarily."),
        "You don't have to minimise the number of swaps.",
        "The output `2 1` would also be accepted.",
        statement("Seat the guests so that no rivals meet.", "Print YES, and in the next line the seats."),
        statement("Construct a grid with k islands.", "Print n lines of m characters."),
        statement("Split the stones evenly, or report that it is impossible.", "Print n integers."),
        statement("Find any fair pair.", "Print two integers."),
        statement("Cover it.", "Print the minimum number of tiles. In the second line print their indices."),
        statement("Paint the posts.", "Print n integers c (1 ≤ c ≤ 3)."),
    ],
)
def test_a_problem_with_several_right_answers_is_held_out(text):
    assert problem_of("1", text, CASES).held_out == review.SEVERAL_ANSWERS


@pytest.mark.parametrize(
    "text",
    [
        "You can print any letter in any case.",
        "You may do the moves in any order.",
        "If there are several answers, print the smallest.",
        "Do not print any extra spaces.",
        "Print the least time that it takes to visit the towns in any order.",
        statement("Ada can write any digit. Any coin will be accepted.", "Print the number of ways."),
        statement("You do not have to minimise the swaps.", "Print YES if it can be sorted, or else NO."),
        "Any answer within an error of 1e-6 will be accepted.",
        "For YES, the output yEs will also be accepted.",
        statement("If several doors are open, she may choose any.", "Print the number of steps."),
        statement("Construct a word with k vowels.", "Print the lexicographically smallest such string."),
        statement("Find a way to buy them all.", "Print one integer: the least cost."),
    ],
)
def test_a_problem_with_one_right_answer_stays_ranked(text):
    assert not problem_of("1", text, CASES).held_out


@pytest.mark.parametrize(
    "text", ["This is an interactive problem.", "Guess.\n-----Interaction-----\nAsk.", "Use fflush(stdout)."]
)
def test_an_interactive_problem_is_held_out(text):
    assert problem_of("1", text, CASES).held_out == review.INTERACTIVE


@pytest.mark.parametrize(
    ("text", "is_free"),
    [
        ("You may print each letter in any case.", True),
        ("Each character may be printed in uppercase or lowercase.", True),
        ("You can output the words in upper or lower case.", True),
        ("The checker is case-insensitive.", True),
        (statement("Decide.", "Print the verdict (not case sensitive)."), True),
        ('"yEs" and "YES" are both recognised as a positive answer.', True),
        ("Print the word in lowercase or uppercase, whichever changes fewer letters.", False),
        ("If he wins in any case, print -1.", False),
        ("Print YES or NO.", False),
        ("The checker ignores case.", True),
        ("Both uppercase and lowercase letters are accepted.", True),
        ('Print "Yes": "yes" and "YES" will not be accepted.', False),
    ],
)
def test_letter_case_is_free_only_where_the_statement_says_so(text, is_free):
    assert accepts(text, "YES", "Yes") is is_free


@pytest.mark.parametrize(
    "text",
    [
        "The error must not exceed $10^{-4}$.",
        "It is correct if it differs by at most 10 - 4.",
        "An absolute error of 1E-4 is allowed.",
        "The error may be 10\u207b\u2074.",
        "The error may be 10<sup>\u20134</sup>.",
        "Answers within 0.0001 are accepted.",
        "Print at least four digits after the decimal point.",
    ],
)
def test_the_tolerance_is_the_statements(text):
    assert accepts(text, "0.5", "0.50009") and not accepts(text, "0.5", "0.5002")
    assert accepts(text, "3", "3.00001") and not accepts(text, "1000000007", "1000000008")


def test_tests_that_contradict_each_other_hold_a_problem_out():
    assert problem_of("1", "Add.", [*CASES, Case("1 2", "4")]).held_out == review.TESTS_DISAGREE
    assert not problem_of("1", "Add.", [*CASES, Case("1 2", "3 ")]).held_out


@pytest.mark.parametrize(
    "fields",
    [{"is_curated": True}, {"checker": Checker("own", source="pass")}, {"cases": (Case("1", "2", ("3",)),)}],
)
def test_a_problem_whose_answers_were_seen_to_stays_ranked(fields):
    problem = Problem(**{"task_id": "1", "statement": "Print any.", "cases": tuple(CASES), **fields})
    assert not review.reviewed(problem).held_out


PHRASES = [
    "print any",
    "in any case",
    "error",
    "10^-3",
    "10 - 0",
    "\n## Output\n",
    "\n## \n",
    ". ",
    "(",
    "yes",
]


@given(st.lists(st.sampled_from(PHRASES) | st.text(max_size=5)).map(" ".join))
def test_a_second_review_changes_nothing(text):
    once = review.reviewed(Problem("1", text, tuple(CASES)))
    checkers.validate(once.checker)
    assert review.reviewed(once) == once


def test_labelled_statements_are_judged_fairly(real_data):
    rows = [row.fields for row in read_rows(real_data / "taco" / "statements.jsonl.gz")]
    fates = [(row["needs"], fate(row)) for row in rows]
    assert sum(each == "unfair" for _, each in fates) <= 0.03 * len(rows)
    assert fates.count(("nothing", "held out")) <= 0.03 * sum(needs == "nothing" for needs, _ in fates)


def test_so_many_digits_allow_no_relative_error():
    text = "The answer must be accurate to 2 decimal places."
    assert accepts(text, "100.33", "100.3333") and not accepts(text, "100.33", "100.9")
