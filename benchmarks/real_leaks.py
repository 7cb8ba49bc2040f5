"""The search for leaks, on real fields of models.

python -m benchmarks.real_leaks known LEADERBOARD
python -m benchmarks.real_leaks planted RESULTS... [--draws N]

`known` takes a file of LiveCodeBench's leaderboard. Its paper (arXiv 2403.07974) reports that the DeepSeek
models had seen the older LeetCode problems. A model is older than the problems if the file's `release_date`
for it, which the search never sees, is before them all.

`planted` takes anything that `import results` does. It deals the dates and sources out to the problems at
random, which leaves real results with no leak by date or source, and counts the fields with any flag. A field
without dates gets a year of them, and two sources. Then three models recall a share of the oldest 30% of
the problems, of those of the largest source, or of a quarter of a year.
"""

import argparse
import datetime
import json
import re
import sys
from dataclasses import replace
from pathlib import Path
from statistics import median, mode

import numpy as np

from benchmarks.real_fields import read_field, sheet_of
from problem_importers.rows import unpacked
from scoring.leaks import Field, find_leaks
from scoring.problem_groups import Provenance

DEEPSEEK = re.compile("DSCoder-|OC-DS-")
LEAKERS = 3
PLANTS = [("oldest", 0.8), ("oldest", 0.4), ("oldest of a source", 0.8), ("quarter", 0.8)]


def known(path):
    field = read_field(path)
    flags = find_leaks(field)
    with unpacked(path) as stream:
        released = {each["model_repr"]: each["release_date"] for each in json.load(stream)["models"]}
    first = (min(problem.date for problem in field.problems) - datetime.date(1970, 1, 1)).days * 86_400_000
    old = {model for model in field.sheet.accounts if released.get(model, first) < first}
    family, flagged = set(filter(DEEPSEEK.match, field.sheet.accounts)), {flag.account for flag in flags}
    for flag in flags:
        print(f"{flag.account}: {flag.kind} {flag.scope_name} {flag.group}, p = {flag.p_value:.1g}")
    print(f"Flagged: {len(flagged & family)} of {len(family)} DeepSeek models, ", end="")
    print(
        f"{len(flagged & old)} of {len(old)} older than the problems, {len(flagged - old - family)} others."
    )
    return len(flagged & family) >= 0.75 * len(family) and not flagged & old


def shuffled(field, random):
    problems = field.problems
    if not any(problem.date for problem in problems):
        days = np.datetime64("2023-01-01") + np.arange(len(problems)) * 365 // len(problems)
        problems = [Provenance("set", day, "ab"[number % 2]) for number, day in enumerate(days.tolist())]
    return replace(field, problems=[problems[index] for index in random.permutation(len(problems))])


def plant(field, shape, recall, random):
    """The field with a leak, the leakers, and the date of the last problem that leaked."""
    dates = np.array([problem.date for problem in field.problems], "datetime64[D]")
    sources = np.array([problem.source for problem in field.problems])
    leaked = dates <= np.sort(dates)[len(dates) * 3 // 10]
    if shape == "oldest of a source":
        leaked &= sources == mode(sources.tolist())
    elif shape == "quarter":
        start = random.choice(dates[dates <= dates.max() - 91])
        leaked = (start <= dates) & (dates < start + 91)
    sheet, rates = field.sheet, field.sheet.solved.copy()
    leakers = random.permutation(len(rates))[:LEAKERS]
    rates[leakers] = np.where(leaked & (random.random((LEAKERS, len(dates))) < recall), 1, rates[leakers])
    names = {sheet.accounts[row] for row in leakers}
    return (
        Field(sheet_of(sheet.accounts, rates, sheet.tried), field.problems),
        names,
        dates[leaked].max().item(),
    )


def planted(paths, draws):
    shapes = " | ".join(f"{shape}, {recall:.0%} recalled" for shape, recall in PLANTS)
    print(f"| Field | Honest fields flagged | Leakers flagged: {shapes} | Others flagged | Cut-off's error |")
    alarms = 0
    for path in paths:
        field, flagged, accused, errors = read_field(path), 0, 0, []
        caught = dict.fromkeys(PLANTS, 0)
        for seed in range(draws):
            random = np.random.default_rng(seed)
            flagged += bool(find_leaks(honest := shuffled(field, random)))
            for each in PLANTS:
                leaky, leakers, last_day = plant(honest, *each, random)
                strongest = {flag.account: flag for flag in reversed(find_leaks(leaky))}
                caught[each] += len(leakers & strongest.keys())
                accused += len(strongest.keys() - leakers)
                days = (strongest[name].last_day for name in leakers & strongest.keys())
                errors += [abs((day - last_day).days) for day in days if day]
        others = draws * len(PLANTS) * (len(field.sheet.accounts) - LEAKERS)
        shares = (f"{count / draws / LEAKERS:.0%}" for count in caught.values())
        rest = f"{accused} of {others}", f"{median(errors):.0f} days" if errors else "-"
        name = f"{path.name} {field.sheet.tried.shape}"
        print("", name, f"{flagged} of {draws}", *shares, *rest, "", sep=" | ", flush=True)
        alarms += flagged
    return alarms <= 0.05 * draws * len(paths)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["known", "planted"])
    parser.add_argument("results", nargs="+", type=Path)
    parser.add_argument("--draws", type=int, default=20)
    options = parser.parse_args()
    if options.what == "known":
        met = all([known(path) for path in options.results])  # noqa: C419 - a miss must not hide the rest
    else:
        met = planted(options.results, options.draws)
    sys.exit(0 if met else "A target was missed.")


if __name__ == "__main__":
    main()
