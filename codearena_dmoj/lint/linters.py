"""The linter table. Each command switches off the comments by which code could configure its linter."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from codearena_dmoj.lint import parsers, sources


@dataclass(frozen=True)
class Linter:
    name: str
    suffix: str
    command: str  # the files follow it; `config` is a copy of the folder of that name
    parse: Callable[[str], Iterable[parsers.Placed]]
    statuses: tuple[int, ...] = (0,)  # with which it ends when it has done its work
    prepare: Callable[[str], str] = str  # keeps each line's number
    batch_size: int = 200
    can_read_files: bool = False  # that the code names, so it runs only where the kernel can forbid that
    compiles: bool = False  # and so has nothing to say of code that does not
    takes_folders: bool = False
    reports_on_stderr: bool = False


CPPCHECK = Linter(
    "cppcheck",
    ".cpp",
    "cppcheck --quiet --enable=warning,style,performance,portability --max-configs=1 --xml",
    parsers.cppcheck,
    prepare=sources.c_family,
    reports_on_stderr=True,
    batch_size=50,
    can_read_files=True,
)
ESLINT = Linter(
    "ESLint",
    ".js",
    "eslint --config config/eslint.cjs --no-inline-config --format json",
    parsers.eslint,
    statuses=(0, 1),
)
LINTERS = {
    "python": Linter(
        "ruff",
        ".py",
        "ruff check --isolated --ignore-noqa --no-cache --exit-zero --output-format=json "
        "--target-version=py311 --select=F,E4,E7,E9,B,PLE,SIM,C4",
        parsers.ruff,
        batch_size=500,
    ),
    "c": replace(CPPCHECK, suffix=".c"),
    "cpp": CPPCHECK,
    "java": Linter(
        "Checkstyle",
        ".java",
        "checkstyle -c config/checkstyle.xml -f xml",
        parsers.checkstyle,
        statuses=tuple(range(250)),  # the number of files that it cannot parse
    ),
    "go": Linter(
        "go vet",
        ".go",
        "go vet -json",
        parsers.go_vet,
        prepare=sources.go,
        batch_size=50,
        can_read_files=True,
        compiles=True,
        takes_folders=True,
    ),
    "haskell": Linter(
        "HLint",
        ".hs",
        "hlint --json --no-exit-code --cpp-simple",
        parsers.hlint,
        prepare=sources.haskell,
        can_read_files=True,
    ),
    "javascript": ESLINT,
    "typescript": replace(ESLINT, suffix=".ts"),
    "rust": Linter(
        "clippy",
        ".rs",
        "clippy-driver --edition=2021 --crate-type=lib --emit=metadata --error-format=json --cap-lints=warn "
        "--force-warn=clippy::all --force-warn=unused_variables --force-warn=unused_mut "
        "--force-warn=unused_imports --force-warn=unused_assignments -Adead_code",
        parsers.clippy,
        prepare=sources.rust,
        batch_size=1,  # a file is a crate
        reports_on_stderr=True,
        can_read_files=True,
        compiles=True,
    ),
    "ruby": Linter(
        "RuboCop",
        ".rb",
        "rubocop --config config/rubocop.yml --ignore-disable-comments --cache false --only Lint,Security "
        "--format json",
        parsers.rubocop,
        statuses=(0, 1),
        prepare=sources.ruby,
    ),
    "php": Linter(
        "PHP_CodeSniffer",
        ".php",
        "phpcs -q --standard=config/phpcs.xml --ignore-annotations --report=json",
        parsers.phpcs,
        statuses=(0, 1, 2, 3),
    ),
    "kotlin": Linter(
        "ktlint",
        ".kt",
        "ktlint --editorconfig=config/ktlint.ini --log-level=none --reporter=json",
        parsers.ktlint,
        statuses=(0, 1),
        prepare=sources.kotlin,
    ),
}
