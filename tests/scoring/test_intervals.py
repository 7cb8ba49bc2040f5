import numpy as np
import pytest

from scoring.cells import Cells
from scoring.intervals import compare, intervals


def cells(**rows):
    """None stands for a problem that was not tried."""
    points = np.array(list(rows.values()), dtype=float)
    tried = np.nonzero(~np.isnan(points))
    earned = points[tried]
    return Cells(list(rows), points.shape[1], *tried, earned > 0, earned, np.zeros_like(earned))


def sheet(**rows):
    return cells(**rows).sheet()


def test_points_get_the_binomial_interval_and_the_same_one_each_time():
    half = cells(a=[1, 0] * 200)
    found = intervals(half)
    assert found["a"][:2] == pytest.approx((200 - 19.6, 200 + 19.6), abs=2.5)
    assert intervals(half) == found


def test_ranks_are_sure_only_where_the_gap_is_clear():
    found = intervals(cells(top=[2] * 40, a=[1, 0] * 20, b=[0, 1] * 20, last=[0] * 40, too=[0] * 40))
    assert [each[2:] for each in found.values()] == [(1, 1), (2, 3), (2, 3), (4, 4), (4, 4)]


def test_all_accounts_get_the_same_draw():
    found = intervals(cells(a=[9, 0.2] * 20, b=[8.9, 0.1] * 20))
    assert found["a"].points_low < found["b"].points_high
    assert found["a"][2:] == (1, 1)


def test_a_comparison_takes_only_what_both_tried():
    found = compare(sheet(a=[3, 2, 0, 0, 9, None], b=[1, 0, 1, 0, None, 9]), "a", "b")
    assert (found.problems, found.both_solved, found.only_first, found.only_second) == (4, 1, 1, 1)
    assert (found.first_points, found.second_points, found.gap, found.leader) == (5, 2, 3, None)
    assert found.p_value == pytest.approx(4 / 8, abs=0.05)  # of the sums of +-2, +-2 and +-1


def test_three_wins_name_no_leader_but_ten_do():
    assert compare(sheet(a=[0] * 3, b=[1] * 3), "a", "b").leader is None
    assert compare(sheet(a=[0] * 10, b=[1] * 10), "a", "b").leader == "b"


def test_nothing_in_common_is_no_evidence():
    found = compare(sheet(a=[1, None], b=[None, 1]), "a", "b")
    assert (found.problems, found.gap_low, found.gap_high, found.p_value, found.leader) == (0, 0, 0, 1, None)
