from hypothesis import given
from hypothesis import strategies as st

from scoring.contest import ContestScores, total
from scoring.points import Attempt, Rules

POINTS = {1: 5, 2: 3, 3: 5}
FIELD, OUTSIDER = {1, 2, 3}, 4


def attempts_of(rows):
    return [
        Attempt(order, account, is_solved, cpu_ms=ms, is_human=account % 2 == 0, scale=problem)
        for order, (account, problem, is_solved, ms) in enumerate(rows)
    ]


def totals(cards):
    return {account: total(card, 3) for account, card in cards.items()}


def test_the_papers_example_and_a_latecomer():
    times = {1: (10, None, None), 2: (42, 24, 48), 3: (19, 22, None)}
    rows = [(who, problem, bool(ms), ms) for problem, own in times.items() for who, ms in enumerate(own, 1)]
    scores = ContestScores(POINTS, attempts_of([*rows, (OUTSIDER, 1, True, 5)]), FIELD, Rules())
    assert totals(scores.of_field()) == {1: 7.667, 2: 3.167, 3: 0.333}
    # With it, the first problem gives 5 * 2/4, and ES of 1 and 1/2.
    assert totals(scores.joined_by(OUTSIDER)) == {1: 6.333, 2: 3.167, 3: 0.333, OUTSIDER: 3.5}


ROWS = st.lists(
    st.tuples(st.integers(1, 5), st.integers(1, 3), st.none() | st.booleans(), st.integers(1, 9)), max_size=20
)


@given(ROWS)
def test_an_outsider_moves_nobody_and_gets_what_it_would_have_had_in_the_field(rows):
    attempts = attempts_of(rows)
    scores = ContestScores(POINTS, attempts, FIELD, Rules())
    assert (
        scores.joined_by(OUTSIDER) == ContestScores(POINTS, attempts, {*FIELD, OUTSIDER}, Rules()).of_field()
    )
    alone = ContestScores(POINTS, [each for each in attempts if each.account in FIELD], FIELD, Rules())
    assert scores.of_field() == alone.of_field()
