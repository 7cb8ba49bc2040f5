"""A LaTeX statement as Markdown. Its formulas stay as they are, between dollar signs."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from pylatexenc import latexwalker as nodes
from pylatexenc.latex2text import LatexNodes2Text
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from judge_executors.markdown import code_block
from problem_importers.contests.latex_macros import expanded

MAX_LENGTH = 200_000
MARKS = {"**": "textbf bf bfseries", "*": "emph textit textsl it em itshape", "`": "texttt t tt ttfamily"}
MARK_OF = {name: mark for mark, names in MARKS.items() for name in names.split()}
SWITCHES = {"bf", "bfseries", "it", "em", "itshape", "tt", "ttfamily"}  # they last to the end of their group
HEADINGS = {"section": "##", "subsection": "###", "subsubsection": "###", "paragraph": "###"}
SECTIONS = {"Input", "Output", "Interaction"}  # Kattis's environments
WRAPPERS = {"underline", "sout", "textsc", "text", "textrm", "textsf", "textnormal", "mbox", "textup"}
# By the arguments that they take: `{` is required, `[` and `*` are optional.
SHOW_LAST = {"multicolumn": "{{{", "multirow": "{{{", "textcolor": "{{", "parbox": "[{{", "scalebox": "{{"}
SHOW_NOTHING = {
    **dict.fromkeys(("problemname", "label", "cline", "color", "cellcolor", "thispagestyle"), "{"),
    **dict.fromkeys(("vspace", "hspace"), "*{"),
    **dict.fromkeys(("hline", "toprule", "midrule", "bottomrule", "nextsample", "remainingsamples"), ""),
    "setlength": "{{",
}
OTHERS = {"illustration": "{{{", "href": "{{", "url": "{", "epigraph": "{{", "caption": "*[{", "item": "["}
ENVIRONMENTS = {"wrapfigure": "[{{", "minipage": "[{", "tabular": "[{", "tabularx": "{{", "longtable": "[{"}
DISPLAYED = {"equation": "", "displaymath": "", "align": "align*", "eqnarray": "align*", "gather": "align*"}
LITERAL = re.compile(
    r"\\begin\{(verbatim|lstlisting|Verbatim)\}(?:\[[^\]\n]*\])?(.*?)(?:\\end\{\1\}|\Z)"
    r"|\\(?:verb\*?|lstinline)([^A-Za-z{\s])([^\n]*?)\3"
    r"|\\.|(%[^\n]*\n?[ \t]*)",
    re.DOTALL,
)
FIRST_HELD = 0xF0000  # private characters stand in for literal text, as no parser can split one
HELD = re.compile("[\U000f0000-\U000fffff]")
PUNCTUATION = {"---": "—", "--": "\u2013", "``": "“", "''": "”", "<<": "«", ">>": "»", "`": "\u2018"}

_context = nodes.get_default_latex_context_db()
_context.add_context_category(
    "statements",
    macros=[
        MacroSpec(name, arguments)
        for name, arguments in (
            dict.fromkeys((MARK_OF.keys() - SWITCHES) | WRAPPERS, "{")
            | dict.fromkeys(HEADINGS, "*[{")
            | SHOW_LAST
            | SHOW_NOTHING
            | OTHERS
        ).items()
    ],
    environments=[EnvironmentSpec(name, arguments) for name, arguments in ENVIRONMENTS.items()],
    prepend=True,
)
_symbols = LatexNodes2Text()


def markdown_of(latex: str, figure: Callable[[str, str], str]) -> str:
    """`figure` gives the Markdown for an image's file and caption. Raises ValueError, with the reason."""
    if len(latex) > MAX_LENGTH:
        raise ValueError(f"its statement is over the limit of {MAX_LENGTH:,} characters")
    writer = _Writer(figure)
    body = expanded(LITERAL.sub(writer.hold_literal, HELD.sub("", latex)), MAX_LENGTH)
    try:
        text = writer.blocks(nodes.LatexWalker(body, _context, tolerant_parsing=True).get_latex_nodes()[0])
    except (nodes.LatexWalkerError, AttributeError, IndexError, TypeError):  # as for a lost argument
        raise ValueError("its statement is LaTeX that cannot be read") from None
    return HELD.sub(lambda match: writer.held[ord(match[0]) - FIRST_HELD], text).strip()


class _Writer:
    def __init__(self, figure: Callable[[str, str], str]) -> None:
        self.held: list[str] = []  # text that nothing more may change
        self._figure, self._is_code = figure, False

    def hold_literal(self, match: re.Match[str]) -> str:
        """Comments go too, as they may hold a solution's hints."""
        if not (match[1] or match[3]):
            return "" if match[5] else match[0]
        self.held.append(code_block(match[2].strip("\n")) if match[1] else _code(match[4]))
        stand_in = chr(FIRST_HELD + len(self.held) - 1)
        return f"\n\n{stand_in}\n\n" if match[1] else stand_in

    def blocks(self, parts: Sequence[Any]) -> str:
        paragraphs = re.split(r"\n\s*\n", self._text(parts))
        return "\n\n".join(filter(None, map(str.strip, paragraphs)))

    def _line(self, parts: Sequence[Any]) -> str:
        return " ".join(self._text(parts).split())

    def _text(self, parts: Sequence[Any]) -> str:
        text = ""
        for at, part in enumerate(parts):
            if _is_macro(part, *SWITCHES):
                return text + self._marked(MARK_OF[part.macroname], parts[at + 1 :])
            text += self._part(part).lstrip(" ") if text.endswith(("\n", " ")) else self._part(part)
        return text

    def _part(self, part: Any) -> str:
        match part:
            case nodes.LatexCharsNode():
                return self._letters(part.chars)
            case nodes.LatexSpecialsNode():
                return " " if part.specials_chars == "~" else self._letters(part.specials_chars)
            case nodes.LatexGroupNode():
                return self._text(part.nodelist)
            case nodes.LatexMathNode():
                opening, closing = part.delimiters
                formula = part.latex_verbatim().removeprefix(opening).removesuffix(closing)
                return self._formula(formula, part.displaytype == "display")
            case nodes.LatexMacroNode():
                return self._macro(part)
            case nodes.LatexEnvironmentNode():
                return self._environment(part)
        return ""

    def _letters(self, text: str) -> str:
        text = "\n\n".join(re.sub(r"\s+", " ", each) for each in re.split(r"\n\s*\n\s*", text))
        if self._is_code:
            return text
        text = re.sub("|".join(PUNCTUATION), lambda match: PUNCTUATION[match[0]], text)
        return re.sub(r"[*_$#|\\\[<]", r"\\\g<0>", text)

    def _formula(self, formula: str, is_displayed: bool) -> str:
        if not (formula := " ".join(formula.split())):
            return ""
        if self._is_code:
            return _symbols.latex_to_text(formula)
        return f"\n\n$${formula}$$\n\n" if is_displayed else f"${formula}$"

    def _marked(self, mark: str, parts: Sequence[Any]) -> str:
        if self._is_code:
            return self._text(parts)
        self._is_code = mark == "`"
        text = self._text(parts)
        self._is_code = False
        if not (inner := text.strip()) or "\n" in inner:
            return text
        return text.replace(inner, _code(inner) if mark == "`" else f"{mark}{inner}{mark}")

    def _macro(self, macro: Any) -> str:
        name = macro.macroname
        arguments = [_inside(each) for each in macro.nodeargd.argnlist] if macro.nodeargd else []
        last = arguments[-1] if arguments else []
        match name:
            case _ if name in MARK_OF:
                return self._marked(MARK_OF[name], last)
            case _ if name in HEADINGS:
                return f"\n\n{HEADINGS[name]} {self._line(last)}\n\n"
            case _ if name in WRAPPERS or name in SHOW_LAST:
                return self._text(last)
            case _ if name in SHOW_NOTHING:
                return ""
            case "includegraphics":
                return f"\n\n{self._figure(_verbatim(last), '')}\n\n"
            case "illustration" if arguments:
                return f"\n\n{self._figure(_verbatim(arguments[1]), '')}\n\n{self._line(last)}\n\n"
            case "caption":
                return f"\n\nFigure: {self._line(last)}\n\n"
            case "href" | "url" if arguments:
                address = re.sub(r"[\\\s<>]", "", _verbatim(arguments[0]))
                return f"[{self._line(last)}](<{address}>)" if name == "href" else f"<{address}>"
            case "epigraph":
                return "\n\n> " + " — ".join(map(self._line, arguments)) + "\n\n"
            case "footnote":
                return f" ({self._line(last)})"
            case "ref" | "eqref" | "autoref" | "cref" | "Cref":
                return "(shown here)"
            case "\\" | "newline" | "linebreak":
                return "\n"
            case "par":
                return "\n\n"
            case "textbackslash":
                return self._letters("\\")
        space = " " if macro.macro_post_space and name in ("ldots", "dots") else ""
        return self._letters(_symbols.macro_node_to_text(macro)) + space

    def _environment(self, environment: Any) -> str:
        name, parts = environment.environmentname.removesuffix("*"), environment.nodelist
        match name:
            case _ if name in SECTIONS:
                text = f"## {name}\n\n{self.blocks(parts)}"
            case _ if name in DISPLAYED:
                formula = re.sub(r"\\label\{[^{}]*\}", "", _verbatim(parts))
                outer = DISPLAYED[name]
                return self._formula(
                    f"\\begin{{{outer}}}{formula}\\end{{{outer}}}" if outer else formula, True
                )
            case "itemize" | "enumerate" | "description" | "shortitems" | "shortnums":
                text = self._list(parts, "1. " if name in ("enumerate", "shortnums") else "- ")
            case "tabular" | "tabularx" | "longtable":
                text = self._table(parts)
            case "quote" | "quotation":
                text = "> " + self.blocks(parts).replace("\n", "\n> ")
            case "tikzpicture" | "picture" | "asy":
                text = "(A drawing is left out.)"
            case "comment":
                text = ""
            case _:
                text = self.blocks(parts)
        return f"\n\n{text}\n\n"

    def _list(self, parts: Sequence[Any], bullet: str) -> str:
        items = []
        for item, *rest in _split(parts, lambda part: _is_macro(part, "item"))[1:]:
            label = self._line(_inside(item.nodeargd.argnlist[0])) if item.nodeargd else ""
            text = f"{label} {self.blocks(rest)}".strip()
            items.append(bullet + re.sub(r"\n+", "\n" + " " * len(bullet), text))
        return "\n".join(items)

    def _table(self, parts: Sequence[Any]) -> str:
        rows = []
        for row in _split(parts, lambda part: _is_macro(part, "\\")):
            cells = _split(row, lambda part: getattr(part, "specials_chars", "") == "&")
            texts = [self._line(cell[bool(at) :]) for at, cell in enumerate(cells)]
            if any(texts):  # and a bar in a formula would end its cell
                rows.append([re.sub(r"(?<!\\)\|", r"\\|", text) for text in texts])
        width = max(map(len, rows), default=0)
        lines = [rows[0] + [""] * (width - len(rows[0])), ["---"] * width, *rows[1:]] if rows else []
        return "\n".join(f"| {' | '.join(row)} |" for row in lines)


def _is_macro(part: Any, *names: str) -> bool:
    return isinstance(part, nodes.LatexMacroNode) and part.macroname in names


def _inside(argument: Any) -> list[Any]:
    if isinstance(argument, nodes.LatexGroupNode):
        return argument.nodelist
    return [argument] if argument else []


def _verbatim(parts: Sequence[Any]) -> str:
    return "".join(part.latex_verbatim() for part in parts if part)


def _split(parts: Sequence[Any], starts_piece: Callable[[Any], bool]) -> list[list[Any]]:
    pieces: list[list[Any]] = [[]]
    for part in parts:
        if starts_piece(part):
            pieces.append([])
        pieces[-1].append(part)
    return pieces


def _code(text: str) -> str:
    quoted = re.fullmatch(r"`+([^`']*)'+", text)  # TeX's quotes, inside the type
    text = f"'{quoted[1]}'" if quoted else text
    return f"`` {text} ``" if "`" in text else f"`{text}`"
