"""The tasks that EvalPlus does not judge by equality, by the name of their function."""

from judge_executors.problem import Checker

SAME_ITEMS = """\
def items(value):
    if isinstance(value, dict):
        value = value.get("$set", value.get("$tuple", value.get("$iterable", value)))
    return frozenset(map(hashable, value))


def hashable(value):
    if isinstance(value, dict) and "$tuple" in value:
        return tuple(map(hashable, value["$tuple"]))
    return repr(value) if isinstance(value, (dict, list)) else value


def check(input, output, expected):
    return isinstance(output, (list, dict)) and items(output) == items(expected)
"""
SAME_MATCH = """\
def is_match(value):
    return value is not None and value is not False


def check(input, output, expected):
    return is_match(output) == is_match(expected)
"""
IS_ROOT = """\
def check(input, output, expected):
    if type(output) not in (int, float):
        return False
    try:
        value = sum(factor * float(output) ** power for power, factor in enumerate(input[0]))
    except OverflowError:
        return False
    return abs(value) <= {tolerance}
"""
# The statements of these can be read in two ways, and the reference follows one.
PYRAMID_BY_HEIGHT = """\
def check(input, output, expected):
    edge, height = input
    return output in (expected, round(edge**2 + 2 * edge * ((edge / 2) ** 2 + height**2) ** 0.5))
"""
PADDED_DIGITS = """\
def check(input, output, expected):
    width = max(len(str(number)) for number in input)
    first, second = (str(number).zfill(width) for number in input)
    return output == expected or output == sum(abs(int(a) - int(b)) for a, b in zip(first, second))
"""

SET_TASKS = (
    *("similar_elements", "find_char_long", "common_in_nested_lists", "extract_singly"),
    *("larg_nnum", "intersection_array", "find_dissimilar", "Diff"),
)
# EvalPlus also passes any answer to `are_equivalent`, and 0 for `sum_div`. We do not: `return 0` would win.
SOURCES = {
    **dict.fromkeys(SET_TASKS, SAME_ITEMS),
    **dict.fromkeys(("check_str", "text_match_three", "text_starta_endb"), SAME_MATCH),
    "find_zero": IS_ROOT,
    "surface_Area": PYRAMID_BY_HEIGHT,
    "digit_distance_nums": PADDED_DIGITS,
}


def checker_for(function_name: str, tolerance: float) -> Checker:
    if function_name in SOURCES:
        return Checker("own", source=SOURCES[function_name].format(tolerance=tolerance))
    return Checker("values", {"tolerance": tolerance})
