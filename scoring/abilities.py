"""Accounts' abilities, fitted together with problems' difficulties: P(solved) = expit(ability - difficulty).

This is the model of Rasch (1960), fitted by joint maximum likelihood (Wright and Panchapakesan, 1969). A
result between 0 and 1 is used as it is, by quasi-likelihood (Wedderburn, 1974). Nothing is assumed of the
difficulties, so accounts are compared only through the problems that they share.
"""

from dataclasses import dataclass

import numpy as np

from scoring.sheet import Floats, Labels

ABILITY_SPREAD = 2.0  # of the prior, which keeps a perfect record finite
LEAST_DISPERSION = 0.25
CORE_ACCOUNTS = 200  # the busiest are solved for together. For all of a site's people that would be cubic
MAX_ROUNDS = 50
SETTLED = 0.01  # a step in logits; the next would be about its square


@dataclass(frozen=True)
class Abilities:
    """By account, in logits."""

    values: Floats  # 0 is their mean over all attempts
    errors: Floats  # standard errors of the distance from that mean
    dispersions: Floats  # a result's variance, as a share of that of one pass or fail


def fit_abilities(rows: Labels, columns: Labels, rates: Floats, accounts: int) -> Abilities:
    """Each result has an account's row, a problem's column, and a rate from 0 to 1."""
    results = _Results(rows, columns, rates, accounts)
    abilities, difficulties = results.first_guess()
    for _ in range(MAX_ROUNDS):
        slope = _Slope(results, abilities, difficulties)
        up, harder = slope.newton_step()
        longest = max(abs(up).max(initial=0), abs(harder).max(initial=0))
        abilities, difficulties = abilities + up.clip(-1, 1), difficulties + harder.clip(-1, 1)
        if longest < SETTLED:
            break

    # Difficulties that were fitted to few accounts follow their luck, which spreads the abilities by
    # n / (n - 1) for passes and fails (Wright and Douglas, 1977).
    luck = (slope.of_problems / results.attempters.clip(2)).sum() / (slope.of_problems.sum() + 1e-3)
    scatter = results.by_account((results.rates - slope.chances) ** 2) + 1
    evenness = (1 - luck) * results.by_account(results.rates * (1 - results.rates))
    dispersions = np.maximum(scatter / (scatter + evenness), LEAST_DISPERSION)
    shares = results.attempted / max(len(rows), 1)
    unspread = 1 - luck * (shares @ dispersions)
    values = (abilities - shares @ abilities) * unspread
    return Abilities(values, np.sqrt(slope.variances(shares) * dispersions * unspread), dispersions)


class _Results:
    """Those that tell accounts apart: a problem that all pass, all fail or only one tried does not.

    An array of results has a full grid for the core, which is quick, and then a list of all the others'.
    """

    def __init__(self, rows: Labels, columns: Labels, rates: Floats, accounts: int) -> None:
        self.accounts, self.attempted = accounts, np.bincount(rows, minlength=accounts)
        self.core = np.argsort(-self.attempted, kind="stable")[:CORE_ACCOUNTS]
        self._shape = len(self.core), columns.max(initial=-1) + 1
        self._grid_size = self._shape[0] * self._shape[1]
        starts = np.full(accounts, self._grid_size)
        starts[self.core] = np.arange(len(self.core)) * self._shape[1]
        places = starts[rows] + columns
        others = np.flatnonzero(places >= self._grid_size)
        places[others] = self._grid_size + np.arange(len(others))
        self._rows, self._columns = rows[others], columns[others]
        self.tried, self.rates = np.zeros((2, self._grid_size + len(others)))
        self.tried[places], self.rates[places] = 1, rates

        self.attempters, solvers = self.by_problem(self.tried), self.by_problem(self.rates)
        tells = (self.attempters > 1) & (solvers > 0) & (solvers < self.attempters)
        self.tried *= self.products(np.ones(accounts), tells.astype(float))
        self.rates *= self.tried
        self.solvers, self.solved = solvers * tells, self.by_account(self.rates)

    def of_core(self, values: Floats) -> Floats:
        return values[: self._grid_size].reshape(self._shape)

    def products(self, of_accounts: Floats, of_problems: Floats) -> Floats:
        values = np.empty_like(self.rates)
        np.multiply(of_accounts[self.core, None], of_problems, out=self.of_core(values))
        values[self._grid_size :] = of_accounts[self._rows] * of_problems[self._columns]
        return values

    def by_account(self, values: Floats, weights: Floats | None = None) -> Floats:
        """Sums, with a weight for each problem."""
        weights = np.ones(self._shape[1]) if weights is None else weights
        others = values[self._grid_size :] * weights[self._columns]
        sums = np.bincount(self._rows, others, self.accounts).astype(float)
        sums[self.core] = self.of_core(values) @ weights
        return sums

    def by_problem(self, values: Floats, weights: Floats | None = None) -> Floats:
        """Sums, with a weight for each account."""
        weights = np.ones(self.accounts) if weights is None else weights
        others = np.bincount(self._columns, values[self._grid_size :] * weights[self._rows], self._shape[1])
        return weights[self.core] @ self.of_core(values) + others

    def first_guess(self) -> tuple[Floats, Floats]:
        abilities = np.log((self.solved + 1) / (self.by_account(self.tried) - self.solved + 1))
        difficulties = np.log((self.attempters - self.solvers + 0.1) / (self.solvers + 0.1))
        return abilities - abilities.sum() / max(self.accounts, 1), difficulties


class _Slope:
    """The log-posterior's gradient and curvature at one point."""

    def __init__(self, results: _Results, abilities: Floats, difficulties: Floats) -> None:
        self._results = results
        odds_against = results.products(np.exp(-abilities), np.exp(difficulties))
        self.chances = results.tried / (odds_against + 1)
        self._weights = odds_against  # in place, since fresh memory costs more than the sums
        self._weights *= self.chances
        self._weights *= self.chances
        self._surplus = results.solved - results.by_account(self.chances) - abilities / ABILITY_SPREAD**2
        self._shortfall = results.by_problem(self.chances) - results.solvers
        self.of_accounts = results.by_account(self._weights) + 1 / ABILITY_SPREAD**2
        self.of_problems = results.by_problem(self._weights) + 1e-9
        links = results.of_core(self._weights) / np.sqrt(self.of_problems)
        self._covariance = np.linalg.inv(np.diag(self.of_accounts[results.core]) - links @ links.T)

    def newton_step(self) -> tuple[Floats, Floats]:
        """For the abilities, and for the difficulties."""
        alone = self._shortfall / self.of_problems
        up = self._solve(self._surplus + self._results.by_account(self._weights, alone))
        return up, alone + self._results.by_problem(self._weights, up) / self.of_problems

    def variances(self, shares: Floats) -> Floats:
        """Of each ability less the mean by these shares. A lone account keeps the prior's."""
        own = 1 / (self.of_accounts - self._results.by_account(self._weights**2, 1 / self.of_problems))
        own[self._results.core] = self._covariance.diagonal()
        with_mean = self._solve(shares)
        return own - 2 * with_mean + shares @ with_mean if np.count_nonzero(shares) > 1 else own

    def _solve(self, gradient: Floats) -> Floats:
        solution = gradient / self.of_accounts
        solution[self._results.core] = self._covariance @ gradient[self._results.core]
        return solution
