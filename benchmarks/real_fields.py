"""Published results as arrays, for the benchmarks of the statistics."""

from collections import defaultdict
from pathlib import Path
from statistics import fmean

import numpy as np

from problem_importers import results
from scoring.leaks import Field
from scoring.problem_groups import Provenance
from scoring.sheet import Sheet


def read_field(path: Path) -> Field:
    """From anything that `import results` takes."""
    rates, problems = defaultdict(list), {}
    for each in results.read(path):
        rates[each.model, each.task_id].append(each.pass_rate)
        problems.setdefault(each.task_id, Provenance(each.dataset, each.date, each.source))
    models = sorted({model for model, _ in rates})
    grid = np.array([[fmean(rates.get((model, task), [np.nan])) for task in problems] for model in models])
    return Field(sheet_of(models, np.nan_to_num(grid), ~np.isnan(grid)), list(problems.values()))


def sheet_of(models: list[str], rates: np.ndarray, tried: np.ndarray) -> Sheet:
    """With the paper's Challenge Scores. Published results have no times."""
    rates = rates * tried
    challenge = 5 * rates * (1 - rates.sum(axis=0) / tried.sum(axis=0).clip(1))
    return Sheet(models, tried, rates, challenge, np.zeros(rates.shape))
