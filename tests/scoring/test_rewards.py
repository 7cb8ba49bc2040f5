import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.rewards import challenge_reward, checked_weights, efficiency_reward, share_gained


@pytest.mark.parametrize(
    ("passed", "total", "before", "share"),
    [
        (10, 11, 0, 10 / 11),
        (10, 30, 10, 0),
        (5, 30, 10, 0),
        (15, 30, 10, 0.25),
        (30, 30, 10, 1),
        (3, 3, 3, 0),
    ],
)
def test_share_counts_only_what_was_gained(passed, total, before, share):
    assert share_gained(passed, total, before) == share


@given(st.lists(st.integers(0, 50), min_size=3, max_size=3))
def test_only_passing_everything_gives_the_whole_share(numbers):
    *others, total = sorted(numbers)
    for passed, before in others, others[::-1]:
        assert 0 <= share_gained(passed, total, before) <= 1
        assert (share_gained(passed, total, before) == 1) == (before < passed == total)


def test_efficiency_and_challenge_follow_the_papers_example():
    assert [efficiency_reward(42, [24, 48]), efficiency_reward(42, [])] == [2 / 3, 1]
    assert challenge_reward(5, 2 / 3) == pytest.approx(1.67, abs=0.01)


def test_times_within_the_noise_tie():
    assert efficiency_reward(105, [100]) == 1


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ({"speed": 1}, "'speed' is no part"),
        ({"tests": "1"}, "must be a number"),
        ({"tests": float("nan")}, "must be a number"),
        ({"tests": 0}, "at least one"),
    ],
)
def test_bad_weights_are_refused(weights, cause):
    with pytest.raises(ValueError, match=cause):
        checked_weights(weights)
