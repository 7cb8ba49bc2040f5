"""Many sources to one call of a linter."""

import secrets
import shutil
import sysconfig
import tempfile
from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import ParseError

from codearena_dmoj.lint.confinement import has_walls, run_confined
from codearena_dmoj.lint.findings import LintFinding, LintResult
from codearena_dmoj.lint.linters import LINTERS, Linter
from codearena_dmoj.lint.parsers import Placed
from judge_executors.languages import find_language
from judge_executors.scratch import scratch_folder
from judge_executors.toolchains import find_program

CONFIG = Path(__file__).with_name("config")
MAX_SOURCE_LENGTH = 100_000
MAX_FINDINGS = 200  # of one source


def lint(language: str, sources: Sequence[str]) -> list[LintResult]:
    """One outcome for each source, in order. Raises `UnknownLanguage`."""
    language = find_language(language).name
    if cause := why_no_linter(language):
        return [LintResult(None, cause)] * len(sources)
    linter = LINTERS[language]
    distinct = list(dict.fromkeys(source for source in sources if len(source) <= MAX_SOURCE_LENGTH))
    outcomes: dict[str, LintResult] = {}
    for start in range(0, len(distinct), linter.batch_size):
        batch = distinct[start : start + linter.batch_size]
        found = _call(linter, batch)
        if found is None and len(batch) > 1 and _call(linter, [""]) is None:
            found = [LintResult(None, f"{linter.name} does not work on this machine.")] * len(batch)
        outcomes.update(zip(batch, found or _in_halves(linter, batch), strict=True))
    too_long = LintResult(None, f"It is longer than the limit of {MAX_SOURCE_LENGTH:,} characters.")
    return [outcomes.get(source, too_long) for source in sources]


def why_no_linter(language: str) -> str | None:
    """None if code in this language can be analysed here."""
    linter = LINTERS.get(language)
    if not linter:
        return "There is no linter for this language."
    if not _program(linter):
        return f"{linter.name} is not installed."
    if linter.can_read_files and not has_walls():
        return f"{linter.name} could be made to read files, and this kernel has no Landlock to stop it."
    return None


def _program(linter: Linter) -> str | None:
    name = linter.command.split()[0]
    return shutil.which(name, path=sysconfig.get_path("scripts")) or find_program(name)


def _in_halves(linter: Linter, failed: list[str]) -> list[LintResult]:
    """So that a source which breaks its linter takes no other with it."""
    if len(failed) == 1:
        return [LintResult(None, f"{linter.name} failed on it.")]
    halves = failed[: len(failed) // 2], failed[len(failed) // 2 :]
    return [outcome for half in halves for outcome in _call(linter, half) or _in_halves(linter, half)]


def _call(linter: Linter, sources: list[str]) -> list[LintResult] | None:
    """None if the linter failed."""
    # No source can guess the name of another, to include it.
    named = {f"s{secrets.token_hex(8)}": _plain(source) for source in sources}
    placed = _report(linter, named)
    if placed is None:
        return None
    found: dict[str, list[LintFinding | None]] = {name: [] for name in named}
    for path, finding in placed:
        if (name := Path(path).parent.name) in found:
            found[name].append(finding)
    return [_outcome(linter, found[name], source) for name, source in named.items()]


def _report(linter: Linter, named: dict[str, str]) -> list[Placed] | None:
    with (
        scratch_folder("lint") as scratch,
        tempfile.TemporaryFile() as stdout,
        tempfile.TemporaryFile() as stderr,
    ):
        folder, file_name = Path(scratch), f"Solution{linter.suffix}"
        shutil.copytree(CONFIG, folder / "config")
        (folder / ".editorconfig").write_text("root = true\n")  # or ktlint looks in the folders above
        for name, source in named.items():
            (folder / name).mkdir()
            (folder / name / file_name).write_bytes(linter.prepare(source).encode(errors="replace"))
        paths = [f"./{name}" if linter.takes_folders else f"{name}/{file_name}" for name in named]
        command = [str(_program(linter)), *linter.command.split()[1:], *paths]
        if run_confined(command, folder, stdout, stderr) not in linter.statuses:
            return None
        report = stderr if linter.reports_on_stderr else stdout
        report.seek(0)
        try:
            return list(linter.parse(report.read().decode(errors="replace")))
        except (ValueError, LookupError, TypeError, ParseError):
            return None


def _plain(source: str) -> str:
    return source.removeprefix("\ufeff").replace("\r\n", "\n")


def _outcome(linter: Linter, found: list[LintFinding | None], source: str) -> LintResult:
    if None in found:
        return LintResult(None, f"{linter.name} cannot parse it.")
    last_line = source.count("\n") + 1  # what follows is ours
    own = dict.fromkeys(finding for finding in found if finding and finding.line <= last_line)
    return LintResult(tuple(sorted(own, key=lambda finding: finding.line)[:MAX_FINDINGS]))
