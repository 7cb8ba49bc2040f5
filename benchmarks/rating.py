"""How well the rating orders real models that saw different problems, and how often its interval is right.

python -m benchmarks.rating order RESULTS...
python -m benchmarks.rating coverage [RESULTS...]
python -m benchmarks.rating broken RESULTS...

RESULTS is anything that `import results` takes.

`order` hides part of each model's results, and gives the rank correlation with the pass rates on all
problems. Each model is drawn to see an easier or a harder part. In "tilted", it sees half of the problems,
with a chance that runs from 30% to 70% along their order of difficulty. In "cut", it never sees the hardest
quarter, or the easiest. In "by strength", it is tilted, and the stronger half get the harder part.

`coverage` counts the intervals that hold the true rating. In a simulated field that is the rating on a
hundred times as many problems. A real field has no truth, so its problems are split in halves, and the
two ratings must differ by no more than their two intervals allow together.

`broken` swaps passes and fails on three problems of middling difficulty, among some of the models, and counts
the problems that are then more likely than not to be reversed.
"""

import argparse
import sys
from pathlib import Path

import numpy as np
from scipy.special import expit
from scipy.stats import rankdata, spearmanr

from benchmarks.real_fields import read_field, sheet_of
from scoring.cells import Cells
from scoring.item_response import fit
from scoring.problem_groups import strata_of
from scoring.rating import ratings

TARGET = 0.95
LEAST_COVERAGE = 0.92
DRAWS = 40
SIMULATED = [  # accounts, problems, samples of each, and the share that an account attempts
    (2, 160, 1, 1),
    (3, 100, 1, 1),
    (6, 30, 1, 1),
    (6, 100, 10, 1),
    (20, 200, 1, 0.5),
    (20, 200, 10, 1),
    (400, 100, 1, 0.2),
]


def rate(rates, tried):
    """Three rows: the ratings, and the two ends of their intervals."""
    names, solved = list(map(str, range(len(rates)))), rates[tried]
    return np.array([*ratings(Cells(names, rates.shape[1], *np.nonzero(tried), *[solved] * 3)).values()]).T


def seen(design, sheet, random):
    hardness = rankdata(-sheet.solved.sum(axis=0) / sheet.tried.sum(axis=0)) / sheet.tried.shape[1]
    rates = sheet.solved.sum(axis=1) / sheet.tried.sum(axis=1)
    is_harder = (rates > np.median(rates) if design == "by strength" else random.random(len(rates)) < 0.5)[
        :, None
    ]
    if design == "cut":
        places = np.lexsort([random.random(len(hardness)), hardness]).argsort() / len(hardness)
        return sheet.tried & np.where(is_harder, places >= 0.25, places < 0.75)
    chances = 0.5 + np.where(is_harder, 0.4, -0.4) * (hardness - 0.5)
    return sheet.tried & (random.random(chances.shape) < chances)


def order(paths):
    print("| Field | Part seen | Challenge Score | Pass rate | Rating | Its worst draw |")
    met = True
    for path in paths:
        sheet = read_field(path).sheet
        full = sheet.solved.sum(axis=1) / sheet.tried.sum(axis=1)
        for design in ("tilted", "cut", "by strength"):
            found = []
            for seed in range(DRAWS):
                part = sheet_of(
                    sheet.accounts, sheet.solved, seen(design, sheet, np.random.default_rng(seed))
                )
                pass_rates = part.solved.sum(axis=1) / part.tried.sum(axis=1)
                figures = part.points.sum(axis=1), pass_rates, rate(part.solved, part.tried)[0]
                found.append([spearmanr(each, full)[0] for each in figures])
            means = np.mean(found, axis=0)
            cells = (f"{each:.3f}" for each in (*means, np.min(found, axis=0)[2]))
            print("", f"{path.name} {sheet.tried.shape}", design, *cells, "", sep=" | ", flush=True)
            met &= means[2] >= TARGET
    return met


def simulated(abilities, problems, samples, share, random):
    """Problems differ in how well they discriminate, which the rating does not know."""
    logits = random.lognormal(0, 0.4, problems) * (abilities[:, None] - random.normal(0, 1.5, problems))
    return random.binomial(samples, expit(logits)) / samples, random.random(logits.shape) < share


def coverage(paths):
    print("| Field | Intervals that hold the truth |")
    shares = []
    for accounts, problems, samples, share in SIMULATED:
        held = []
        for seed in range(2000 // accounts // 5 + 1):
            random = np.random.default_rng(seed)
            abilities = random.normal(0, 1, accounts)
            truth = rate(*simulated(abilities, 100 * problems, samples, share, random))[0]
            for _ in range(5):
                _, low, high = rate(*simulated(abilities, problems, samples, share, random))
                held += list((low <= truth) & (truth <= high))
        shares.append(np.mean(held))
        name = f"{accounts} accounts, {share:.0%} of {problems} problems, {samples} samples"
        print(f"| {name} | {shares[-1]:.1%} |", flush=True)
    for path in paths:
        sheet, held = read_field(path).sheet, []
        for seed in range(DRAWS):
            half = np.random.default_rng(seed).permutation(sheet.tried.shape[1]) % 2 == 0
            one, other = (rate(sheet.solved, sheet.tried & side) for side in (half, ~half))
            held += list(abs(one[0] - other[0]) <= np.hypot(one[2] - one[0], other[2] - other[0]))
        shares.append(np.mean(held))
        print(f"| {path.name} | {shares[-1]:.1%} |", flush=True)
    return min(shares) >= LEAST_COVERAGE


def broken(paths):
    print("| Field | Models | Swapped problems found | Others listed |")
    for path in paths:
        field = read_field(path)
        for count in (10, 20, len(field.sheet.accounts)):
            found, others = [], []
            for seed in range(DRAWS):
                random = np.random.default_rng(seed)
                rows = random.permutation(len(field.sheet.accounts))[:count]
                rates, tried = field.sheet.solved[rows], field.sheet.tried[rows]
                swapped = random.permutation(np.flatnonzero(abs(rates.mean(axis=0) - 0.5) < 0.3))[:3]
                rates[:, swapped] = 1 - rates[:, swapped]
                is_listed = fit(tried, rates, strata_of(field.problems)).reversals() > 0.5
                found.append(is_listed[swapped].mean())
                others.append(np.delete(is_listed, swapped).mean())
            print(f"| {path.name} | {len(rows)} | {np.mean(found):.0%} | {np.mean(others):.1%} |", flush=True)
    return True


def main():
    parts = {"order": order, "coverage": coverage, "broken": broken}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=parts)
    parser.add_argument("results", nargs="*", type=Path)
    options = parser.parse_args()
    if options.what != "coverage" and not options.results:
        parser.error(f"`{options.what}` needs a file of results")
    sys.exit(0 if parts[options.what](options.results) else "A target was missed.")


if __name__ == "__main__":
    main()
