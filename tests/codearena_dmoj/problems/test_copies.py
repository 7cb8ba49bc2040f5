"""Copies of a problem are known by their content."""

import itertools
import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codearena_dmoj.models import StoredProblem
from codearena_dmoj.problems.copies import copies_of, fingerprints_of
from judge_executors.problem import Case, Problem, Script
from problem_importers import FORMATS
from tests.arena import SUM
from tests.codearena_dmoj.caller import Caller
from tests.codearena_dmoj.helpers import add_problem, add_result, board

STORY = (
    "A baker has $n$ trays, and the i-th of them holds `a_i` buns. Each morning she moves every bun onto "
    "one shelf. Print **how many** buns the shelf then holds, which is a_1 + a_2 and so on."
)
REWORDED = "Given some numbers, what do they come to?"


def sums(seed, count=8):
    rows = [random.Random(f"{seed} {number}").sample(range(10**6), 20) for number in range(count)]
    return tuple(Case(" ".join(map(str, row)), str(sum(row))) for row in rows)


def are_copies(*bundles):
    return bool(set.intersection(*(fingerprints_of(each.statement, each) for each in bundles)))


ORIGINAL = Problem("1", STORY, sums("original"))
TINY = Problem("1", "Print the sum.", (Case("1 2", "3"), Case("2 2", "4")))
SCRIPT = Problem("7", "Count buns.", (Case("assert buns([1]) == 1"),), "script", script=Script("buns"))


@pytest.mark.parametrize(
    ("first", "changes", "expected"),
    [
        (ORIGINAL, {"statement": STORY.replace("$", "~").replace("`", "").upper(), "cases": sums(2)}, True),
        (ORIGINAL, {"statement": REWORDED, "cases": ORIGINAL.cases[::-1]}, True),
        (ORIGINAL, {"statement": REWORDED, "cases": ORIGINAL.cases[1:5] + sums(2)}, True),
        (ORIGINAL, {"statement": STORY.replace("+", "-"), "cases": sums(2)}, False),
        (
            ORIGINAL,
            {"statement": REWORDED, "cases": [Case(each.input, "0") for each in ORIGINAL.cases]},
            False,
        ),
        (TINY, {"task_id": "other", "title": "Other"}, True),
        (TINY, {"cases": (Case("4 4", "8"),)}, False),
        (TINY, {"statement": "Print the larger, plus the smaller."}, False),
        (
            SCRIPT,
            {"task_id": "Mbpp/7", "statement": REWORDED, "cases": (Case("assert buns([]) == 0"),)},
            True,
        ),
        (SCRIPT, {"task_id": "8", "statement": REWORDED}, False),
    ],
)
def test_what_makes_a_copy(first, changes, expected):
    assert are_copies(first, replace(first, **changes)) == expected


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text(), st.lists(st.tuples(st.text(), st.text()), min_size=1))
def test_any_problem_is_a_copy_of_itself_in_another_layout(statement, texts):
    first = Problem("1", statement, tuple(Case(*each) for each in texts))
    spaced = tuple(Case(f"{given}\r\n", f" {wanted}") for given, wanted in reversed(texts))
    assert are_copies(first, Problem("2", f"{statement}\n", spaced))


def test_a_copy_shares_an_embargo_and_a_showing_but_not_its_points(run):
    viewer, fields = Caller("generator"), {"statement": STORY, "cases": ORIGINAL.cases}
    first, copy, other = add_problem(1, **fields), add_problem(9, "again", **fields), add_problem(2)
    theirs = [add_result("m", problem, source="SECRET").pk for problem in (first, copy)]
    assert board(run)["m"]["solved"] == 2

    run("access", first.code, "--embargo-until", "2999-01-01")
    for route in ("case", "reference", "bundle"):
        assert "2999" in viewer.refusal("GET", f"problem/{copy.code}/{route}", status=403)
    assert [viewer.read(f"submission/{pk}?reveal=true")["source"] for pk in theirs] == [None, None]
    assert viewer.read(f"problem/{other.code}/case?limit=1&offset=9")["count"] == 2

    run("access", first.code, "--lift-embargo")
    viewer.read(f"problem/{copy.code}/case")
    sent = [{"problem": each.code, "language": "python", "source": SUM} for each in (first, other)]
    assert [bool(viewer.send("submission", body)["not_counted"]) for body in sent] == [True, False]


def test_a_problem_that_is_replaced_is_no_copy_any_more(empty_home):
    first, _ = add_problem(1), add_problem(1, "again")
    assert copies_of(first).count() == StoredProblem.objects.count() == 2
    add_problem(1, "again", statement=STORY, cases=ORIGINAL.cases)
    assert list(copies_of(first)) == [first]


@pytest.mark.parametrize("form", ["humaneval", "mbpp"])
def test_evalplus_is_a_copy_of_its_source_and_of_nothing_else(real_data, form):
    def read(name):
        found = (getattr(each, "problem", each) for each in FORMATS[form](real_data / form / name))
        bundles = itertools.islice((each for each in found if isinstance(each, Problem)), 30)
        return {each.task_id.rpartition("/")[2]: fingerprints_of(each.statement, each) for each in bundles}

    plain, plus = read("problems.jsonl"), read("plus.jsonl.gz")
    pairs = {(first, second) for first in plain for second in plus if plain[first] & plus[second]}
    assert pairs == {(number, number) for number in plain.keys() & plus.keys()} != set()
