import pytest

from judge_executors.problem import Case
from judge_executors.signature import Function, Signature
from problem_importers.functions import checker_for, why_unfair

LISTS = "array<array<int>>"


def returning(type_):
    return Signature(Function("solve", returns=type_))


@pytest.mark.parametrize(
    ("statement", "type_", "answer", "options"),
    [
        ("Return the sums.", "array<int>", "[1,2]", {}),
        ("Return the sums in **any order**.", "array<int>", "[1,2]", {"any_order": 1}),
        ("Return all sums, sorted.", "array<int>", "[1,2]", {}),
        ("Return the paths in any order.", LISTS, "[[1,2]]", {"any_order": 1}),
        ("Return all subsets in any order.", LISTS, "[[1,2]]", {"any_order": 2}),
        ("Return all combinations in any order.", LISTS, "[[1,2],[2,1]]", {"any_order": 1}),
        ("Swap in any order, and return the number of swaps.", "int", "2", {}),
        ("Return the mean.", "double", "1.5", {"tolerance": 1e-5}),
        ("Return the mean, with an error below 10^-3.", "double", "1.5", {"tolerance": 1e-3}),
    ],
)
def test_answers_compare_as_loosely_as_the_statement_allows(statement, type_, answer, options):
    assert checker_for(statement, returning(type_), [Case("[]", answer)]).options == options


@pytest.mark.parametrize(
    ("statement", "type_", "is_held_out"),
    [
        ("If several words fit, return *any* of them.", "string", True),
        ("Find any grid that satisfies both rules.", LISTS, True),
        ("Another possible route is [2,1].", "array<int>", True),
        ("Another possible route is [2,1], but it is longer.", "array<int>", False),
        ("Another possible route is [2,1].", "int", False),
        ("Return the sums in any order. [2,1] is also accepted.", "array<int>", False),
        ("If there are several answers, return the smallest.", "string", False),
    ],
)
def test_several_right_answers_are_held_out(statement, type_, is_held_out):
    checker = checker_for(statement, returning(type_), [Case("[]", "[1,2]")])
    assert bool(why_unfair(statement, returning(type_), checker)) is is_held_out
