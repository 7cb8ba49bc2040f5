"""A package's statement, in English if it has that."""

import posixpath
import re
from collections.abc import Iterator

from problem_importers.contests.figures import Figures
from problem_importers.contests.kattis.settings import Settings
from problem_importers.contests.latex import markdown_of
from problem_importers.contests.packages import Package
from problem_importers.contests.statements import NO_TEXT, Statement, examples_text, joined, with_figures

FILE = re.compile(r"(?:problem_)?statement/problem(?:\.([\w-]+))?\.(?:md|tex)")
NAME = re.compile(r"(?m)^%%\s*plainproblemname:(.+)|^[^%\n]*?\\problemname\{((?:[^{}]|\{[^{}]*\})*)\}")
INPUT = re.compile(r"(?m)^([^%\n]*?)\\input\{([^{}]+)\}")
PLACEHOLDERS = re.compile(r"\{\{(?:nextsample|remainingsamples)\}\}|<!--.*?(?:-->|\Z)", re.DOTALL)
INTERACTION = "Interaction (`<` is what your program reads, and `>` what it writes)"
SAMPLE = re.compile(r"(data/sample/.+?)\.(?:in|in\.statement|interaction)")


def read_statement(package: Package, settings: Settings, is_interactive: bool) -> Statement:
    files = {path: found[1] or "en" for path in sorted(package.files) if (found := FILE.fullmatch(path))}
    path = min(files, key=lambda each: not files[each].startswith("en"), default=None)
    names = settings.name if isinstance(settings.name, dict) else {"": settings.name}
    title = names.get(files.get(path or "", "en")) or next(iter(names.values()), "")
    examples = examples_text(_examples(package, is_interactive))
    if not path:
        return Statement(title, joined(f"# {title or package.name}", examples), {}, NO_TEXT)
    figures, text = Figures(package, posixpath.dirname(path)), package.text(path)
    if path.endswith(".md"):
        text = with_figures(PLACEHOLDERS.sub("", settings.filled(text)), figures)
    else:
        if not title and (names_given := sorted(NAME.findall(text), reverse=True)):
            title = names_given[0][0].strip() or markdown_of(names_given[0][1], figures.markdown)
        text = INPUT.sub(lambda found: found[1] + _included(package, path, found[2]), text, count=20)
        text = markdown_of(settings.filled(text), figures.markdown)
    return Statement(title, joined(text, examples), figures.by_name)


def _included(package: Package, statement: str, name: str) -> str:
    path = posixpath.normpath(
        posixpath.join(posixpath.dirname(statement), name.removesuffix(".tex") + ".tex")
    )
    return package.text(path) if path in package.files else ""


def _examples(package: Package, is_interactive: bool) -> Iterator[dict[str, str]]:
    def first(base: str, *suffixes: str) -> str | None:
        return next((package.text(base + each) for each in suffixes if base + each in package.files), None)

    for base in sorted(
        {found[1] for path in package.under("data/sample") if (found := SAMPLE.fullmatch(path))}
    ):
        # An interactive problem's input is the interactor's secret.
        inputs = (".in.statement",) if is_interactive else (".in.statement", ".in")
        if (interaction := first(base, ".interaction")) is not None:
            yield {INTERACTION: interaction}
        elif (given := first(base, *inputs)) is not None:
            yield {"Input": given, "Output": first(base, ".ans.statement", ".out", ".ans") or ""}
