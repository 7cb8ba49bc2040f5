from math import log10

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit

from scoring import abilities
from scoring.item_response import fit
from scoring.rating import Rating, places, ratings
from tests.scoring.test_intervals import cells


def rated(**rows):
    """Pass rates, with None for a problem that was not tried."""
    made = cells(**rows)
    return ratings(type(made)(**vars(made) | {"solved": made.challenge}))


def field(accounts, problems, share=1, seed=0):
    random = np.random.default_rng(seed)
    chances = expit(np.linspace(-2, 2, accounts)[:, None] - random.normal(0, 1.5, problems))
    solved = random.random(chances.shape) < chances
    return {
        f"m{row}": own
        for row, own in enumerate(np.where(random.random(solved.shape) < share, solved, np.nan))
    }


def test_two_accounts_are_apart_by_the_odds_of_the_problems_that_only_one_solved():
    found = rated(a=[1, 1, 1, 0, 1, 0] * 100, b=[0, 0, 0, 1, 1, 0] * 100)
    assert found["a"].rating - found["b"].rating == pytest.approx(400 * log10(3), abs=1)
    assert found["a"].rating + found["b"].rating == pytest.approx(3000)


def test_a_lower_pass_rate_on_harder_problems_can_rate_higher():
    found = rated(
        link=[0.8] * 20 + [0.1] * 20,
        on_easy=[0.7] * 20 + [None] * 20,
        on_hard=[None] * 20 + [0.4] * 20,
    )
    assert found["on_hard"].rating > found["link"].rating > found["on_easy"].rating


def test_pass_rates_are_not_rounded_to_passes():
    found = rated(a=[0.4] * 50, b=[0.2] * 50, c=[0.1] * 50)
    assert found["a"].rating_low > found["b"].rating > found["c"].rating


def test_groups_that_share_no_problem_are_not_told_apart():
    easy, hard, none = [1, 1, 1, 0] * 50, [1, 0, 0, 0] * 50, [None] * 200
    found = rated(a=easy + none, b=easy[::-1] + none, c=none + hard, d=none + hard[::-1])
    assert {each.rating for each in found.values()} == {1500}
    assert all(each.rating_high - each.rating_low > 400 for each in found.values())


def test_a_lone_account_has_an_interval_that_says_nothing():
    assert rated(a=[1, 0, 1])["a"] == (1500, 819.0, 2181.0)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(1, 12), st.integers(1, 40), st.sampled_from([0.2, 0.6, 1]), st.integers(0, 99))
def test_any_field_gets_finite_ratings_that_do_not_depend_on_its_order(accounts, problems, share, seed):
    rows = field(accounts, problems, share, seed)
    found = rated(**rows)
    assert all(0 < low < rating < high < 3000 for rating, low, high in found.values())
    turned = rated(**{name: own[::-1] for name, own in reversed(rows.items())})
    assert all(turned[name] == pytest.approx(found[name], abs=0.11) for name in rows)
    if share == 1:
        by_solved = [found[name].rating for name in sorted(rows, key=lambda name: rows[name].sum())]
        assert by_solved == sorted(by_solved)


def test_accounts_beyond_the_core_get_the_same_ratings(monkeypatch):
    rows = field(60, 80, 0.4)
    exact = rated(**rows)
    monkeypatch.setattr(abilities, "CORE_ACCOUNTS", 10)
    assert np.array([*rated(**rows).values()]) == pytest.approx(np.array([*exact.values()]), abs=5)


def test_equal_ratings_share_a_place_and_only_clear_gaps_fix_one():
    found = places([Rating(1900, 1890, 1910), *[Rating(1500, 1450, 1550)] * 2, Rating(1000, 990, 1010)])
    assert found == [(1, 1, 1), (2, 2, 3), (2, 2, 3), (4, 4, 4)]


def test_the_problem_that_the_weak_pass_is_reversed_and_one_that_all_pass_separates_nobody():
    solved = np.array([*field(10, 60).values()])
    solved[:, 0], solved[:, 1], solved[:, 2] = np.arange(10) < 5, np.arange(10) >= 5, 1
    fitted = fit(np.ones(solved.shape, bool), solved, np.zeros(60, int))
    assert np.flatnonzero(fitted.reversals() > 0.5).tolist() == [0]
    backwards, sharp, flat = fitted.separations()[:3]
    assert backwards < 0 < flat < 0.25 < 0.6 < sharp
