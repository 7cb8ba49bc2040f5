"""The controlled leakage experiment:

python benchmarks/leakage.py [--seeds FIRST COUNT]

Simulated models of known ability answer problems of varied difficulty and discrimination. A tenth of
the problems then leak, and each board is set against the one that the same field had without the leak.

The problems span ten data sets and four years, and honest ability varies by data set with a spread of 0.3
logits. The detector was tuned on seeds 0 to 19, so the docs' figures use 1000 to 1019. Unearned points are
a leaker's gain under the paper's rule; "removed" counts taking too much as an error too.
"""

import argparse
import datetime
import sys
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np
from scipy.special import expit
from scipy.stats import rankdata

from scoring.leaks import Field, adjusted, find_leaks
from scoring.points import Attempt, Rules, score_problem
from scoring.problem_groups import Provenance
from scoring.sheet import Sheet

BASE_POINTS = 5
DATASETS = 10
FIRST_DAY = datetime.date(2021, 1, 1)
DAYS = 4 * 365


@dataclass(frozen=True)
class Case:
    shape: str  # dataset, period, cutoff or scattered
    leakers: int
    recall: float = 0.9  # the chance that a leaker solves a leaked problem from memory
    specialism: float = 0.3  # the spread of an honest model's ability from one data set to another
    models: int = 20
    problems: int = 500

    def __str__(self):
        odd = {name: value for name, value in vars(self).items() if value != getattr(Case, name, value)}
        return ", ".join([f"{self.shape} to {self.leakers}", *(f"{k} {v}" for k, v in odd.items())])


TARGETED = [Case(shape, leakers) for shape in ("dataset", "period") for leakers in (4, 1)]
OTHERS = [
    *(Case(shape, 20) for shape in ("dataset", "period")),
    *(Case("cutoff", leakers) for leakers in (4, 1)),
    *(Case("scattered", leakers) for leakers in (20, 4, 1)),
    Case("dataset", 4, recall=0.5),
    Case("dataset", 0),
    Case("dataset", 0, specialism=0.6),
    Case("dataset", 0, models=3, problems=100),
]


def simulate(case, seed):
    """The sheet without the leak, the field with it, and who the leakers are."""
    random, shape = np.random.default_rng(seed), (case.models, case.problems)
    datasets = random.permutation(case.problems) % DATASETS
    days = random.integers(DAYS, size=case.problems)
    # Data sets differ in difficulty, and later problems are harder.
    difficulty = (
        random.normal(0, 0.7, DATASETS)[datasets] + days / DAYS + random.normal(0, 1.2, case.problems)
    )
    discrimination = random.lognormal(0, 0.4, case.problems)
    ability = random.normal(0, 1, (case.models, 1))
    ability = ability + random.normal(0, case.specialism, (case.models, DATASETS))[:, datasets]
    honest = random.random(shape) < expit(discrimination * (ability - difficulty))
    times_ms = random.lognormal(4, 0.5, shape)

    tenth, start = case.problems // 10, random.integers(case.problems * 9 // 10)
    leaked = {
        "dataset": np.flatnonzero(datasets == 0),
        "period": np.argsort(days)[start : start + tenth],
        "cutoff": np.argsort(days)[:tenth],
        "scattered": random.permutation(case.problems)[:tenth],
    }[case.shape]
    leakers = random.permutation(case.models)[: case.leakers]
    solved = honest.copy()
    solved[np.ix_(leakers, leaked)] |= random.random((case.leakers, len(leaked))) < case.recall

    dates = [FIRST_DAY + datetime.timedelta(int(day)) for day in days]
    sources = [Provenance(f"set {number}", date) for number, date in zip(datasets, dates, strict=True)]
    models = Field(scored(solved, times_ms), sources)
    if case.shape == "cutoff":
        models = replace(models, cutoffs=dict.fromkeys(models.sheet.accounts, dates[leaked[-1]]))
    return scored(honest, times_ms), models, np.isin(np.arange(case.models), leakers)


def scored(solved, times_ms):
    challenge, efficiency = np.zeros(solved.shape), np.zeros(solved.shape)
    for column, (results, times) in enumerate(zip(solved.T.tolist(), times_ms.T.tolist(), strict=True)):
        attempts = [Attempt(row, row, result, times[row]) for row, result in enumerate(results)]
        for score in score_problem(attempts, BASE_POINTS, Rules()):
            cell = score.attempt.account, column
            challenge[cell], efficiency[cell] = score.challenge, score.efficiency
    names = [f"model {row}" for row in range(len(solved))]
    return Sheet(names, np.ones_like(solved), solved, challenge, efficiency)


def trial(case, seed):
    clean, models, is_leaker = simulate(case, seed)
    flags = find_leaks(models)
    is_flagged = np.isin(clean.accounts, [flag.account for flag in flags])
    mended = adjusted(models.sheet, flags, [BASE_POINTS] * case.problems, Rules())
    deserved, paper, after = (sheet.points.sum(axis=1) for sheet in (clean, models.sheet, mended))
    return {
        "pass rate": rank_error(models.sheet.solved.sum(axis=1), clean.solved.sum(axis=1)),
        "paper": rank_error(paper, deserved),
        "adjusted": rank_error(after, deserved),
        "caught": is_flagged[is_leaker].sum(),
        "accused": is_flagged[~is_leaker].sum(),
        "unearned": (paper - deserved)[is_leaker].sum(),
        # Taking too much from one leaker does not make up for taking too little from another.
        "left": abs(after - deserved)[is_leaker].sum(),
    }


def rank_error(figures, without_leak):
    """The mean number of places by which the leak moved a model."""
    return abs(rankdata(figures) - rankdata(without_leak)).mean()


def report(case, seeds):
    """Prints a row, and says whether it meets the targets."""
    trials = [trial(case, seed) for seed in seeds]
    mean = {name: fmean(each[name] for each in trials) for name in trials[0]}
    caught = mean["caught"] / case.leakers if case.leakers else None
    accused = mean["accused"] / (case.models - case.leakers) if case.leakers < case.models else None
    removed = 1 - mean["left"] / mean["unearned"] if mean["unearned"] > 0 else None
    errors = (f"{mean[name]:.2f}" for name in ("pass rate", "paper", "adjusted"))
    shares = ("-" if share is None else f"{share:.1%}" for share in (caught, accused, removed))
    unearned = f"{mean['unearned'] / case.leakers:.0f}" if case.leakers else "-"
    print("", case, *errors, unearned, *shares, "", sep=" | ", flush=True)
    return case not in TARGETED or (caught >= 0.9 and accused <= 0.05 and removed >= 0.7)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", nargs=2, type=int, default=(1000, 20), metavar=("FIRST", "COUNT"))
    first, count = parser.parse_args().seeds
    errors = "Rank error: pass rate | paper | adjusted"
    print(f" | Leak | {errors} | Unearned points | Leakers flagged | Honest flagged | Removed |")
    met = [report(case, range(first, first + count)) for case in (*TARGETED, *OTHERS)]
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
