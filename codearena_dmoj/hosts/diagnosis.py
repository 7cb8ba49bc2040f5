"""What `doctor` and Django's system checks find. docs/troubleshooting.md lists the numbers."""

from dataclasses import dataclass
from enum import Enum


class Level(str, Enum):
    OK = "ok"
    WARNING = "warning"
    ERROR = "error"


@dataclass(frozen=True)
class Diagnosis:
    level: Level
    message: str
    language: str | None = None
    id: str | None = None  # a fault's number, such as codearena.E003
    hint: str | None = None  # how to mend it


def sound(message: str, language: str | None = None) -> Diagnosis:
    return Diagnosis(Level.OK, message, language)


def fault(number: str, message: str, hint: str, language: str | None = None) -> Diagnosis:
    """The number starts with E for an error, W for a warning, or I for an optional part that is missing."""
    level = Level.ERROR if number.startswith("E") else Level.WARNING
    return Diagnosis(level, message, language, f"codearena.{number}", hint)


def some_of(names: list[str]) -> str:
    return ", ".join(names[:5]) + (f" and {len(names) - 5:,} more" if len(names) > 5 else "")
