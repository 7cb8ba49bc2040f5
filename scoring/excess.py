"""Finding one group of problems on which an account does far better than on the rest.

It is the likelihood-ratio test for foreknowledge of test items (Sinharay, 2017), scanned over the groups.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array
from scipy.special import ndtr

from scoring.item_response import ABILITIES, ABILITY_STEP, Fit
from scoring.problem_groups import MIN_PROBLEMS, Group, Groups
from scoring.sheet import Floats, Labels, Mask

# Honest models are better at some sources than at others. A gap in ability up to this is no evidence.
ALLOWED_GAP = 0.375
LEAST_FLAGGED_GAP = 1.25  # among thousands of problems, even a harmless gap is significant
RECALL = 0.8  # unlike ability, memory helps as much on the hardest problems
MIN_PEERS = 2  # with one, its weakness would look just like the other's leak
CLEAR_Z = 2


@dataclass(frozen=True)
class Excess:
    account: int
    group: Group
    problems: Labels  # those of the group that were tested
    baseline: Labels  # those that gave the account's ability
    z: float
    p_value: float  # corrected for the other groups that were tested with it


class Family:
    """Groups that are tested together."""

    def __init__(self, members: list[Group], groups: Groups) -> None:
        self.members = members
        # By group and block, 1 or 0. They are numbers, as each account's sums are products with them.
        self.inside = np.array([group.inside for group in members], np.float32)
        self.beyond = 1 - np.array([group.scope for group in members], np.float32)
        self.outside = 1 - self.beyond - self.inside
        # Within one source, nothing but a cut-off explains doing better on all the older problems.
        self.is_strict = np.array(
            [each.is_oldest and len(set(groups.sources[each.scope])) == 1 for each in members]
        )


class Record:
    """An account's results on the problems that enough others tried, summed by block."""

    def __init__(self, fitted: Fit, account: int, groups: Groups) -> None:
        self.account = account
        self.problems = np.flatnonzero(fitted.tried[account] & (fitted.attempters > MIN_PEERS))
        self._blocks, block_count = groups.blocks[self.problems], len(groups.sources)
        self._sizes = np.bincount(self._blocks, minlength=block_count).astype(np.float32)
        passes, failures = fitted.weights(account, self.problems)
        passed, failed = np.flatnonzero(passes), np.flatnonzero(failures)
        passing = fitted.chances(account, self.problems[passed])
        failing = fitted.chances(account, self.problems[failed], of_failing=True)

        def summed(weights: Floats, rows: Labels, likelihoods: Floats) -> Floats:
            """Their logarithms, by block. It overwrites them, as fresh memory costs more than the sums."""
            parts = weights[rows].astype(np.float32), self._blocks[rows], np.arange(len(rows) + 1)
            return csc_array(parts, (block_count, len(rows))) @ np.log(likelihoods, out=likelihoods)

        of_failures = summed(failures, failed, failing)
        forgetting = np.bincount(self._blocks, failures, block_count)[:, None] * np.log(1 - RECALL)
        self._remembering = summed(passes, passed, RECALL + (1 - RECALL) * passing)
        self._remembering += of_failures + forgetting
        self._honest = summed(passes, passed, passing) + of_failures
        self._weak = self._weak_whole(groups.wholes)

    def best_excess(self, family: Family) -> Excess | None:
        """None if none of its groups can be tested."""
        outside = family.outside
        if self._weak.any():  # failing one source, as over its format, must not make all others look leaked
            narrowed = outside * ~self._weak
            outside = np.where((narrowed @ self._sizes >= MIN_PROBLEMS)[:, None], narrowed, outside)
        sizes = np.minimum(family.inside @ self._sizes, outside @ self._sizes)
        if not len(testable := np.flatnonzero(sizes >= MIN_PROBLEMS)):
            return None
        z = self._z(family.inside, outside, family.is_strict)
        found = np.flatnonzero(z)
        z[found] *= self._stands_out(family.inside[found], family.beyond[found])
        best = testable[z[testable].argmax()]
        inner, outer = (self.problems[side[best, self._blocks] > 0] for side in (family.inside, outside))
        p_value = ndtr(-z[best]) * len(testable)
        return Excess(self.account, family.members[best], inner, outer, z[best], p_value)

    def _weak_whole(self, wholes: list[Group]) -> Mask:
        """The data set or source on which it is clearly the weakest, if any."""
        members = np.array([np.zeros(len(self._sizes), bool), *(whole.inside for whole in wholes)])
        z = _abler(~members @ self._honest, members @ self._honest)
        return members[z.argmax() if z.max() > CLEAR_Z else 0]

    def _z(self, inside: Floats, outside: Floats, is_strict: Mask) -> Floats:
        """Sets "it is abler inside, or remembers answers there" against "it is at most a little abler"."""
        within, without = inside @ self._honest, outside @ self._honest
        gap = ABILITIES[within.argmax(axis=1)] - ABILITIES[without.argmax(axis=1)]
        z, wide = np.zeros(len(gap)), np.flatnonzero(gap >= LEAST_FLAGGED_GAP)
        within, without = within[wide], without[wide]
        abler = within.max(axis=1) + without.max(axis=1)
        remembering = (inside[wide] @ self._remembering + without).max(axis=1)
        honest = np.where(
            is_strict[wide], _best_fit(within, without, 0), _best_fit(within, without, ALLOWED_GAP)
        )
        z[wide] = _root(np.maximum(abler, remembering) - honest)
        return z

    def _stands_out(self, inside: Floats, beyond: Floats) -> Mask:
        """From the problems beyond its scope too, lest the rest of its scope is merely weak."""
        is_abler = _abler(inside @ self._honest, beyond @ self._honest) > CLEAR_Z
        return is_abler | (beyond @ self._sizes < MIN_PROBLEMS)


def _abler(within: Floats, without: Floats) -> Floats:
    """The z of a higher ability within than without."""
    return _root(within.max(axis=1) + without.max(axis=1) - _best_fit(within, without, 0))


def _best_fit(within: Floats, without: Floats, gap: float) -> Floats:
    """The highest log-likelihood at which the first ability is at most `gap` above the second."""
    highest = np.minimum(np.arange(len(ABILITIES)) + round(gap / ABILITY_STEP), len(ABILITIES) - 1)
    return (without + np.maximum.accumulate(within, axis=1)[:, highest]).max(axis=1)


def _root(log_ratio: Floats) -> Floats:
    """A likelihood ratio, on the scale of a standard normal."""
    return np.sqrt(2 * np.maximum(log_ratio, 0))
