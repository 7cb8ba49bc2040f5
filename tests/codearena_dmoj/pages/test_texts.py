"""Statements, code and differences."""

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from codearena_dmoj.pages.differences import first_difference
from codearena_dmoj.pages.figures import histogram
from codearena_dmoj.pages.highlighter import highlighted
from codearena_dmoj.pages.statements import opening_words, statement_html
from judge_executors.languages import LANGUAGES
from judge_executors.problem import Checker

PIECES = [
    *("$", "$$", "$$$", "`", "```", "\n", "\\", "{", "}", "^", "_", "*", "[", "]", "(", ")", "a", "1", " "),
    *("<script>", "<img src=x onerror=y>", "&lt;img&gt;", "\\text{", "\\frac", "\\left", "\\le", "!["),
    *("\\href{javascript:x}", "\\style{background:url(x)}", "](javascript:x)", "](http://x.invalid/a.png)"),
]


def parsed(statement):
    return BeautifulSoup(statement_html(statement), "html.parser")


@pytest.mark.parametrize("dollars", ["$", "$$$"])
def test_mathematics_becomes_mathml(dollars):
    page = parsed(rf"Given {dollars}1 \le a_i < 10^{{9}}{dollars} and {dollars}n{dollars}.")
    assert [math.text for math in page("math")] == ["1≤ai<109", "n"]
    assert (page.msub.text, page.msup.text, page.math["display"]) == ("ai", "109", "inline")


@pytest.mark.parametrize("dollars", ["$$", "$$$$$$"])
def test_a_displayed_formula_may_stand_within_a_paragraph(dollars):
    page = parsed(rf"Find {dollars}\frac{{a}}{{b}}{dollars} now.")
    assert (page.math["display"], page.mfrac.text, "$" in page.text) == ("block", "ab", False)


@pytest.mark.parametrize(
    ("statement", "html"),
    [
        ("`$$$a$$$`", "<code>$$$a$$$</code>"),
        (r"It costs \$5 or \$6.", "It costs $5 or $6."),
        ("2*n*m, *not* more", "2*n*m, <em>not</em> more"),
        (r"a_{i}, b_1 \leq 10^9", "a<sub>i</sub>, b<sub>1</sub> ≤ 10<sup>9</sup>"),
        (r"max_n, a^b, 2^3 and \n", r"max_n, a^b, 2^3 and \n"),
        ("vector<int> <b>", "vector&lt;int&gt; &lt;b&gt;"),
        ("$a^$", "<span><code>a^</code></span>"),
        (r"$x\def\a{y}\a$", r"<span><code>x\def\a{y}\a</code></span>"),
        ("[1,2]: 3", "[1,2]: 3"),
    ],
)
def test_text_stays_as_it_was_meant(statement, html):
    assert statement_html(statement) == f"<p>{html}</p>\n"


@pytest.mark.parametrize(
    "statement",
    ["<b> " * 20_000, "|<b>" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250],
    ids=["long", "wide"],
)
def test_a_statement_too_costly_to_set_is_shown_as_written(statement):
    assert parsed(statement).pre.text == statement


def test_opening_words_need_no_spaces():
    assert opening_words("给定数组" * 20) == ("给定数组" * 16)[:-1] + "…"


def test_line_breaks_are_kept_or_not():
    assert [len(statement_html("a\nb", keeps).split("<br>")) for keeps in (True, False)] == [2, 1]


def test_an_image_becomes_a_link():
    page = parsed("![a tree](https://x.invalid/tree.png)")
    assert (page.img, page.a["href"], page.a.text) == (None, "https://x.invalid/tree.png", "[Figure: a tree]")


def test_markup_within_a_formula_stays_text():
    assert parsed(r"$\text{<b>x</b>}$").mtext.text == "<b>x</b>"


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_no_statement_loads_or_runs_anything(statement):
    page = parsed(statement)
    assert not page.select("script, img, style, [src], [style], [onerror], [href^=javascript]")


@given(st.text("ab <>&\"'#/*?\n", max_size=30), st.sampled_from([*LANGUAGES, "pascal"]))
def test_highlighting_keeps_each_line_as_it_is(source, language):
    lines = [
        BeautifulSoup(f"<pre>{line}</pre>", "html.parser").text for line in highlighted(source, language)
    ]
    assert lines == source.rstrip("\n").split("\n")


def test_code_that_takes_too_long_to_colour_is_plain(monkeypatch):
    assert "<span" in highlighted("a < b", "java")[0]
    monkeypatch.setattr("codearena_dmoj.pages.highlighter.MAX_COLOURING_SECONDS", -1)
    assert highlighted("a < b", "java") == ["a &lt; b"]


@pytest.mark.parametrize(
    ("output", "expected", "checker", "marks"),
    [
        ("1\n2  4\n", "1 2 3", Checker(), ("4", "3", 2)),
        ("1\n", "1 2", Checker(), ("", "2", 1)),
        ("1 2", "1", Checker(), ("2", "", 1)),
        (
            "yes 0.33333 7",
            "YES 0.3333 8",
            Checker(options={"tolerance": 1e-3, "ignore_case": 1}),
            ("7", "8", 1),
        ),
        ('[1.0,"a b",[2]]', '[1, "a b", [3]]', Checker("values"), ("2", "3", 1)),
        ("10 " * 85 + "1", "10 " * 99, Checker(), None),  # cut short by the judge
        ("2\n1", "1\n3", Checker(options={"any_order": 1}), None),
    ],
)
def test_the_first_difference_is_one_that_the_checker_minds(output, expected, checker, marks):
    found = first_difference(output, expected, checker)
    assert (found and (found.given.marked, found.wanted.marked, found.given.line)) == marks


@given(st.lists(st.floats(0, 1e6), min_size=1))
def test_every_time_is_in_one_bin(times):
    assert sum(each.count for each in histogram(times)) == len(times)
