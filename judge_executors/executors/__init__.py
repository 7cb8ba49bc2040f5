"""One DMOJ executor for each language, in a module of the language's name."""

import re
from functools import partial
from importlib import import_module

from dmoj.error import CompileError

from judge_executors.languages import LANGUAGES, Language
from judge_executors.sandbox.confined import PROGRAM_NAME, Confined

# How compilers report a process of theirs that was killed. Code can print it too, which only costs a retry.
KILLED_HELPER = re.compile(r"(?i)killed|signal:? 9\b|SIGKILL|exit code: -9")


def executor_of(language: Language) -> type[Confined]:
    return import_module(f"{__name__}.{language.name}").Executor


def compiled(language: str, source: str, extra_files: dict[str, str] | None = None) -> Confined:
    """Raises DMOJ's `CompileError`. The caller must `cleanup()` what it gets."""
    try:
        encoded = source.encode()
    except UnicodeEncodeError as error:  # JSON can carry half of a surrogate pair
        raise CompileError(f"Error: the source is not valid Unicode at character {error.start}.") from None
    build = partial(executor_of(LANGUAGES[language]), PROGRAM_NAME, encoded, extra_files=extra_files or {})
    try:
        return build()
    except CompileError as error:
        if not KILLED_HELPER.search(error.message):
            raise
    return build()
