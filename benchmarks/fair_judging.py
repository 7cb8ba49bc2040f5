"""Whether imports choose the checker that a statement calls for, and hold out the right problems.

    python -m benchmarks.fair_judging STATEMENTS.jsonl.gz

Each row has an `id`, a `question`, and what judging it `needs`: `nothing`, `several answers`, `any case` or
`tolerance`, as TACO's labellers found.

The docs' figures use 559 of TACO's test problems and no references. The rules were written on the 266 with
even ids.
"""

import argparse
from collections import Counter
from pathlib import Path

from judge_executors import checkers
from judge_executors.problem import Case
from problem_importers import stdio
from problem_importers.rows import read_rows

# The rows have no tests. So each gets a stored answer, and another that is as right, for what it needs.
ANSWERS = {
    "nothing": ("7", "7"),
    "several answers": ("1 2", "2 1"),
    "any case": ("YES", "Yes"),
    "tolerance": ("0.333333333333", "0.33333333333333331"),
}


def fate(row):
    stored, right = ANSWERS[row["needs"]]
    problem = stdio.problem_of(str(row["id"]), row["question"], [Case("1", stored)])
    if problem.held_out:
        return "held out"
    return "fair" if checkers.is_right(problem.checker, problem.cases[0], right.encode()) else "unfair"


def report(name, rows):
    fates = Counter((row["needs"], fate(row)) for row in rows)
    unfair = sum(fates[needs, "unfair"] for needs in ANSWERS)
    lost, plain = fates["nothing", "held out"], sum(row["needs"] == "nothing" for row in rows)
    print(f"{name}: {len(rows)} problems")
    print(f"  ranked, and refuse a right answer: {unfair} ({unfair / len(rows):.1%})")
    print(f"  plain, and held out: {lost} of {plain} ({lost / plain:.1%})")
    for needs in ANSWERS:
        print(f"  {needs}:", {each: count for (own, each), count in fates.items() if own == needs})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("statements", type=Path)
    rows = [row.fields for row in read_rows(parser.parse_args().statements)]
    report("Even ids", [row for row in rows if int(row["id"]) % 2 == 0])
    report("Odd ids", [row for row in rows if int(row["id"]) % 2])
