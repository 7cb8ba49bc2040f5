"""The pages of runs, and what flipped between two."""

import re

import pytest

from codearena_dmoj.accounts import model_account
from codearena_dmoj.board.changes import mark_changed
from codearena_dmoj.models import Run, StoredProblem, Submission
from codearena_dmoj.pages import comparisons
from codearena_dmoj.submissions.voids import void
from tests.codearena_dmoj.browser import parsed
from tests.codearena_dmoj.helpers import add_problem, add_result
from tests.codearena_dmoj.pages.visitor import Visitor, rows, words_of


@pytest.fixture
def visitor(empty_home):
    problems = [add_problem(number) for number in (1, 2, 3)]
    for name, verdicts in {"cold": ("AC", "WA", "WA"), "hot": ("WA", "AC", "AC")}.items():
        set_up = {"model": "org/m", "provider": "localhost", "settings": {"temperature": 0.8, "stop": None}}
        run = model_account("m").runs.create(name=name, **set_up)
        for problem, verdict in zip(problems, verdicts, strict=True):
            add_result("m", problem, verdict, run=run, failure="" if verdict == "AC" else "wrong_on_examples")
    return Visitor()


def follow(visitor, page, words):
    return parsed(visitor.get(page.find("a", string=words)["href"])).main


def test_a_run_has_its_own_figure_set_up_and_submissions(visitor):
    listed = visitor.read("/runs/")
    assert [row[:3] for row in rows(listed, "Runs")] == [
        ["m@hot", "66.7% apps, Python, 3 problems", "3"],
        ["m@cold", "33.3% apps, Python, 3 problems", "3"],
    ]
    page = follow(visitor, listed, "m@hot")
    assert rows(page, "pass@k on apps in Python") == [["m@hot", "66.7% 21%\u201394%", "3"]]
    assert [each.text for each in page.select_one(".facts").select("dd")] == ["org/m", "localhost", "0.8"]
    assert "For 3 of this run's problems, that came earlier, in m@cold" in words_of(page)
    assert len(rows(follow(visitor, page, "All 3 submissions"), "Submissions")) == 3
    assert len(rows(follow(visitor, page, "Wrong on the examples"), "Submissions")) == 1


def test_a_comparison_leads_to_each_flipped_problem_and_to_both_solutions(visitor):
    page = follow(visitor, follow(visitor, visitor.read("/runs/"), "m@cold"), "See which problems flipped")
    assert [each.text for each in page.select("[selected]")][:2] == ["Run m@cold", "Run m@hot"]
    links = [[a["href"] for a in row.select("a")] for row in page.select("[id^=only-] tbody tr")]
    cold, hot = (
        [f"/submissions/{each.pk}/" for each in run.submissions.order_by("pk")]
        for run in Run.objects.order_by("pk")
    )
    assert links == [
        ["/problems/apps1/", cold[0], hot[0]],
        ["/problems/apps2/", hot[1], cold[1]],
        ["/problems/apps3/", hot[2], cold[2]],
    ]


def test_a_run_in_two_languages_is_compared_in_one(visitor):
    first = Submission.objects.first()
    add_result("m", first.problem, language="cpp", run=first.run)
    assert "Choose one language" in visitor.words("/compare/", first="cold", second="hot")
    assert "against" in visitor.words("/compare/", first="cold", second="hot", language="python")


def test_a_voided_run_says_so_and_a_hidden_one_has_no_page(visitor):
    cold, hot = Run.objects.order_by("pk")
    void(cold.account, "A slip.", cold)
    assert "in no figure" in visitor.words(f"/runs/{cold.pk}/") and "A slip." in visitor.words("/runs/")
    hot.submissions.update(is_hidden=True)
    mark_changed(StoredProblem.objects.all())
    assert "no run" in visitor.words(f"/runs/{hot.pk}/", 404)
    assert not any("m@hot" in visitor.words(path) for path in ("/runs/", "/compare/", "/pass-at-k/"))


def test_a_long_list_of_flips_is_paged(visitor, monkeypatch):
    monkeypatch.setattr(comparisons, "FLIPS_A_PAGE", 2)
    for name, winner, loser in [
        ("won1", "p", "q"),
        ("lost1", "q", "p"),
        ("won2", "p", "q"),
        ("won3", "p", "q"),
    ]:
        add_result(winner, problem := add_problem(name))
        add_result(loser, problem, "WA")
    first, second = (visitor.words(f"/compare/?first=p&second=q&page={page}") for page in (1, 2))
    assert re.findall(r"(?:won|lost)\d", first)[::2] == ["won1", "won2", "lost1"]  # an id, then a title
    assert re.findall(r"(?:won|lost)\d", second)[::2] == ["won3"]
    assert "There are no more." in second
