"""The demo's problems: one that all solve, one where speed tells, and one that few solve."""

import random
from collections import Counter

from judge_executors.problem import Case, Problem


def _twins_case(size: int) -> Case:
    socks = random.Random(size).choices(range(1, size // 2 + 2), k=size)
    pairs = sum(count * (count - 1) // 2 for count in Counter(socks).values())
    return Case(f"{size}\n{' '.join(map(str, socks))}\n", f"{pairs}\n")


PROBLEMS = (
    Problem(
        task_id="basket",
        title="Basket",
        statement="A line holds the prices of the things in a basket, as integers. Print their sum.\n",
        cases=(Case("3 4\n", "7\n"), Case("10\n", "10\n"), Case("5 -2 90 1000000007\n", "1000000100\n")),
        difficulty="easy",
        tags=("arithmetic",),
        example_count=1,
    ),
    Problem(
        task_id="twins",
        title="Twin socks",
        statement=(
            "The first line holds $n$, at most 4000. "
            "The second holds the colours of $n$ socks, as integers.\n"
            "Print the number of ways to choose two socks of the same colour.\n"
        ),
        cases=(Case("5\n1 2 1 1 2\n", "4\n"), Case("1\n7\n", "0\n"), _twins_case(300), _twins_case(4000)),
        difficulty="medium",
        tags=("counting",),
        example_count=1,
    ),
    Problem(
        task_id="stamps",
        title="Fewest stamps",
        statement=(
            "The first line holds a postage of at most 10000. "
            "The second holds the values of the stamps on sale.\n"
            "Print the fewest stamps that make exactly that postage, or -1 if none do. "
            "A value may be used again.\n"
        ),
        cases=(
            Case("17\n1 5 10\n", "4\n"),
            Case("6\n1 3 4\n", "2\n"),
            Case("7\n2 4\n", "-1\n"),
            Case("0\n3\n", "0\n"),
            Case("10000\n1 7\n", "1432\n"),
        ),
        difficulty="hard",
        tags=("dynamic programming",),
        example_count=1,
    ),
)
