"""Python that is spread over a reply's blocks, and the code in it that only tries the solution out."""

import re
import textwrap
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from codearena_dmoj.llm.python_statements import (
    BUILT_IN,
    DEFINITIONS,
    READING,
    WRITING,
    Statement,
    parsed,
    statements_of,
    used_by,
    users_of,
)

FUTURE_IMPORT = re.compile(r"(?m)^from __future__ import .*\n")


class PythonBlock:
    """One that does not parse has no statements."""

    def __init__(self, code: str) -> None:
        self.code = textwrap.dedent(code)

    @cached_property
    def statements(self) -> list[Statement]:
        module = parsed(self.code) or parsed(f"{self.code.rstrip()} ...")  # starter code may end at a colon
        return statements_of(module) if module else []

    @cached_property
    def binds(self) -> set[str]:
        return {name for each in self.statements for name in each.binds}

    @cached_property
    def lacks(self) -> set[str]:
        bound: set[str] = set()
        lacks: set[str] = set()
        for each in self.statements:
            lacks |= each.uses - (self.binds if each.is_definition else bound)
            bound |= each.binds
        return lacks - BUILT_IN - {READING, WRITING}

    @cached_property
    def deeds(self) -> set[str]:
        """All that running it uses."""
        run = (name for each in self.statements if not each.is_definition for name in each.uses)
        return used_by(run, self.statements)

    def text_of(self, statements: Iterable[Statement]) -> str:
        lines = self.code.split("\n")
        return "\n".join(lines[at] for at in sorted({at for each in statements for at in each.lines}))


def without_examples(code: str, entry_point: str) -> str:
    """Drops the top-level statements that try the solution out, for they may crash or wait for input."""
    if not (module := parsed(code)) or all(isinstance(each, DEFINITIONS) for each in module.body):
        return code
    statements = statements_of(module)
    solution = {entry_point, "Solution"}
    needed = used_by(solution, statements) - BUILT_IN
    definitions = [each for each in statements if each.is_definition]
    fillers = {name for each in definitions if each.changes & needed for name in each.binds}
    fillers -= needed | users_of([READING, WRITING], definitions)
    tried = users_of([*solution, READING, "unittest", "doctest", "pytest"], statements)

    def is_example(each: Statement) -> bool:
        is_set_up = (each.binds | each.changes) & needed or each.uses & fillers
        return not (each.is_definition or each.is_guarded or is_set_up) and bool(each.uses & tried)

    dropped = {at for each in statements if is_example(each) for at in each.lines}
    dropped -= {at for each in statements if not is_example(each) for at in each.lines}
    return "\n".join(line for at, line in enumerate(code.split("\n")) if at not in dropped)


def with_what_it_lacks(
    code: str, earlier: Sequence[PythonBlock], later: Sequence[PythonBlock], entry_point: str
) -> str:
    """Puts before it the definitions that it uses, and the whole set-up of the blocks that it builds on."""
    own = PythonBlock(code)
    if not (earlier or later) or not own.lacks or not parsed(code):
        return code
    supplies = _Supplies(own, earlier, later, entry_point)
    texts = [block.text_of(statements) for block, statements in supplies.taken().items() if statements]
    if not texts:
        return code
    whole = "\n\n".join([*texts, code])
    return "".join(FUTURE_IMPORT.findall(whole)) + FUTURE_IMPORT.sub("", whole)


class _Supplies:
    """The last definition of a name wins. A variable comes with every block that worked on it since."""

    def __init__(
        self, own: PythonBlock, earlier: Sequence[PythonBlock], later: Sequence[PythonBlock], entry_point: str
    ) -> None:
        self._own, self._blocks = own, [*earlier, *later]
        self._definitions = {
            name: (block, each)
            for block in self._blocks
            for each in block.statements
            if each.is_definition
            for name in each.binds
        }
        self._defined = [each for _, each in self._definitions.values()]
        self._set_ups = {block: self._set_up(block, entry_point) for block in self._blocks}
        self._makers: dict[str, list[PythonBlock]] = {}
        self._builds_on: dict[PythonBlock, set[PythonBlock]] = {}
        for block in earlier:
            self._note(block, settled=())
        settled = set(self._makers)  # after the answer, a line that is shown again is only being explained
        for block in later:
            self._note(block, settled)

    def taken(self) -> dict[PythonBlock, list[Statement]]:
        taken: dict[PythonBlock, list[Statement]] = {block: [] for block in self._blocks}
        own = {name for each in self._own.statements if each.is_definition for name in each.binds}
        names, seen = list(self._own.lacks), own | self._own.lacks
        blocks: list[PythonBlock] = []
        set_up: set[PythonBlock] = set()
        while names or blocks:
            new: list[Statement] = []
            if names:
                name = names.pop()
                blocks += self._makers.get(name, ())
                found = self._definitions.get(name) or (
                    name not in self._makers and self._definitions.get("*")
                )
                if not found:
                    continue
                block, definition = found
                new = [definition]
                blocks += [] if definition.is_import else [block]
            elif (block := blocks.pop()) not in set_up:
                set_up.add(block)
                new = self._set_ups[block]
                blocks += self._builds_on[block]
            taken[block] += new
            used = {name for each in new for name in each.uses if name not in seen} - BUILT_IN
            wanted = {name for name in used if name in self._definitions or name in block.lacks}
            names += wanted
            seen |= wanted
        return taken

    def _set_up(self, block: PythonBlock, entry_point: str) -> list[Statement]:
        """Its statements that run, without those that show something or belong to a draft."""
        is_draft = {READING, WRITING} <= block.deeds and READING in self._own.deeds
        shunned = [entry_point, "Solution", READING] if entry_point else [READING] * is_draft
        tried = users_of(shunned, [*self._defined, *block.statements])
        showing = users_of([WRITING], self._defined)
        needed = used_by(self._own.lacks, [*self._defined, *block.statements]) - BUILT_IN
        fillers = {name for each in self._defined if each.changes & needed for name in each.binds} - needed

        def is_kept(each: Statement) -> bool:
            is_shown = each.is_check or each.is_guarded or each.uses & showing
            fills = (each.binds | each.changes) & needed or each.uses & fillers
            return not each.is_definition and not each.uses & tried and bool(fills or not is_shown)

        return list(filter(is_kept, block.statements))

    def _note(self, block: PythonBlock, settled: Collection[str]) -> None:
        set_up = self._set_ups[block]
        touched = used_by((name for each in set_up for name in each.uses), self._defined)
        made = {name for each in set_up for name in each.binds}
        self._builds_on[block] = {
            maker for name in block.lacks & touched for maker in self._makers.get(name, ())
        }
        changed = {name for each in self._defined if each.binds & touched for name in each.changes}
        for name in made | touched:
            if name in settled:
                continue
            if name in made and name not in block.lacks:
                self._makers[name] = [block]
            elif name in self._makers or name in made or name in changed:
                self._makers.setdefault(name, []).append(block)
