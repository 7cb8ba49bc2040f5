import re
from pathlib import Path
from typing import Any

from judge_executors.drivers.source_text import code_only
from judge_executors.executors.jvm import JAVA, RECIPE_TEXTS, JvmExecutor
from judge_executors.sandbox.prebuilt import prebuilt

BRACE_OR_PUBLIC_TYPE = re.compile(
    r"[{}]|\bpublic\b(?=[\w\s@-]{0,80}?\b(?:class|interface|enum|record)\s+([\w$]+))"
)


@prebuilt(programs=[JAVA], texts=RECIPE_TEXTS)
def _classes(folder: Path) -> None:
    Executor.prebuild(folder)


class Executor(JvmExecutor):
    ext = "java"
    compiler = "javac"
    compiler_main = "com.sun.tools.javac.Main"
    prebuilt_folder = staticmethod(_classes)
    test_program = (
        "class Echo { public static void main(String[] a) throws Exception"
        " { System.in.transferTo(System.out); } }"
    )

    @classmethod
    def compiler_options(cls) -> list[str]:
        # Joining strings the default way generates code as the program runs, which would count as its time.
        return ["-encoding", "UTF-8", "-proc:none", "-nowarn", "-Xmaxerrs", "20", "-XDstringConcat=inline"]

    def create_files(self, problem_id: str, source_code: bytes, *args: Any, **kwargs: Any) -> None:
        source, self._public_types = _without_public_types(source_code.decode().removeprefix("\ufeff"))
        super().create_files(problem_id, source.encode(), *args, **kwargs)

    def main_rank(self, class_name: str) -> int:
        return -1 if class_name.rpartition(".")[2] in self._public_types else super().main_rank(class_name)


def _without_public_types(source: str) -> tuple[str, list[str]]:
    """javac wants each public top-level type in a file of its name. In one file, `public` means nothing."""
    letters, names, depth = list(source), [], 0
    for match in BRACE_OR_PUBLIC_TYPE.finditer(code_only(source)):
        depth += {"{": 1, "}": -1}.get(match[0], 0)
        if match[1] and depth == 0:
            letters[match.start() : match.end()] = " " * len(match[0])
            names.append(match[1])
    return "".join(letters), names
