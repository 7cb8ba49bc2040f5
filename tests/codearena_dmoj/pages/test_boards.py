import csv
import datetime
import io

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from codearena_dmoj.accounts import model_account
from codearena_dmoj.models import Account, StoredProblem
from tests.codearena_dmoj.helpers import add_problem, add_result
from tests.codearena_dmoj.pages.visitor import Visitor, rows, words_of

LISTS = (
    "/",
    "/pass-at-k/",
    "/leaks/",
    "/history/",
    "/compare/",
    "/slices/",
    "/problems/",
    "/submissions/",
    "/runs/",
    "/separation/",
    *(f"/published/{page}" for page in ("", "leaks/", "compare/", "separation/")),
)


@pytest.fixture
def visitor(empty_home):
    return Visitor()


@pytest.fixture
def field(visitor):
    easy = add_problem(1, title="Add Up", difficulty="Easy", tags=("Math",), human_acceptance=0.8)
    hard = add_problem(2, "other", title="Walk Far", difficulty="Hard", tags=("Graph",))
    add_result("org/b", easy, cpu_ms=10)
    add_result("org/b", hard, "TLE", language="cpp", failure="timeout")
    add_result("a", easy, cpu_ms=100)
    add_result("C", easy, "WA", failure="wrong_on_examples")
    add_result("C", easy)


def names(page):
    return [row[1] for row in rows(page, "Standings")]


def test_an_empty_arena_says_so_on_every_page(visitor):
    assert [path for path in LISTS if not visitor.read(path).select(".empty")] == []
    assert [path for path in LISTS if visitor.read(path).code] == []  # no shell command
    assert "not two accounts" in visitor.read("/compare/").select_one(".empty").text


def test_the_board_has_the_split_the_intervals_and_the_coverage(visitor, field):
    assert rows(visitor.read("/"), "Standings")[0] == [
        *("1 1\u20131", "org/b", "2.67 0.0\u20135.3", "1562 1295\u20131829"),
        *("1.67", "1.00", "1", "2", "100%"),
    ]


def test_a_heading_sorts_keeps_the_filters_and_then_reverses(visitor, field):
    def follow(page, heading):
        return visitor.read("/" + page.find("a", string=heading)["href"].partition("#")[0])

    page = follow(visitor.read("/", dataset="APPS"), "Account")
    assert names(page) == ["a", "C", "org/b"]
    assert page.select_one("[name=dataset] [selected]").text == "apps"
    assert words_of(page.select_one("[aria-sort=ascending]")) == "Account"
    assert names(follow(page, "Account")) == ["org/b", "C", "a"]
    assert names(follow(page, "Efficiency points")) == ["org/b", "a", "C"]


@pytest.mark.parametrize(
    ("path", "query", "status", "cause"),
    [
        ("/", {"language": "cobol"}, 400, "unknown language"),
        ("/", {"since": "soon"}, 400, "since"),
        ("/", {"sort": "__class__"}, 400, "Sort by one of"),
        ("/ranking.csv", {"until": "2024-13-01"}, 400, "until"),
        ("/slices/", {"by": "colour"}, 400, "by"),
        ("/model/", {}, 400, "name"),
        ("/model/", {"name": "no\0body"}, 404, "no account"),
        ("/compare/", {"first": "a", "second": "nobody"}, 404, "nobody"),
        ("/history/never/", {}, 404, "no checkpoint"),
        ("/problems/none/", {}, 404, "no problem"),
        (f"/submissions/{10**30}/", {}, 404, "no submission"),
        ("/submissions/", {"problem": "none"}, 404, "no problem"),
    ],
)
def test_a_bad_address_gets_its_cause(visitor, path, query, status, cause):
    model_account("a")
    assert cause in visitor.read(path, status, **query).select_one("[role=alert]").text


def test_a_name_too_long_for_the_database_finds_nothing(visitor, field):
    long = "x" * 60_000
    assert [visitor.read("/", **{name: long}).table for name in ("dataset", "difficulty")] == [None, None]
    assert "no problem" in visitor.words(f"/problems/{long}/", 404)


def test_odd_names_stay_text_and_their_links_lead_to_them(visitor):
    name = "<i>é/../ a&b=?#"
    add_result(name, add_problem(name, name, title=name, difficulty=name, tags=(name,)))
    for path in ("/", "/slices/", "/submissions/", "/problems/"):
        page = visitor.read(path)
        found = visitor.read(page.find("a", string=name)["href"])
        assert found.h1.text == name
        assert not any(each.select("i:not([class], [style])") for each in (page, found))


def test_the_csv_follows_the_filters_and_holds_no_formula(visitor, field):
    add_result("=1+é", StoredProblem.objects.get(dataset="other"))
    link = visitor.read("/", dataset="other").find("a", string="Download CSV")["href"]
    table = csv.DictReader(io.StringIO(visitor.get(link).content.decode("utf-8-sig")))
    assert [(row["account"], row["points"]) for row in table] == [("'=1+é", "3.5"), ("org/b", "0.0")]


def test_a_checkpoint_has_a_page_that_stays_as_the_board_moves(visitor, field, run):
    run("checkpoint", "take", "paper")
    before = visitor.words("/history/paper/")
    add_result("a", StoredProblem.objects.get(dataset="other"))
    assert visitor.words("/history/paper/") == before
    assert "http://localhost/history/paper/" in before
    assert rows(visitor.read("/history/"), "Ranks over time")[0] == ["a", "2 2.17", "1 5.67"]
    assert rows(visitor.read("/model/", name="a"), "History")[0][0] == "paper"
    assert visitor.get("/history/paper/ranking.csv").content.splitlines()[1].startswith(b"1,org/b,")


def test_pass_at_k_is_absent_where_samples_are_too_few(visitor):
    problem = add_problem(1)
    for verdict in ("WA", "WA", "AC", "WA", "WA"):
        add_result("many", problem, verdict)
    add_result("one", problem)
    assert rows(visitor.read("/pass-at-k/"), "pass@k on apps in Python") == [
        ["one", "100.0% 21%\u2013100%", "too few samples", "too few samples", "1"],
        ["many", "20.0% 1%\u201387%", "40.0% 4%\u201392%", "100.0% 21%\u2013100%", "1"],
    ]


def test_a_leak_is_worded_as_a_suspicion_beside_the_papers_rank(visitor):
    for number in range(45):
        problem = add_problem(number, date=datetime.date(2023, 1, 30 if number < 30 else 31))
        for model, solved_of_five in {"a": 2, "b": 1, "c": 1}.items():
            add_result(model, problem, "AC" if number % 5 < solved_of_five else "WA")
        add_result("leaky", problem, "AC" if number < 30 else "WA")
    assert "No model is suspected" in visitor.words("/leaks/")
    Account.objects.filter(name="leaky").update(training_cutoff=datetime.date(2023, 1, 30))
    page = visitor.read("/leaks/")
    assert "may have seen" in page.text and "no proof" in page.text
    adjusted_rank, name, *_, paper_rank = rows(page, "The two boards")[-1]
    assert (adjusted_rank, name, paper_rank) == ("4", "leaky Suspected leak", "1")


def test_a_model_has_a_heat_map_families_and_failures_that_lead_to_submissions(visitor, field):
    page = visitor.read(visitor.read("/").find("a", string="org/b")["href"])
    assert [cell.text for cell in page.select(".heat thead th")] == ["Language", "easy", "hard"]
    assert rows(page, "Heat map") == [["C++", "\u2013", "0% 0 of 1"], ["Python", "100% 1 of 1", "\u2013"]]
    assert [rows(page, f"{end} families")[0][0] for end in ("Strongest", "Weakest")] == ["math", "graph"]
    assert [row[2] for row in rows(page, "Lint")] == ["not analysed"] * 2
    timeouts = visitor.read(page.find("a", string="Timeout")["href"])
    assert [row[1:4] for row in rows(timeouts, "Submissions")] == [["Time limit", "org/b", "Walk Far"]]


def test_a_comparison_is_paired(visitor, field):
    page = visitor.read("/compare/", first="org/b", second="c")
    assert "may well be chance, on the 1 problem that both tried" in words_of(page)
    assert [each.text for each in page.select(".figures strong")] == [
        "+100.0",
        "1",
        "0",
        "0",
        "0",
    ]
    assert ["other", "0% 0 of 1", "\u2013"] in rows(page, "Side by side")
    assert "two different" in visitor.words("/compare/", first="a", second="A")
    assert "a has no attempt" in visitor.words("/compare/", first="org/b", second="a", dataset="other")


def test_slices_have_counts_intervals_and_peoples_rate(visitor, field):
    easy, _ = rows(visitor.read("/slices/", by="difficulty"), "Pass rates")
    assert easy == ["easy", "83.3%", "14%\u201399%", "3 of 4", "1", "80.0%"]
    crossed = visitor.read("/slices/", by="model", cross="dataset", model="C")
    assert rows(crossed, "Heat map") == [["C", "50% 1 of 2"]]


def test_problems_are_searched_and_priced(visitor, field):
    found = rows(visitor.read("/problems/", search="up ADD"), "Problems")
    assert found == [["Add Up 1", "1.67", "2 of 3", "apps", "easy", "80%"]]
    add_problem(3, statement="Count the $$$n < 9$$$ *cats*." + " And so on." * 9)
    ((untitled, *_),) = rows(visitor.read("/problems/", search="cats"), "Problems")
    assert untitled == "apps 3 Count the n<9 cats." + " And so on." * 4 + "…"
    assert "No problem fits" in visitor.words("/problems/", search="%")
    page = visitor.read("/problems/apps1/")
    assert [row[:4] for row in rows(page, "The fastest solutions")] == [
        ["org/b", "Python", "10.0 ms", "1.00"],
        ["a", "Python", "100 ms", "0.50"],
    ]
    assert [bar.text for bar in page.select(".histogram div")] == ["1", *[""] * 10, "1"]


def test_starter_code_is_shown_once(visitor):
    add_problem(1, starter_code="def add(a, b):")
    add_problem(2, starter_code="def add(a, b):", statement="Complete `def add(a, b):`")
    assert [visitor.words(f"/problems/apps{each}/").count("def add(a, b):") for each in (1, 2)] == [1, 1]


def test_a_long_list_is_paged_with_its_filters(visitor):
    problem = add_problem(1)
    numbers = [str(add_result("m", problem, verdict).pk) for verdict in ["WA"] * 52 + ["AC"]]
    first = visitor.read("/submissions/", verdict="wa")
    add_result("m", problem, "WA")
    second = visitor.read("/submissions/" + first.select_one("[rel=next]")["href"])
    assert [row[0] for page in (first, second) for row in rows(page, "Submissions")] == numbers[-2::-1]


def test_a_page_number_out_of_range_gives_the_nearest_page(visitor):
    for number in range(51):
        add_problem(number)
    lengths = [len(rows(visitor.read("/problems/", page=page), "Problems")) for page in ("x", 2, 10**30)]
    assert lengths == [50, 1, 1]


def test_more_rows_take_no_more_queries(visitor, field):
    paths = *LISTS, "/model/?name=a", "/problems/apps1/", "/compare/?first=a&second=C"

    def query_counts():
        counts = {}
        for path in paths * 2:  # the first round fills the caches
            with CaptureQueriesContext(connection) as queries:
                visitor.read(path)
            counts[path] = len(queries)
        return counts

    before = query_counts()
    for number in range(3, 7):
        add_result("a", add_problem(number), "WA")
        add_result(f"m{number}", StoredProblem.objects.get(code="apps1"))
    assert query_counts() == before


def test_bars_keep_decimal_points_where_a_sites_language_has_commas(visitor, field):
    with translation.override("de"):
        styles = [each["style"] for each in visitor.read("/model/", name="C").select("[style]")]
    assert "width:50.0%" in styles and not [style for style in styles if "," in style]


def test_the_report_is_one_file_that_links_to_nothing(field, run, tmp_path):
    add_result("<script>x</script>", StoredProblem.objects.get(code="apps1"))
    run("report", "--html", tmp_path / "out.html", "--dataset", "apps")
    page = BeautifulSoup((tmp_path / "out.html").read_bytes(), "html.parser")
    assert names(page) == ["<script>x</script>", "org/b", "a", "C"]
    assert rows(page, "Failure classes") == [["Wrong on the examples", "1", "100%"]]
    assert [each["href"] for each in page.select("[href]")] == ["data:,"]
    assert not page.select("script, [src]") and "url(" not in page.style.text
    assert "cannot be written" in run("report", "--html", tmp_path / "no" / "out.html", status=2).stderr
