from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from judge_executors.languages import LANGUAGES

MAX_COLOURED_LENGTH = 30_000  # a lexer can be slow on text that is made to be


def highlighted(source: str, language: str) -> list[SafeString]:
    """The HTML of each line. Pygments knows all our languages by our names."""
    source = source.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n")
    if language in LANGUAGES and len(source) <= MAX_COLOURED_LENGTH:
        lexer = get_lexer_by_name(language, stripnl=False, startinline="<?" not in source)
        html = highlight(source, lexer, HtmlFormatter(nowrap=True)).removesuffix("\n")
    else:
        html = escape(source)
    return list(map(mark_safe, html.split("\n")))
