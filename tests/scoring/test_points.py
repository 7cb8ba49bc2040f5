import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.points import (
    DEFAULT_RULES,
    Attempt,
    Rules,
    Span,
    efficiency_score,
    is_comparison_certain,
    score_problem,
)
from scoring.ranks import Total, rank

PAPER = Rules()


def scores(*entries, points=5, rules=PAPER, **fields):
    """Each entry is an account, whether it solved the problem, and its times."""
    attempts = [Attempt(order, *entry, **fields) for order, entry in enumerate(entries)]
    return {s.attempt.account: (s.challenge, s.efficiency) for s in score_problem(attempts, points, rules)}


def test_the_papers_worked_example():
    assert scores(("a", True, 30), ("b", False), ("c", False)) == {"a": (10 / 3, 1), "b": (0, 0), "c": (0, 0)}
    all_solve = scores(("a", True, 42), ("b", True, 24), ("c", True, 48), points=3)
    assert all_solve == {"a": (0, 2 / 3), "b": (0, 1), "c": (0, 1 / 3)}
    two_solve = scores(("a", True, 19), ("b", True, 22), ("c", False))
    assert two_solve == {"a": (5 / 3, 1), "b": (5 / 3, 1 / 2), "c": (0, 0)}


def test_shared_points_are_split_among_the_solvers():
    assert scores(("a", True, 1), ("b", True, 1), rules=Rules("shared"))["a"] == (2.5, 1)


def test_a_models_first_attempt_counts_and_a_persons_best():
    entries = ("a", False), ("a", True, 50), ("a", True, 10), ("b", True, 20)
    assert scores(*entries) == {"a": (0, 0), "b": (2.5, 1)}
    assert scores(*entries, is_human=True) == {"a": (0, 1), "b": (0, 0.5)}


def test_a_later_attempt_does_not_stand_in_for_a_first_that_waits():
    assert scores(("a", None), ("a", True, 1)) == {}


@pytest.mark.parametrize(
    ("rules", "slower"),
    [(PAPER, 0.5), (Rules(tie_ms=4), 0.5), (Rules(tie_ms=5), 1), (Rules(tie_share=0.05), 1)],
)
def test_times_closer_than_the_tolerance_tie(rules, slower):
    assert scores(("a", True, 100), ("b", True, 105), rules=rules) == {"a": (0, 1), "b": (0, slower)}


def test_one_solver_with_only_wall_time_makes_all_compare_wall_times():
    timed = ("a", True, 10, 900), ("b", True, 20, 100)
    assert scores(*timed, ("c", False, None, 1))["a"][1] == 1
    assert scores(*timed, ("c", True, None, 500))["a"][1] == 1 / 3


def test_times_on_different_scales_are_not_ranked_against_each_other():
    assert scores(("a", True, 1, 1, False, "x"), ("b", True, 99, 99, False, "y")) == {
        "a": (0, 1),
        "b": (0, 1),
    }


def test_equal_points_share_a_rank_whatever_the_order_of_their_sums():
    totals = [Total(name, part, 0, 1, 1) for name, parts in PARTS.items() for part in parts]
    assert [(row.rank, row.account) for row in rank(totals)] == [(1, "d"), (2, "a"), (2, "b"), (4, "c")]


PARTS = {"a": [0.3, 0.2, 0.1], "b": [0.1, 0.2, 0.3], "c": [0.5], "d": [7]}

RULES = st.builds(Rules, st.sampled_from(["equation", "shared"]), st.floats(0, 20), st.floats(0, 0.5))
ENTRIES = st.lists(st.tuples(st.integers(0, 5), st.sampled_from([True, False, None]), st.floats(0, 100)))


def attempts_of(entries):
    return [Attempt(order, *entry, is_human=entry[0] % 2 == 0) for order, entry in enumerate(entries)]


@given(ENTRIES, RULES, st.data())
def test_the_order_of_judging_never_matters(entries, rules, data):
    attempts = attempts_of(entries)
    shuffled = data.draw(st.permutations(attempts))
    assert sorted(score_problem(shuffled, 5, rules)) == sorted(score_problem(attempts, 5, rules))


@given(ENTRIES, st.floats(0, 100))
def test_a_problem_that_all_solve_adds_no_challenge(entries, points):
    attempts = [attempt._replace(is_solved=True) for attempt in attempts_of(entries)]
    assert {score.challenge for score in score_problem(attempts, points, PAPER)} <= {0}


@given(ENTRIES, RULES)
def test_one_vote_an_account_and_a_faster_solver_never_gets_less(entries, rules):
    found = score_problem(attempts_of(entries), 5, rules)
    assert len({score.attempt.account for score in found}) == len(found)
    solvers = sorted((score for score in found if score.attempt.is_solved), key=lambda s: s.attempt.cpu_ms)
    efficiencies = [score.efficiency for score in solvers]
    assert efficiencies == sorted(efficiencies, reverse=True)
    assert all(1 / len(solvers) <= efficiency <= 1 for efficiency in efficiencies)


SPANS = st.lists(st.floats(0, 50), min_size=2, max_size=2).map(lambda ends: Span(*sorted(ends)))


@given(SPANS, SPANS, st.data())
def test_a_certain_comparison_gives_the_same_scores_all_over_the_spans(first, second, data):
    def scores(*times):
        return [efficiency_score(each, sorted(times), DEFAULT_RULES) for each in times]

    corners = [scores(one, other) for one in first for other in second]
    within = scores(*(data.draw(st.floats(*span)) for span in (first, second)))
    assert is_comparison_certain(first, second, DEFAULT_RULES) == (corners == [within] * 4)
