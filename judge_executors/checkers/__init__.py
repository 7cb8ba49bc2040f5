"""Checkers compare a submission's output with the expected one, outside the sandbox.

Each module has DMOJ's `check` function and imports only the standard library, because a bundle
carries a copy of it for judges that do not have this package.
"""

import inspect
from functools import cache
from importlib import import_module
from types import ModuleType

from judge_executors.problem import Case, Checker

NAMES = ("exact", "tokens", "contest", "values", "own")


def module_of(checker: Checker) -> ModuleType:
    if checker.name not in NAMES:
        raise ValueError(f"unknown checker {checker.name[:40]!r}. Use one of: {', '.join(NAMES)}.")
    return _module(checker.name)


@cache
def _module(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name}")


def validate(checker: Checker) -> None:
    """Raises ValueError for a checker that cannot work."""
    parameters = inspect.signature(module_of(checker).check).parameters.values()
    known = {each.name for each in parameters if each.default is not each.empty}
    for name, value in checker.options.items():
        if name not in known:
            raise ValueError(f"the checker {checker.name!r} has no option {name[:40]!r}")
        if not 0 <= value < 1000:
            raise ValueError(f"the checker's option {name!r} is out of range")
    if bool(checker.source) + bool(checker.program) != (checker.name == "own"):
        raise ValueError("the checker 'own' needs a source or a program, and no other takes one")


def is_right(checker: Checker, case: Case, output: bytes) -> bool:
    check = module_of(checker).check
    return check(output, case.output.encode(), **checker.options) or any(
        check(output, each.encode(), **checker.options) for each in case.other_outputs
    )
