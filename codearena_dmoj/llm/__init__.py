"""Asking a model, and taking the code from its reply. Nothing here needs Django."""

from codearena_dmoj.llm.extraction import extract_code
from codearena_dmoj.llm.questions import question_of

__all__ = ["extract_code", "question_of"]
