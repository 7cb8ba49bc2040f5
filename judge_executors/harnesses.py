"""How the data sets' own harnesses run a solution. Their limits and comparisons are set by the importers."""

import math
from dataclasses import dataclass

from judge_executors.problem import HarnessName

# LeetCode and LiveCodeBench star-import these, in this order.
STARRED_MODULES = (
    *("string", "re", "datetime", "collections", "heapq", "bisect", "copy", "math", "random"),
    *("statistics", "itertools", "functools", "operator", "io", "sys", "json", "typing"),
)

# Modules, each with the names that are taken from it: all for "*", and the module itself for "".
Preamble = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Harness:
    # What a whole Python program need not import. Such a harness runs it as the body of a function,
    # so it may also `return`, use `nonlocal`, and end with any `exit`.
    preamble: Preamble = ()
    limits_each_call: bool = False  # the time limit is for a call, not for a launch of many
    all_calls_seconds: float = math.inf
    is_plain_python: bool = False  # a function gets no names from LeetCode, and its tuple is not a list


HARNESSES: dict[HarnessName, Harness] = {
    "": Harness(),
    "apps": Harness(
        preamble=(
            *((module, "") for module in ("sys", "time", "itertools", "collections", "math", "fractions")),
            *((module, "") for module in ("numpy as np", "random", "heapq")),
            ("itertools", "accumulate product permutations combinations"),
            ("collections", "Counter OrderedDict deque defaultdict ChainMap"),
            ("functools", "lru_cache"),
            ("math", "sqrt sin cos tan ceil fabs floor gcd exp log log2"),
            ("typing", "List Tuple"),
            ("heapq", "*"),
            ("sys", "stdin stdout"),
        ),
        limits_each_call=True,
    ),
    "livecodebench": Harness(
        preamble=(
            *((module, "*") for module in STARRED_MODULES),
            ("collections", "Counter OrderedDict ChainMap"),  # `typing` has slower aliases of these
            *((module, "") for module in STARRED_MODULES if module != "typing"),
        ),
        limits_each_call=True,
    ),
    "evalplus": Harness(limits_each_call=True, all_calls_seconds=60, is_plain_python=True),
}
