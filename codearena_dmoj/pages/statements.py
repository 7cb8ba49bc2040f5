"""A statement as HTML. Its mathematics is MathML, which needs no script and no font from elsewhere."""

import html
import re
from typing import Any
from xml.etree.ElementTree import tostring

import nh3
from django.utils.safestring import SafeString, mark_safe
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath import dollarmath_plugin

MAX_FORMULA_LENGTH = 2000
TEXT_TAGS = "a blockquote br code div em h2 h3 hr li ol p pre span strong table tbody td th thead tr ul"
MATH_TAGS = (
    "math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle msub msubsup msup"
    " mtable mtd mtext mtr munder munderover"
)
MATH_ATTRIBUTES = (
    "accent columnalign display displaystyle fence form linethickness lspace mathvariant maxsize minsize"
    " movablelimits rspace scriptlevel stretchy width"
)
ATTRIBUTES = {"a": {"href"}, "ol": {"start"}, "*": set(MATH_ATTRIBUTES.split())}
# Codeforces has three dollar signs for each of TeX's.
CODEFORCES_MATH = re.compile(r"(```.*?```|`[^`\n]*`)|(\${6}|\${3})([^$]+)\2", re.DOTALL)
PRODUCT = re.compile(r"(?<=[\w)\]])\*(?=[\w(])")


def statement_html(statement: str) -> SafeString:
    rendered = _markdown.render(CODEFORCES_MATH.sub(_with_usual_dollars, statement))
    tags = {*TEXT_TAGS.split(), *MATH_TAGS.split()}
    return mark_safe(nh3.clean(rendered, tags=tags, attributes=ATTRIBUTES, url_schemes={"http", "https"}))


def _with_usual_dollars(match: re.Match[str]) -> str:
    code, dollars, formula = match.groups()
    return code or f"{dollars[::3]}{formula}{dollars[::3]}"


def _formula(latex: str, options: dict[str, Any]) -> str:
    as_written = f"<code>{html.escape(latex)}</code>"
    if len(latex) > MAX_FORMULA_LENGTH:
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


def _image(renderer: Any, tokens: Any, at: int, *_: Any) -> str:
    """A link, since loading it would tell another host who reads the page."""
    address, words = tokens[at].attrs["src"], tokens[at].content
    return f'<a href="{html.escape(address)}">[{html.escape(f"Figure: {words}" if words else "Figure")}]</a>'


def _heading(renderer: Any, tokens: Any, at: int, options: Any, env: Any) -> str:
    """The page's title is above them all."""
    tokens[at].tag = "h2" if tokens[at].tag in ("h1", "h2") else "h3"
    return renderer.renderToken(tokens, at, options, env)


# In plain text, an indented line is no code, and a line above dashes is no heading.
_markdown = (
    MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table").disable(["code", "lheading"])
)
_markdown.use(
    dollarmath_plugin, allow_labels=False, allow_blank_lines=False, double_inline=True, renderer=_formula
)
_markdown.inline.ruler.before("emphasis", "product_sign", _product_sign)
_markdown.add_render_rule("image", _image)
_markdown.add_render_rule("heading_open", _heading)
_markdown.add_render_rule("heading_close", _heading)
