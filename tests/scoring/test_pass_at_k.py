from itertools import combinations

import pytest

from scoring.pass_at_k import mean_pass_at_k, pass_at_k


@pytest.mark.parametrize(("samples", "passed", "k"), [(5, 2, 1), (5, 2, 3), (6, 0, 2), (4, 4, 4), (7, 1, 5)])
def test_it_is_the_share_of_all_subsets_with_a_pass(samples, passed, k):
    subsets = list(combinations(range(samples), k))
    assert pass_at_k(samples, passed, k) == pytest.approx(sum(s[0] < passed for s in subsets) / len(subsets))


def test_many_samples_do_not_overflow():
    assert pass_at_k(5000, 1, 2500) == 0.5


def test_it_is_absent_with_too_few_samples():
    assert pass_at_k(4, 4, 5) is None
    assert mean_pass_at_k([]) == []


def test_figures_in_a_row_are_over_the_same_problems():
    found = mean_pass_at_k([(2, 2), (4, 0), (10, 1)], (10, 2, 1))
    assert [(each.k, each.rate, each.problems) for each in found] == [
        (1, pytest.approx(1.1 / 3), 3),
        (2, pytest.approx(1.2 / 3), 3),
    ]


def test_more_samples_of_the_same_problems_do_not_narrow_the_interval():
    (few,), (many,) = (mean_pass_at_k([(n, n), (n, 0)] * 50, [1]) for n in (1, 200))
    assert (few.low, few.high) == (many.low, many.high) == pytest.approx((0.4038, 0.5962), abs=1e-4)


@pytest.mark.parametrize("counts", [(3, 4, 1), (3, -1, 1), (3, 1, 0)])
def test_impossible_counts_are_refused(counts):
    with pytest.raises(ValueError, match="there is no pass@"):
        pass_at_k(*counts)
