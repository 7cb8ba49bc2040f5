"""The filter in force, the menus that set it, and what is said beside accounts and counts."""

import datetime
import threading
from types import SimpleNamespace

import pytest
from django.test import override_settings

from codearena_dmoj.models import Account, StoredProblem, Submission
from codearena_dmoj.pages import lagging, marks
from codearena_dmoj.submissions.voids import void
from tests.arena import eventually
from tests.codearena_dmoj.browser import parsed
from tests.codearena_dmoj.helpers import add_problem, add_result
from tests.codearena_dmoj.pages.visitor import Visitor, rows, words_of


@pytest.fixture
def visitor(empty_home):
    easy = add_problem(1, difficulty="Easy", tags=("Math",), date=datetime.date(2024, 3, 1))
    hard = add_problem(2, "é other", difficulty="Hard", tags=("Graph",))
    add_problem(3, "untried", difficulty="Medium", tags=("Trees",), date=datetime.date(2020, 1, 1))
    add_result("b", easy)
    add_result("b", hard, "TLE", language="cpp", failure="timeout")
    add_result("a", easy, "WA", failure="wrong_on_examples")
    return Visitor()


def offered(page):
    return {
        each["name"]: [option.text for option in each.select("option")[1:]] for each in page.select("select")
    }


def test_the_filter_is_named_on_every_tab_and_can_be_removed(visitor):
    page = parsed(visitor.get("/", {"dataset": "apps", "language": "py3"}))
    for at in range(len(page.select("nav[aria-label=Arena] a"))):
        page = parsed(visitor.get(page.select("nav[aria-label=Arena] a")[at]["href"]))
        named = [words_of(each).partition(",")[0] for each in page.select(".chip")]
        assert named == ["Language Python", "Data set apps"], page.h1.text
    assert "not used on this page" in visitor.words("/history/", dataset="apps")
    without = visitor.read("/", dataset="apps", language="c", sort="solved").select_one(".chip a")["href"]
    assert without == "?dataset=apps&sort=solved"


def test_a_filter_that_cannot_be_used_is_not_taken_along(visitor):
    page = parsed(visitor.get("/", {"language": "cobol"}), 400)
    assert [each["href"] for each in page.select("nav a") if "?" in each["href"]] == []


def test_menus_and_dates_offer_only_what_the_other_filters_leave_of_the_results(visitor):
    everything = visitor.read("/")
    assert offered(everything) == {
        "dataset": ["apps", "é other"],
        "language": ["Python", "C++"],
        "difficulty": ["easy", "hard"],
        "tag": ["graph", "math"],
    }
    assert [everything.select_one("[name=since]")[end] for end in ("min", "max")] == ["2024-03-01"] * 2
    in_cpp = visitor.read("/", language="cpp")
    assert offered(in_cpp)["dataset"] == ["é other"] and not in_cpp.select("[type=date]")
    assert offered(visitor.read("/model/", name="a"))["language"] == ["Python"]
    assert "untried" in offered(visitor.read("/problems/"))["dataset"]
    of_b = visitor.read("/submissions/", account="b")
    assert (offered(of_b)["verdict"], offered(of_b)["failure"]) == (["Accepted", "Time limit"], ["Timeout"])
    assert of_b.select("[type=date]")


def test_slices_can_change_their_model(visitor):
    page = visitor.read("/slices/", model="a")
    assert offered(page)["model"] == ["a", "b"] and page.select_one("[name=model] [selected]").text == "a"


def test_the_csv_follows_the_sort_and_is_named_for_the_filter(visitor):
    page = visitor.read("/", dataset="apps", since="2024-01-01", sort="account")
    reply = visitor.get(page.find("a", string="Download CSV")["href"])
    assert [line.split(b",")[1] for line in reply.content.splitlines()[1:]] == [b"a", b"b"]
    assert reply["Content-Disposition"].endswith('"ranking-apps-since-2024-01-01-by-account.csv"')
    odd = visitor.get("/ranking.csv", {"dataset": 'é"/\r\n../x'})
    assert odd["Content-Disposition"] == "attachment; filename*=utf-8''ranking-%C3%A9-..-x.csv"


def test_every_score_links_to_a_formula(visitor):
    explanations = visitor.read("/scores/")
    paths = "/", "/pass-at-k/", "/slices/", "/leaks/", "/problems/", "/problems/apps1/", "/model/?name=b"
    for path in (*paths, "/compare/?first=a&second=b", f"/submissions/{Submission.objects.first().pk}/"):
        places = [each["href"].partition("#")[2] for each in parsed(visitor.get(path)).select("a.explained")]
        assert places and all(explanations.select(f"#{place} .formula") for place in places), path
    with override_settings(CODEARENA={"challenge": "shared"}):
        assert "points ÷ accounts that solved it" in visitor.words("/scores/")


def test_a_failure_count_agrees_with_its_list(visitor):
    void(Account.objects.get(name="a"), "A slip.")
    add_result("a", add_problem(4, held_out="it has two answers"), "WA", failure="wrong_on_examples")
    add_result("a", StoredProblem.objects.get(code="apps1"), "WA", failure="wrong_on_examples")
    page = visitor.read("/model/", name="a")
    assert rows(page, "Failure classes") == [["Wrong on the examples", "1", "100%"]]
    behind = parsed(visitor.get(page.find("a", string="Wrong on the examples")["href"]))
    assert len(rows(behind, "Submissions")) == 1 and "1 submission," in words_of(behind)
    everything = rows(visitor.read("/submissions/", account="a"), "Submissions")
    assert [row[-1] for row in everything] == ["0.00", "held out", "voided"]


def test_held_out_and_unranked_say_why(visitor):
    submission = add_result("a", add_problem(4, held_out="it has two answers"))
    for path in ("/problems/", "/problems/apps4/", f"/submissions/{submission.pk}/"):
        assert "it has two answers" in visitor.words(path)
    Account.objects.filter(name="b").update(is_ranked=False)
    assert "unranked: a curator has left it out" in visitor.words("/model/", name="b")


def test_a_leak_flag_shows_wherever_the_account_does_unless_leaks_are_closed(visitor, monkeypatch):
    monkeypatch.setattr(marks, "suspects", lambda: {"b"})
    lists = "/", "/pass-at-k/", "/slices/", "/submissions/", "/problems/apps1/", "/compare/?first=a&second=b"
    for path in (*lists, f"/submissions/{Submission.objects.first().pk}/"):
        words = words_of(parsed(visitor.get(path)))
        assert "b Suspected leak" in words and "a Suspected leak" not in words, path
    assert ["Suspected leak" in visitor.words("/model/", name=name) for name in "ab"] == [False, True]
    with override_settings(CODEARENA={"public_pages": False}):
        assert "Suspected" not in visitor.words("/")


def test_an_empty_result_offers_to_clear_the_filter(visitor):
    for path in ("/", "/pass-at-k/", "/slices/", "/submissions/", "/problems/", "/runs/"):
        assert visitor.read(path, dataset="none").select_one(".empty a")["href"] == path


def test_in_a_large_arena_no_visitor_waits_for_flags_or_menus(visitor, monkeypatch):
    may_end, found = threading.Event(), SimpleNamespace(suspicions=[SimpleNamespace(account="b")])
    monkeypatch.setattr(lagging, "MAX_QUICK_ROWS", 0)
    monkeypatch.setattr(lagging, "RESTS", 0)
    monkeypatch.setattr(marks, "leak_report", lambda: may_end.wait() and found)
    assert "Suspected" not in visitor.words("/")
    assert "Compile error" in offered(visitor.read("/submissions/"))["verdict"]
    may_end.set()
    eventually(lambda: "b Suspected leak" in visitor.words("/"), True)
    eventually(lambda: len(offered(visitor.read("/submissions/"))["verdict"]), 3)
