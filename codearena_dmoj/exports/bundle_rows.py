"""A bundle, taken apart into a row of `problems` and rows of `tests`, and put together again."""

import dataclasses
import json
from collections.abc import Iterable

from pydantic import TypeAdapter, ValidationError

from codearena_dmoj.exports.columns import Record
from codearena_dmoj.exports.tables import PROBLEMS
from judge_executors.problem import Case, Problem
from judge_executors.validation import validate_problem
from problem_importers.rows import first_cause

_BUNDLE = TypeAdapter(Problem)
_FIELDS = {field.name for field in dataclasses.fields(Problem)}
_HAVE_COLUMNS = _FIELDS & set(PROBLEMS.shape.model_fields)
# All the rest is as closed as the hidden tests, and so is whatever a bundle gains later.
_JUDGING = _FIELDS - _HAVE_COLUMNS - {"cases"}


def judging_of(bundle: Problem, shown_statement: str) -> str:
    # What is shown of a task also lists its files, which must not be added twice.
    names = _JUDGING if bundle.statement == shown_statement else _JUDGING | {"statement"}
    return json.dumps(_BUNDLE.dump_python(bundle, mode="json", include=names))


def case_record(case: Case) -> Record:
    provenance = json.dumps(vars(case.provenance)) if case.provenance else None
    return {
        "input": case.input,
        "output": case.output,
        "other_outputs": case.other_outputs,
        "provenance": provenance,
    }


def bundle_from(problem: Record, tests: Iterable[Record]) -> Problem:
    """Raises ValueError for all that `import bundle` would refuse."""
    judging = json.loads(problem["judging"])
    if unknown := sorted(judging.keys() - _JUDGING - {"statement"}):
        raise ValueError(f'"judging" has the field {unknown[0][:40]!r}, which needs a newer CodeArena')
    fields = {name: value for name, value in problem.items() if name in _HAVE_COLUMNS}
    cases = [test | {"provenance": json.loads(test.get("provenance", "null"))} for test in tests]
    try:
        bundle = _BUNDLE.validate_python(fields | judging | {"cases": cases})
    except ValidationError as error:
        raise ValueError(first_cause(error)) from None
    validate_problem(bundle)
    return bundle
