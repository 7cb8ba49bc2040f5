"""The docs' pages, and the examples in them."""

import re
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# A line with its continuations, and with its here-document if it has one.
COMMAND = re.compile(r"^[^\n]*<<'EOF'\n.*?\nEOF$|^(?:[^\n]*\\\n)*[^\n]+", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Block:
    language: str
    text: str

    @property
    def path(self):
        """Of the file that the block shows, if its first line names one."""
        named = re.match(r"# ([\w/]+\.\w+)\n", self.text)
        return named and named[1]

    @property
    def commands(self):
        return COMMAND.findall(self.text) if self.language == "sh" else []


def name_of(page):
    return str(page.relative_to(ROOT))


def blocks_of(page):
    tokens = MarkdownIt().parse(page.read_text())
    return [Block(token.info, token.content) for token in tokens if token.type in ("fence", "code_block")]


def code_spans_of(page):
    tokens = MarkdownIt().parse(page.read_text())
    return [
        child.content for token in tokens for child in token.children or () if child.type == "code_inline"
    ]
