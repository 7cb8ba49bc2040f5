"""What a sandboxed program may read."""

import os
from collections.abc import Callable, Iterable

from dmoj.cptbox.filesystem_policies import (
    ExactDir,
    ExactFile,
    FilesystemAccessRule,
    FilesystemPolicy,
    RecursiveDir,
)
from dmoj.cptbox.handlers import ACCESS_ENOENT
from dmoj.cptbox.isolate import DeniedSyscall

from judge_executors.toolchains import SYSTEM_FOLDERS

# The stock rules open all of /usr and /opt, where containers keep applications and their data.
TOO_WIDE = ("/usr", "/opt", "/dev/tty")
# These hold hidden tests, and may be installed among the system's libraries.
SHIPPED_TASKS = "/problem_importers/builtin_tasks"


class Visible(FilesystemPolicy):
    """Any other path seems not to exist. Toolchains search on past a missing path, not a forbidden one."""

    own_folder: str | None = None  # on top of the rules, for a jail that holds one program after another

    def check(self, path: str) -> bool:
        is_own = self.own_folder and f"{path}/".startswith(f"{self.own_folder}/")
        if not is_own and (SHIPPED_TASKS in path or not super().check(path)):
            raise DeniedSyscall(ACCESS_ENOENT, f"hiding {path}")
        return True


class Allowed(FilesystemPolicy):
    def __init__(self, is_allowed: Callable[[str], bool]) -> None:
        super().__init__([])
        self.check = is_allowed


def narrowed(stock_rules: Iterable[FilesystemAccessRule], paths: Iterable[str]) -> list[FilesystemAccessRule]:
    """The stock rules without their wide ones, plus the system's libraries and `paths`."""
    rules = [rule for rule in stock_rules if rule.path not in TOO_WIDE]
    for path in map(os.path.abspath, [*SYSTEM_FOLDERS, *paths]):
        if os.path.exists(path):
            rules.append(RecursiveDir(path) if os.path.isdir(path) else ExactFile(path))
            # Runtimes find their own files by looking at each folder on the way there.
            rules += map(ExactDir, _parents(path))
    return rules


def _parents(path: str) -> Iterable[str]:
    while path != "/":
        path = os.path.dirname(path)
        yield path
