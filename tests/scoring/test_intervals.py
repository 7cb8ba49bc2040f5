import numpy as np
import pytest

from scoring.cells import Cells
from scoring.intervals import intervals


def cells(**rows):
    """None stands for a problem that was not tried."""
    points = np.array(list(rows.values()), dtype=float)
    tried = np.nonzero(~np.isnan(points))
    earned = points[tried]
    return Cells(list(rows), points.shape[1], *tried, earned > 0, earned, np.zeros_like(earned))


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
