import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.paired import Gap, paired_gap


def gap_of(wins, losses, ties):
    return paired_gap([1] * wins + [0] * (losses + ties), [0] * wins + [1] * losses + [0] * ties)


def test_the_p_value_is_that_of_a_fair_coin():
    assert gap_of(5, 0, 20).p_value == pytest.approx(2 / 32)
    assert gap_of(1, 9, 500).p_value == pytest.approx(2 * 11 / 1024)
    assert gap_of(3, 3, 0).p_value == 1


def test_equal_results_still_leave_room_for_a_gap():
    found = gap_of(0, 0, 100)
    assert (found.gap_low, found.gap_high) == pytest.approx((-0.0362, 0.0362), abs=0.001)  # 1 - 0.025 ** 0.01
    assert paired_gap([], []) == Gap(0, -1, 1, 1)


@given(
    st.lists(st.tuples(*[st.sampled_from([0, 0, 1, 1, 1, 0.1, 0.5])] * 2), min_size=1, max_size=60),
    st.integers(0, 8),
)
def test_the_interval_agrees_with_the_test_and_holds_the_gap(pairs, wins):
    first, second = zip(*pairs, *[(1, 0)] * wins, strict=True)
    found, mirrored = paired_gap(first, second), paired_gap(second, first)
    assert (found.p_value < 0.05) == (found.gap_low > 0 or found.gap_high < 0)
    assert -1 <= found.gap_low <= found.gap <= found.gap_high <= 1
    assert (mirrored.gap_low, mirrored.p_value) == pytest.approx((-found.gap_high, found.p_value))


@pytest.mark.parametrize("samples", [1, 10])
def test_the_interval_holds_the_true_gap_in_95_of_100_draws(samples):
    random, held = np.random.default_rng(0), 0
    for _ in range(150):
        chances = random.uniform(0, 0.9, 60)
        found = paired_gap(*(random.binomial(samples, chances + lead) / samples for lead in (0.1, 0)))
        held += found.gap_low <= 0.1 <= found.gap_high
    assert held >= 140
