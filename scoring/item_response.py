"""How each problem responds to ability: P(solved) = expit(discrimination * (ability - difficulty)).

This is Birnbaum's (1968) curve, over the abilities that the rating has. A field has few accounts, so a
problem's two parameters are far from certain. They are never estimated, but summed over on a grid, under a
prior that each stratum of problems learns by EM (Dempster, Laird and Rubin, 1977).
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, log_expit, softmax

from scoring.abilities import Abilities, fit_abilities
from scoring.sheet import Floats, Labels, Mask

ABILITY_STEP = 0.125
ABILITIES = np.arange(-7, 7 + ABILITY_STEP, ABILITY_STEP)
BASELINE_SPREAD = 3.0  # of the prior on the ability that a few problems show
DIFFICULTIES = np.linspace(-7, 7, 21)
DISCRIMINATIONS = np.array([-1.7, -0.7, 0.4, 0.7, 1.1, 1.7, 2.6])  # below 0, the weak pass more
DISCRIMINATION_PRIOR = np.array([0.02, 0.02, 0.1, 0.24, 0.28, 0.24, 0.1])
DIFFICULTY_SPREAD = 1.5
PRIOR_PROBLEMS = 10  # how many problems' worth of belief the two lines above have in each stratum
ROUNDS = 12
LEAST_CHANCE = 1e-12  # so that no result is impossible
NEGLIGIBLE = 1e-20

_DISCRIMINATION = np.repeat(DISCRIMINATIONS, len(DIFFICULTIES))  # at each point of the grid
_DIFFICULTY = np.tile(DIFFICULTIES, len(DISCRIMINATIONS))


def _logits(abilities: Floats) -> Floats:
    """A higher difficulty means fewer passes, whichever way the curve runs."""
    return _DISCRIMINATION * abilities[:, None] - abs(_DISCRIMINATION) * _DIFFICULTY


# From the grid's points to the chance at each ability.
_PASSING, _FAILING = (expit(sign * _logits(ABILITIES)).T.astype(np.float32, order="C") for sign in (1, -1))


@dataclass(frozen=True)
class Fit:
    tried: Mask
    rates: Floats
    abilities: Abilities
    posterior: Floats  # for each problem, over the grid

    @cached_property
    def attempters(self) -> Labels:
        return self.tried.sum(axis=0)

    @cached_property
    def _rough_posterior(self) -> Floats:
        """Single precision halves the work, and without its tiniest numbers the processor keeps its pace."""
        return np.where(self.posterior > NEGLIGIBLE, self.posterior, 0).astype(np.float32)

    def chances(self, account: int, problems: Labels, of_failing: bool = False) -> Floats:
        """Of solving each problem at each of `ABILITIES`, going by the other accounts' results alone."""
        # Its results are of few kinds, so its own part of the posterior is worked out once for each.
        results = np.where(self.tried[account, problems], self.rates[account, problems], -1)
        _, firsts, kinds = np.unique(results, return_index=True, return_inverse=True)
        passes, failures = self.weights(account, problems[firsts])
        own = expit(_logits(self.abilities.values[[account]])).clip(LEAST_CHANCE, 1 - LEAST_CHANCE)
        without_own = np.exp(-passes[:, None] * np.log(own) - failures[:, None] * np.log1p(-own))
        others = self._rough_posterior[problems]
        others *= without_own.astype(np.float32)[0 if len(firsts) == 1 else kinds]
        chances = others @ (_FAILING if of_failing else _PASSING)
        chances /= others.sum(axis=1, keepdims=True)
        return np.maximum(chances, LEAST_CHANCE, out=chances)

    def weights(self, account: int, problems: Labels) -> tuple[Floats, Floats]:
        """How much its result on each problem counts as a pass, and as a failure."""
        weights = self.tried[account, problems] / self.abilities.dispersions[account]
        return weights * self.rates[account, problems], weights * (1 - self.rates[account, problems])

    def predict(self, account: int, problems: Labels, baseline: Labels) -> Floats:
        """Its chance on each problem, with the ability that it shows on the baseline."""
        passes, failures = self.weights(account, baseline)
        passing, failing = (np.log(self.chances(account, baseline, each)) for each in (False, True))
        shown = passes @ passing + failures @ failing
        return self.chances(account, problems) @ softmax(shown - (ABILITIES / BASELINE_SPREAD) ** 2 / 2)

    def separations(self) -> Floats:
        """By problem: the chance at a standard deviation above the mean ability, less that at one below."""
        spread = self.abilities.values.std()
        weak, strong = expit(_logits(np.array([-spread, spread])))
        return self.posterior @ (strong - weak)

    def reversals(self) -> Floats:
        """By problem: the probability that the weak pass it more than the strong."""
        return self.posterior @ (_DISCRIMINATION < 0)


def fit(tried: Mask, solved: Mask | Floats, strata: Labels) -> Fit:
    """`strata` numbers the problems from 0, with one number for those that may be alike in difficulty."""
    rates = np.where(tried, solved, 0.0)
    rows, columns = np.nonzero(tried)
    abilities = fit_abilities(rows, columns, rates[tried], len(tried))
    logits, weights = _logits(abilities.values), 1 / abilities.dispersions[:, None]
    passes, failures = rates * weights, (tried - rates) * weights
    likelihoods = softmax(passes.T @ log_expit(logits) + failures.T @ log_expit(-logits), axis=1)
    members = csr_array((np.ones(len(strata)), (strata, np.arange(len(strata)))))
    posterior = likelihoods
    for _ in range(ROUNDS):
        posterior = np.exp(_log_priors(members @ posterior))[strata]
        posterior *= likelihoods
        posterior /= posterior.sum(axis=1, keepdims=True)
    return Fit(tried.copy(), rates, abilities, posterior)


def _log_priors(counts: Floats) -> Floats:
    """From each stratum's expected number of problems at each point of the grid."""
    grid = counts.reshape(len(counts), len(DISCRIMINATIONS), len(DIFFICULTIES))
    size = counts.sum(axis=1, keepdims=True)
    mean = (counts @ _DIFFICULTY)[:, None] / np.maximum(size, 1)
    squares = (DIFFICULTIES - mean) ** 2
    scatter = (grid.sum(axis=1) * squares).sum(axis=1, keepdims=True)
    variance = (scatter + PRIOR_PROBLEMS * DIFFICULTY_SPREAD**2) / (size + PRIOR_PROBLEMS)
    discrimination = np.log(grid.sum(axis=2) + PRIOR_PROBLEMS * DISCRIMINATION_PRIOR)
    return (discrimination[:, :, None] - (squares / (2 * variance))[:, None, :]).reshape(counts.shape)
