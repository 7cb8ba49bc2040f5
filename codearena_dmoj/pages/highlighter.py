import time

import pygments
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from judge_executors.languages import LANGUAGES

# A lexer can be slow on text that is made to be, such as many comments that never end.
MAX_COLOURED_LENGTH = 30_000
MAX_COLOURING_SECONDS = 0.5


def highlighted(source: str, language: str) -> list[SafeString]:
    """The HTML of each line."""
    source = source.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n")
    html = _coloured(source, language) or escape(source)
    return list(map(mark_safe, html.split("\n")))


def _coloured(source: str, language: str) -> str | None:
    if language not in LANGUAGES or len(source) > MAX_COLOURED_LENGTH:
        return None
    try:
        lexer = get_lexer_by_name(language, stripnl=False, startinline="<?" not in source)
    except ClassNotFound:
        return None
    tokens, deadline = [], time.thread_time() + MAX_COLOURING_SECONDS
    for token in lexer.get_tokens(source):
        if time.thread_time() > deadline:
            return None
        tokens.append(token)
    return pygments.format(tokens, HtmlFormatter(nowrap=True)).removesuffix("\n")
