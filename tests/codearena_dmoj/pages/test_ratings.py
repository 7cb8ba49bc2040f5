"""Ratings on the board, and the pages of the published field."""

import csv
import io

import pytest
from django.utils import translation

from codearena_dmoj.imports.results import import_results
from problem_importers.results import PlainRow
from tests.codearena_dmoj.analysis.test_published import RATES, leaky_rows, rows_of
from tests.codearena_dmoj.helpers import add_problem, add_result
from tests.codearena_dmoj.pages.visitor import Visitor, rows, words_of


@pytest.fixture
def visitor(empty_home):
    return Visitor()


def publish(found):
    import_results(PlainRow(**row).result("field") for row in found)


def test_the_board_explains_a_lone_model_and_then_points_to_the_rating(visitor, run):
    problems = [add_problem(number) for number in range(8)]
    for number, problem in enumerate(problems):
        add_result("busy", problem, "AC" if number > 1 else "WA")
    page = visitor.read("/")
    assert words_of(page.select_one(".notice")).startswith("busy has a pass rate of 75.0%")
    assert not page.select(".rating")
    add_result("able", problems[0])
    page = visitor.read("/")
    assert [row[1] for row in rows(page, "Standings")] == ["busy", "able"]
    by_rating = visitor.read("/" + page.select_one(".notice a")["href"].partition("#")[0])
    assert [row[1] for row in rows(by_rating, "Standings")] == ["able", "busy"]
    run("checkpoint", "take", "frozen")
    assert not visitor.read("/history/frozen/").select(".rating, #by-rating")
    assert "no ratings" in visitor.words("/history/frozen/", 400, sort="rating")


def test_a_judged_model_is_placed_and_compared_in_the_published_field(visitor):
    publish(rows_of(RATES | {"=<i>odd": [0, 0, 0, 0]}))
    add_result("mine", add_problem("T/3"))
    add_result("stranger", add_problem("other"))
    page = visitor.read("/published/", model="mine")
    table = rows(page, "Published standings")
    assert [row[1] for row in table[2:]] == ["middle", "weak", "=<i>odd"] and table[2][3:] == ["50.0%", "4"]
    assert words_of(page.select_one(".own th")) == "mine"
    text = visitor.get(page.find("a", string="Download CSV")["href"]).content.decode("utf-8-sig")
    assert [row["account"] for row in csv.DictReader(io.StringIO(text))][3:] == ["weak", "'=<i>odd"]
    assert "no result here" in visitor.words("/published/", model="stranger")
    compared = visitor.read("/published/compare/", first="mine", second="weak")
    assert words_of(compared.select_one("#only-1")) == "Solved only by mine T/3"


def test_a_browser_draws_the_leak_over_the_expected_line_up_to_the_cutoff(visitor, page):
    publish(leaky_rows())
    assert rows(visitor.read("/published/separation/"), "Look broken")[0][0] == "T/239"
    with translation.override("de"):  # whose decimal commas would break the drawing
        html = visitor.get("/published/leaks/").content.decode()
    page.set_viewport_size({"width": 360, "height": 700})
    page.set_content(html)
    assert "Estimated cut-off 2023-04-15" in page.text_content(".leak-chart")
    dots = [each.bounding_box() for each in page.locator(".leak-chart circle").all()]
    cutoff, expected = (
        page.locator(f".leak-chart .{part}").bounding_box() for part in ("cutoff", "expected")
    )
    assert len(dots) == 12 and dots[2]["x"] < cutoff["x"] < dots[4]["x"]
    assert all(dot["y"] < expected["y"] for dot in dots[:4])
    assert page.evaluate("document.documentElement.scrollWidth") == 360
