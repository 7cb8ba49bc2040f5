"""A statement as HTML. Its mathematics is MathML, which needs no script and no font from elsewhere."""

import html
import re
from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import tostring

import nh3
from django.utils.html import format_html, strip_tags
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator
from latex2mathml.converter import convert_to_element
from latex2mathml.symbols_parser import convert_symbol
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath import dollarmath_plugin

MAX_LENGTH = 50_000
MAX_TABLE_CELLS = 20_000
MAX_FORMULA_LENGTH = 2000
OPENING_LENGTH = 64
TEXT_TAGS = (
    "a blockquote br code div em h2 h3 hr img li ol p pre span strong sub sup table tbody td th thead tr ul"
)
MATH_TAGS = (
    "math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle msub msubsup msup"
    " mtable mtd mtext mtr munder munderover"
)
MATH_ATTRIBUTES = (
    "accent columnalign display displaystyle fence form linethickness lspace mathvariant maxsize minsize"
    " movablelimits rspace scriptlevel stretchy width"
)
ATTRIBUTES = {"a": {"href"}, "img": {"src", "alt"}, "ol": {"start"}, "*": set(MATH_ATTRIBUTES.split())}
# Codeforces has three dollar signs for each of TeX's.
CODEFORCES_MATH = re.compile(r"(```.*?```|`[^`\n]*`)|(\${6}|\${3})([^$]+)\2", re.DOTALL)
# Nested macros let a formula of a hundred characters expand without end.
DEFINITION = re.compile(r"\\(?:def|newcommand|newenvironment)")
PRODUCT = re.compile(r"(?<=[\w)\]])\*(?=[\w(])")
# Some data sets kept the TeX and lost its dollar signs. `max_n` and `a^b` may well be code, so they stay.
BARE_SYMBOL = re.compile(r"\\[A-Za-z]{2,20}")
BARE_SCRIPT = re.compile(
    r"(?<=[\w)}])[_^]\{([^{}\n\\]{1,40})\}"
    r"|(?<=\b[A-Za-z])_(\d+|[A-Za-z])\b"
    r"|(?:(?<=\b10)|(?<=\b2)(?=\^\d\d))\^(-?\d+)\b"
)


def statement_html(
    statement: str, keeps_lines: bool = True, figures: Mapping[str, str] | None = None
) -> SafeString:
    """In the data sets' plain text, unlike in Markdown that someone wrote, each line break is meant.

    `figures` has the address of each of the problem's own images, by its name.
    """
    if len(statement) > MAX_LENGTH or _most_cells(statement) > MAX_TABLE_CELLS:
        return format_html('<pre class="wraps">{}</pre>', statement)
    text = CODEFORCES_MATH.sub(_with_usual_dollars, statement)
    rendered = _markdown.render(
        text, {"line_end": "<br>\n" if keeps_lines else "\n", "figures": figures or {}}
    )
    tags = {*TEXT_TAGS.split(), *MATH_TAGS.split()}
    return mark_safe(nh3.clean(rendered, tags=tags, attributes=ATTRIBUTES, url_schemes={"http", "https"}))


def opening_words(statement: str) -> str:
    """As plain text, for a problem that has no title."""
    text = html.unescape(strip_tags(statement_html(statement[: 4 * OPENING_LENGTH])))
    return Truncator(" ".join(text.split())).chars(OPENING_LENGTH, "…")


def _most_cells(statement: str) -> int:
    """Each row of a table is filled up to the width of the rule under its heading."""
    lines = re.split(r"\r\n?|\n", statement)
    return len(lines) * max((line.count("|") for line in lines if not line.strip("|-:> \t")), default=0)


def _with_usual_dollars(match: re.Match[str]) -> str:
    code, dollars, formula = match.groups()
    return code or f"{dollars[::3]}{formula}{dollars[::3]}"


def _formula(latex: str, options: dict[str, Any]) -> str:
    as_written = f"<code>{html.escape(latex)}</code>"
    if len(latex) > MAX_FORMULA_LENGTH or DEFINITION.search(latex):
        return as_written
    try:
        math = convert_to_element(latex, display="block" if options["display_mode"] else "inline")
        for element in math.iter():  # the converter's own way to text would let `\text{<b>}` become a tag
            element.text = html.unescape(element.text or "")
        return tostring(math, encoding="unicode")
    except Exception:  # its errors have no common class
        return as_written


def _product_sign(state: StateInline, silent: bool) -> bool:
    """Many statements are plain text, in which `2*n*m` stresses nothing."""
    if not PRODUCT.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _bare_symbol(state: StateInline, silent: bool) -> bool:
    command = BARE_SYMBOL.match(state.src, state.pos, state.posMax)
    if not command or not (code_point := convert_symbol(command[0])):
        return False
    if not silent:
        state.pending += chr(int(code_point, 16))
    state.pos = command.end()
    return True


def _bare_script(state: StateInline, silent: bool) -> bool:
    if not (script := BARE_SCRIPT.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        tag = "sub" if script[0].startswith("_") else "sup"
        state.push(f"{tag}_open", tag, 1)
        state.push("text", "", 0).content = "".join(script.groups(""))
        state.push(f"{tag}_close", tag, -1)
    state.pos = script.end()
    return True


def _image(renderer: Any, tokens: Any, at: int, options: Any, env: Any) -> str:
    """Another host's is a link, since loading it would tell that host who reads the page."""
    address, words = tokens[at].attrs["src"], tokens[at].content
    if own := env["figures"].get(address):
        return f'<img src="{html.escape(own)}" alt="{html.escape(words or "Figure")}">'
    return f'<a href="{html.escape(address)}">[{html.escape(f"Figure: {words}" if words else "Figure")}]</a>'


def _heading(renderer: Any, tokens: Any, at: int, options: Any, env: Any) -> str:
    """The page's title is above them all."""
    tokens[at].tag = "h2" if tokens[at].tag in ("h1", "h2") else "h3"
    return renderer.renderToken(tokens, at, options, env)


# A line such as `[1,2]: 3` would be taken for the definition of a link, and vanish.
_markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("reference")
_markdown.use(
    dollarmath_plugin, allow_labels=False, allow_blank_lines=False, double_inline=True, renderer=_formula
)
for _rule in (_product_sign, _bare_symbol, _bare_script):
    _markdown.inline.ruler.before("escape", _rule.__name__, _rule)
_markdown.add_render_rule("softbreak", lambda renderer, tokens, at, options, env: env["line_end"])
_markdown.add_render_rule("image", _image)
_markdown.add_render_rule("heading_open", _heading)
_markdown.add_render_rule("heading_close", _heading)
