"""What the packages' statements share."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from judge_executors.markdown import code_block
from problem_importers.contests.figures import Figures

NO_TEXT = "it has no statement in LaTeX or Markdown, so a model cannot be given one"
MAX_EXAMPLE_LENGTH = 10_000
IMAGE = re.compile(
    r"!\[([^\]\n]{0,500})\]\(<?([^\s()<>:]+)>?(?: \"[^\"\n]*\")?\)"
    r"|<img\s[^<>]*?src=[\"']([^\"':<>]+)[\"'][^<>]*>"
)


class Statement(NamedTuple):
    title: str
    text: str
    figures: dict[str, str]
    held_out: str = ""


def examples_text(examples: Iterable[dict[str, str]]) -> str:
    """Each example has texts by their labels, such as `Input`."""
    parts = []
    for number, example in enumerate(examples, 1):
        parts.append(f"## Example {number}")
        for label, text in example.items():
            shown = text if len(text) <= MAX_EXAMPLE_LENGTH else f"{text[:MAX_EXAMPLE_LENGTH]}\n…"
            parts += [f"{label}:", code_block(shown.rstrip("\n"))]
    return "\n\n".join(parts)


def with_figures(markdown: str, figures: Figures) -> str:
    return IMAGE.sub(lambda image: figures.markdown(image[2] or image[3], image[1] or ""), markdown)


def joined(*parts: str) -> str:
    return "\n\n".join(filter(None, map(str.strip, parts))) + "\n"
