"""The parts of a reply: reasoning, fenced blocks and the text between them. All in linear time."""

import bisect
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from codearena_dmoj.llm.chat_tokens import CLOSES_REASONING, OPENS_REASONING, QUOTED, without_tokens

FENCE = re.compile(r"`{3,}|~{3,}")
ANY_CLOSING_FENCE = re.compile(r"`{3,}|~{3,}|^``(?=[ \t]*$)", re.MULTILINE)
FENCE_FOLLOWS = re.compile(r"[ \t]*```|(?P<on_a_later_line>\s{1,99}```)")
# A quoted tag is only mentioned.
REASONING_TAG = re.compile(
    f"{QUOTED} | (?P<opening> {OPENS_REASONING} ) | (?P<closing> {CLOSES_REASONING} )",
    re.VERBOSE | re.MULTILINE,
)


@dataclass(frozen=True)
class Block:
    tag: str  # in lower case
    code: str
    start: int  # where it is in the text, with its fences
    end: int
    is_closed: bool


@dataclass(frozen=True)
class Parts:
    reasoning: str
    answer: str
    is_cut_off: bool  # it ends inside its reasoning or a block


def parts_of(reply: str) -> Parts:
    text = reply.removeprefix("\ufeff").replace("\r\n", "\n")
    reasoning: list[str] = []
    answer: list[str] = []
    at, is_reasoning = 0, False
    for tag in _reasoning_tags(text):
        if tag["opening"] and is_reasoning:
            continue
        if tag["closing"] and not is_reasoning:  # the server's template held the opening tag
            reasoning, answer = reasoning + answer, []
        (answer if tag["opening"] else reasoning).append(text[at : tag.start()])
        at, is_reasoning = tag.end(), bool(tag["opening"])
    (reasoning if is_reasoning else answer).append(text[at:])
    said = without_tokens("".join(answer))
    is_in_block = any(not block.is_closed and block.code.strip() for block in blocks_of(said)[-1:])
    return Parts("\n".join(reasoning).strip(), said, is_reasoning or is_in_block)


def _reasoning_tags(text: str) -> Iterator[re.Match[str]]:
    if not (tags := [tag for tag in REASONING_TAG.finditer(text) if tag.lastgroup]):
        return
    # The lines between a block's fences.
    closed = [block for block in blocks_of(text) if block.is_closed]
    starts = [text.find("\n", block.start) % (len(text) + 1) for block in closed]
    ends = [text.rfind("\n", block.start, block.end - 1) for block in closed]
    is_open = False
    for tag in tags:
        before = bisect.bisect(starts, tag.start())
        is_in_code = before and tag.end() <= ends[before - 1]
        # Reasoning may leave a fence open, so its end counts all the same.
        if not is_in_code or (tag["closing"] and (is_open or _leads_to_a_block(tag))):
            is_open = bool(tag["opening"])
            yield tag


def _leads_to_a_block(tag: re.Match[str]) -> bool:
    fence = FENCE_FOLLOWS.match(tag.string, tag.end())
    return bool(fence and (not fence["on_a_later_line"] or tag.string[tag.start() - 1] == "\n"))


def blocks_of(text: str) -> list[Block]:
    """Where a block stays open, its closing fence may be of another length, or a string was never closed."""
    lengths = [True, False] if len(set(ANY_CLOSING_FENCE.findall(text))) > 1 else [True]
    strings = [True, False] if '"""' in text or "'''" in text else [False]
    for minds_strings, minds_length in product(strings, lengths):
        blocks = list(_blocks(text, minds_length, minds_strings))
        if all(block.is_closed for block in blocks):
            break
    return [each for block in blocks for each in _unwrapped(block, text)]


def _unwrapped(block: Block, text: str) -> list[Block]:
    """A model may put its whole Markdown reply in a block."""
    if block.tag not in ("markdown", "md"):
        return [block]
    at = text.find("\n", block.start) + 1
    inner = _blocks(block.code, minds_length=True, minds_strings=False)
    return [replace(each, start=at + each.start, end=at + each.end) for each in inner] or [block]


def _blocks(text: str, minds_length: bool, minds_strings: bool) -> Iterator[Block]:
    opened: _OpenBlock | None = None
    end = 0
    for line in text.split("\n"):
        start, end = end, end + len(line) + 1
        if opened and not opened.ends_at(line, minds_length, minds_strings):
            continue
        if opened:
            yield opened.block(end if opened.is_closed else start)
        opened = None if opened and opened.is_closed else _opened_by(line, start)
        if opened and opened.is_closed:
            yield opened.block(end)
            opened = None
    if opened:
        yield opened.block(end)


class _OpenBlock:
    def __init__(self, fence: str, tag: str, indent: int, start: int) -> None:
        self.fence, self.tag, self.indent, self.start = fence, tag, indent, start
        self.lines: list[str] = []
        self.is_closed = False
        self._long_quotes = 0

    def ends_at(self, line: str, minds_length: bool, minds_strings: bool) -> bool:
        """Takes the line, unless it opens the next block."""
        other = None if minds_length else ANY_CLOSING_FENCE.search(line)
        before, fence, after = line.partition(other[0] if other else self.fence)
        after = after.lstrip(fence[:1]).rstrip()
        if fence and not (minds_strings and self._long_quotes % 2):
            if not before.strip() and len(before) < self.indent + 4:
                self.is_closed = not after[:1].isalnum()
                return True
            if not after and not before.endswith(" "):  # straight after the last of the code
                self.lines.append(before)
                self.is_closed = True
                return True
        self.lines.append(line)
        self._long_quotes += line.count('"""') + line.count("'''")
        return False

    def block(self, end: int) -> Block:
        # Only the fence's own indent goes, as in a list: a body keeps the rest.
        indent = min([self.indent, *(_indent(line) for line in self.lines if line.strip())])
        code = "\n".join(line[indent:] for line in self.lines)
        return Block(self.tag, code, self.start, end, self.is_closed)


def _opened_by(line: str, start: int) -> _OpenBlock | None:
    if not (fence := FENCE.search(line)):
        return None
    before, after = line[: fence.start()], line[fence.end() :].strip()
    tag = re.match(r"[{.]*([\w+#]*)", after)
    assert tag
    opened = _OpenBlock(fence[0], tag[1].lower(), _indent(line), start)
    if not before.strip() and after.endswith(fence[0]) and after.strip(fence[0]):  # all on one line
        first, _, rest = after.removesuffix(fence[0]).partition(" ")
        has_tag = first.lower() == opened.tag and first.lower().startswith("py")
        opened.tag, opened.indent = opened.tag if has_tag else "", 0
        opened.lines, opened.is_closed = [rest if has_tag else f"{first} {rest}"], True
        return opened
    # After other text, it must look like nothing but a fence.
    is_fence = not before.strip() or (
        fence[0][0] == "`" and after == tag[1] and (after or ":" in before[-2:])
    )
    return opened if is_fence and "`" not in after else None


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" \t"))
