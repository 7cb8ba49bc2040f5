"""Asking a model, and taking the code from its reply. Nothing here needs Django."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from codearena_dmoj.llm.extraction import extract_code
    from codearena_dmoj.llm.questions import question_of

__all__ = ["extract_code", "question_of"]
_MODULES = {"extract_code": "extraction", "question_of": "questions"}


def __getattr__(name: str) -> Any:
    """They load when they are asked for, since every command reads `llm.settings`."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
