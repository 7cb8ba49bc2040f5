"""From rows to findings: the loop that the formats share."""

import dataclasses
import json
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from problem_importers.findings import Finding, Skipped
from problem_importers.rows import Row, TaskId, first_cause

# Python's own limit is 4,300. Some limit must stay, since converting takes quadratic time.
MAX_INTEGER_DIGITS = 200_000
_digit_limit_lock = threading.RLock()


class Named(BaseModel):
    task_id: TaskId


Record = TypeVar("Record", bound=Named)


def findings_in(
    rows: Iterable[Row | Skipped], shape: type[Record], what: str, convert: Callable[[Record], Finding]
) -> Iterator[Finding]:
    """A row of another shape stops the import. One for which `convert` raises ValueError is skipped."""

    def finding_in(row: Row | Skipped) -> Finding:
        if isinstance(row, Skipped):
            return row
        record = row.parse(shape, what)
        row.fields.clear()  # or the readers' loops would hold this row while they read the next
        return converted(record, convert)

    findings = map(finding_in, rows)
    while True:
        with _long_integers():
            finding = next(findings, None)
        if finding is None:
            return
        yield finding


def embedded_json(field: Any, name: str) -> Any:
    """Rows often hold JSON inside a string, which may be empty. Any other value is given back as it is."""
    if not isinstance(field, str):
        return field
    try:
        return json.loads(field) if field and not field.isspace() else None
    except json.JSONDecodeError as error:
        raise ValueError(f'its "{name}" is broken JSON at character {error.pos + 1}: {error.msg}') from None
    except ValueError:
        raise ValueError(f'its "{name}" has a number of over {MAX_INTEGER_DIGITS:,} digits') from None


def converted(record: Record, convert: Callable[[Record], Finding]) -> Finding:
    try:
        finding = convert(record)
        _check_text(finding)
    except ValidationError as error:
        return Skipped(record.task_id, f"it is malformed: {first_cause(error)}")
    except UnicodeEncodeError:
        return Skipped(record.task_id, "it holds half of a surrogate pair, which is not text")
    except RecursionError:
        return Skipped(record.task_id, "its values are nested too deeply")
    except ValueError as error:
        return Skipped(record.task_id, str(error))
    return finding


def _check_text(value: Any) -> None:
    """JSON can spell strings that no file or database will take."""
    if isinstance(value, str):
        if not value.isascii():
            value.encode()
    elif isinstance(value, tuple) or dataclasses.is_dataclass(value):
        for part in value if isinstance(value, tuple) else vars(value).values():
            _check_text(part)


@contextmanager
def _long_integers() -> Iterator[None]:
    with _digit_limit_lock:  # the limit is one for all threads
        before = sys.get_int_max_str_digits()
        sys.set_int_max_str_digits(MAX_INTEGER_DIGITS)
        try:
            yield
        finally:
            sys.set_int_max_str_digits(before)
