from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from problem_importers.contests.latex import HELD, markdown_of

PIECES = (
    r"\item \\ & { } $ $$ [ ] % \t \bf \href \illustration \verb| \begin{tabular} \begin{itemize} \end{x} a"
)


def converted(latex):
    return markdown_of(latex, lambda address, caption: f"![{caption}]({address})")


@pytest.mark.parametrize(
    ("latex", "markdown"),
    [
        ("one\ntwo % the trick is a heap\nthree\n\n\nfour", "one two three\n\nfour"),
        (r"``a'' -- b~c, 5\% of \$3, x\_y and 2*3", "“a” \u2013 b c, 5% of \\$3, x\\_y and 2\\*3"),
        (r"\textbf{a \emph{b}} {\tt --x\_y} \t{? i}", "**a *b*** `--x_y` `? i`"),
        (r"Erd\H{o}s, na\"ive \ldots so", "Erdős, naïve … so"),
        ("$1 \\le n\n\\le 10^5$, \\(a_i\\) \\[x\\]", "$1 \\le n \\le 10^5$, $a_i$\n\n$$x$$"),
        (r"\begin{align*}a &= b\end{align*}", r"$$\begin{align*}a &= b\end{align*}$$"),
        (r"\begin{Input}A\end{Input}\section*{Output}B", "## Input\n\nA\n\n## Output\n\nB"),
        (
            r"\begin{enumerate}\item a \begin{itemize}\item b\end{itemize}\item c\end{enumerate}",
            "1. a\n   - b\n1. c",
        ),
        (
            r"\begin{tabular}{|l|l|}\hline a & b \\ \hline $|s|$ & 2\end{tabular}",
            "| a | b |\n| --- | --- |\n| $\\|s\\|$ | 2 |",
        ),
        ("\\begin{verbatim}\n% {\n\n  *\n\\end{verbatim}\\verb|%{|", "```\n% {\n\n  *\n```\n\n`%{`"),
        (r"\newcommand{\most}{10^9}\def\pair#1#2{(#1, #2)}$\pair{a}{\most}$", "${(a, {10^9})}$"),
        (r"\href{https://example.org/a\_b}{a site}", "[a site](<https://example.org/a_b>)"),
        (r"\unheard{Its words} stay", "Its words stay"),
    ],
)
def test_latex_becomes_markdown(latex, markdown):
    assert converted(latex) == markdown


def test_commands_that_feed_on_each_other_are_refused():
    with pytest.raises(ValueError, match="too long"):
        converted(r"\def\a{" + r"\a" * 20 + r"}\a")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=8).map(" ".join))
def test_broken_latex_gives_text_or_a_reason(latex):
    with suppress(ValueError):
        assert not HELD.search(converted(latex))
