"""Disarms what a linter has no switch for. The walls in `confining` hold even if something slips by."""

import re

from judge_executors.drivers import rust as rust_driver
from judge_executors.drivers.go_imports import as_main_package
from judge_executors.drivers.source_text import code_only

GO_NODES = {"ListNode": "Next", "TreeNode": "Left, Right"}


def c_family(source: str) -> str:
    """cppcheck knows the standard library without its headers."""
    return re.sub(r"(?m)^[ \t]*#[ \t]*(?:include|import|line|file|error)\b.*", "", source)


def go(source: str) -> str:
    """As the judge completes a bare function."""
    source = re.sub(r"(//|/\*)(?=go:|line |\s*\+build)", r"\1 off ", source)
    code = code_only(source)
    return as_main_package(source) + "".join(
        f"type {name} struct {{ Val int; {links} *{name} }}\n"
        for name, links in GO_NODES.items()
        if not re.search(rf"\b{name}\s+struct\b", code)
    )


def rust(source: str) -> str:
    """As the judge completes a bare `impl Solution`."""
    source = re.sub(r"\binclude(?:_str|_bytes)?(?=\s*!)", "compile_error", source)
    source = re.sub(r"\bclippy\b(?!\s*::)", "never_set", source)  # as in `cfg(not(clippy))`
    supplied = "\n".join([rust_driver.SUPPLIED, *rust_driver.NODES.values()])
    return f"{source}\nuse arena_supplied::*;\nmod arena_supplied {{\n{supplied}\n}}\n"


def haskell(source: str) -> str:
    return re.sub(r"(?i)hlint|(?<=\{-#)\s?ANN\b", "off", source)


def ruby(source: str) -> str:
    return re.sub(r"rubocop(?=\s*:)", "off", source)


def kotlin(source: str) -> str:
    return re.sub(r"ktlint|@formatter|(?<=[@:])Suppress", "Off", source)
