"""The table for a paper: models by data sets."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from codearena_dmoj.wire.figures import RunRates
from scoring.pass_at_k import PassAtK

TableRow = dict[str, str | float | None]

NOTE = "pass@k in percent, with its 95% interval. n is the number of problems."
LATEX_WORDS = {
    "\\": "textbackslash",
    "~": "textasciitilde",
    "^": "textasciicircum",
    "<": "textless",
    ">": "textgreater",
    "|": "textbar",
}


@dataclass(frozen=True)
class PaperTable:
    columns: list[str]
    cells: dict[str, dict[str, PassAtK]]  # by row, then by column

    @classmethod
    def of(cls, rates: Sequence[RunRates]) -> "PaperTable":
        """A model has one row, unless it has two runs on one data set. Then each of its runs has one."""
        runs = Counter((row.account, row.dataset, row.language) for row in rates)
        has_several = {account for (account, *_), count in runs.items() if count > 1}
        shows_language = len({row.language for row in rates}) > 1
        places: dict[str, tuple[str, str, str, int]] = {}
        cells: dict[str, dict[str, PassAtK]] = defaultdict(dict)
        for row in rates:
            for name, _, figures in row.readings():
                for each in figures:
                    column = f"{name}{f' in {row.language}' * shows_language} pass@{each.k}"
                    places[column] = row.dataset, row.language, name.replace("all problems", "~"), each.k
                    cells[row.run_label if row.account in has_several else row.account][column] = each
        return cls(sorted(places, key=places.__getitem__), dict(cells))

    def rows(self) -> list[TableRow]:
        """Rates are from 0 to 1. Where a model has no figure, they are None."""
        fields = {"": "rate", " low": "low", " high": "high", " problems": "problems"}
        return [
            {"model": model}
            | {
                column + suffix: getattr(own.get(column), field, None)
                for column in self.columns
                for suffix, field in fields.items()
            }
            for model, own in self.cells.items()
        ]

    def as_markdown(self) -> str:
        heading, *rows = (
            [re.sub(r"[\\`*_|<>&$~]|\[(?!\d)", r"\\\g<0>", cell) for cell in row] for row in self._texts()
        )
        lines = (heading, ["---", *["---:"] * len(self.columns)], *rows)
        return "".join(f"| {' | '.join(line)} |\n" for line in lines) + f"\n{NOTE}\n"

    def as_latex(self) -> str:
        """It needs the package booktabs."""
        heading, *rows = (f"{' & '.join(map(_latex, row))} \\\\" for row in self._texts())
        opening = f"\\begin{{tabular}}{{l{'r' * len(self.columns)}}}"
        lines = (
            f"% {NOTE}",
            opening,
            "\\toprule",
            heading,
            "\\midrule",
            *rows,
            "\\bottomrule",
            "\\end{tabular}",
        )
        return "\n".join(lines) + "\n"

    def _texts(self) -> list[list[str]]:
        most = {
            column: max(own[column].problems for own in self.cells.values() if column in own)
            for column in self.columns
        }
        rows = (
            [model, *(_cell(own.get(column), most[column]) for column in self.columns)]
            for model, own in self.cells.items()
        )
        return [["Model", *(f"{column} (n={most[column]})" for column in self.columns)], *rows]


def _cell(found: PassAtK | None, most_problems: int) -> str:
    if not found:
        return "-"
    fewer = f" (n={found.problems})" if found.problems < most_problems else ""
    return f"{found.rate * 100:.1f} [{found.low * 100:.1f}, {found.high * 100:.1f}]{fewer}"


def _latex(text: str) -> str:
    escaped = re.sub(
        r"[\\~^<>|&%$#_{}]",
        lambda mark: f"\\{LATEX_WORDS[mark[0]]}{{}}" if mark[0] in LATEX_WORDS else f"\\{mark[0]}",
        text,
    )
    return (
        f"{{}}{escaped}" if escaped.startswith(("[", "*")) else escaped
    )  # or the line break before would take it
