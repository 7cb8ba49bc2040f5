"""YAML from a stranger: plain data only, read quickly."""

import re
from typing import Any

import yaml

MAX_DEPTH = 16
MAX_VALUES = 200_000
LONG_NUMBER = re.compile(r"[-+\d_:.]{100,}")  # YAML's base-60 numbers take quadratic time to read


def dump(fields: dict[str, Any]) -> bytes:
    return yaml.dump(fields, Dumper=_Dumper, sort_keys=False, encoding="utf-8")


def load(text: bytes, allows_aliases: bool = False) -> Any:
    """Raises ValueError, with the line and the cause."""
    try:
        _refuse_hostile(text, allows_aliases)
        return yaml.load(text, yaml.CSafeLoader)
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise ValueError(f"{line}{error.problem}") from None
    except yaml.YAMLError as error:
        raise ValueError(str(error).partition("\n")[0]) from None


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _refuse_hostile(text: bytes, allows_aliases: bool) -> None:
    """The C loader overflows its stack on deep nesting, and aliases can stand for gigabytes."""
    count = 0  # of values, with each alias as all that it stands for
    sizes: dict[str | None, int] = {}  # by anchor
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, yaml.CSafeLoader):
        is_alias = isinstance(event, yaml.AliasEvent)
        count += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, count))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = count - start
        if len(opened) > MAX_DEPTH:
            cause = f"nested more than {MAX_DEPTH} deep"
        elif count > MAX_VALUES + 1:
            cause = f"more than {MAX_VALUES:,} values"
        elif not allows_aliases and (is_alias or getattr(event, "tag", None)):
            cause = "aliases and tags are not allowed"
        elif isinstance(event, yaml.ScalarEvent) and not event.style and LONG_NUMBER.fullmatch(event.value):
            cause = "the number is too long"
        else:
            continue
        assert event.start_mark
        raise ValueError(f"line {event.start_mark.line + 1}: {cause}")
