"""What Java, Kotlin, Scala and C# share. Their drivers are prebuilt, and find a solution by reflection."""

import dataclasses
import json
import re
from collections.abc import Iterable

from judge_executors.drivers import Program
from judge_executors.drivers.source_text import code_only
from judge_executors.signature import Signature

TASK_FILE = "task.json"
PACKAGE_LINE = re.compile(r"^[ \t]*package[ \t]+[\w.]+[ \t]*(?:;|\r?$)", re.MULTILINE)


def without_package(source: str) -> str:
    source = source.removeprefix("\ufeff")
    match = PACKAGE_LINE.search(code_only(source))
    return source[: match.start()] + source[match.end() :] if match else source


def reflected_program(signature: Signature, source: str, nodes: dict[str, str]) -> Program:
    """Node classes that the code uses but lacks go after it, so that its line numbers hold."""
    code = code_only(source)
    lacking = [
        definition
        for name, definition in nodes.items()
        if name in code and not re.search(rf"\b(?:class|record|struct)\s+{name}\b", code)
    ]
    return Program("\n".join([source, *lacking]), {TASK_FILE: json.dumps(dataclasses.asdict(signature))})


def starter(signature: Signature, nodes: dict[str, str], header: str, members: Iterable[str]) -> str:
    """A class with empty members, after a comment on each node class that is supplied."""
    comments = [
        "/**\n * Already defined:\n" + "".join(f" * {line}\n" for line in definition.splitlines()) + " */\n"
        for name, definition in nodes.items()
        if name in signature.type_names()
    ]
    bodies = "\n".join(f"    {member} {{\n        \n    }}\n" for member in members)
    return f"{''.join(comments)}{header} {{\n{bodies}}}\n"
