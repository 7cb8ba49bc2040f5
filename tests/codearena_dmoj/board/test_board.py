import csv
import datetime
import io

import pytest
from django.db import transaction
from django.test import override_settings
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from codearena_dmoj.accounts import add_account
from codearena_dmoj.board.changes import mark_origins_changed
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ranking import ranking
from codearena_dmoj.board.scores import rebuild, rescore_changed
from codearena_dmoj.models import BoardColumn, Change, Score, StoredProblem, Submission
from tests.codearena_dmoj.helpers import add_problem, add_result, board

TWO_SUM = "https://leetcode.com/problems/two-sum/"


def figures(run, *filters):
    return {
        name: (row["challenge"], row["solved"], row["attempted"])
        for name, row in board(run, *filters).items()
    }


@pytest.fixture
def field(empty_home):
    add_account("person", is_human=True)
    return [add_problem(1, url=TWO_SUM), add_problem(1, "copies", url=TWO_SUM), add_problem(2, points=3)]


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_the_incremental_board_equals_a_rebuild_in_any_order_of_judging(field, data):
    Submission.objects.all().delete()
    rebuild()
    entry = st.tuples(
        st.sampled_from(["a", "b", "person"]),
        st.sampled_from(field),
        st.sampled_from(["AC", "AC", "WA", "IE"]),
        st.integers(1, 200),
    )
    entries = data.draw(st.lists(entry, max_size=12))
    waiting = [(add_result(model, problem, None), verdict, ms) for model, problem, verdict, ms in entries]
    for submission, verdict, ms in data.draw(st.permutations(waiting)):
        Submission.objects.filter(pk=submission.pk).update(
            verdict=verdict, is_solved=verdict == "AC", cpu_ms=ms
        )
        mark_origins_changed([submission.problem.origin])
        rescore_changed()
    incremental = ranking(Filters())
    assert not Change.objects.exists()

    assert ranking(Filters(language="python")) == incremental
    for table in (Score, BoardColumn):
        table.objects.all().delete()
    rebuild()
    assert ranking(Filters()) == incremental


@pytest.fixture
def three_copies(empty_home):
    add_account("person", is_human=True)
    facts = [("one", "easy", 5), ("two", "easy", 3), ("three", "hard", 2)]
    copies = [add_problem(1, name, url=TWO_SUM, difficulty=level, points=n) for name, level, n in facts]
    return [*copies, add_problem(2, "one", difficulty="hard")]


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_a_filtered_board_is_the_overall_board_of_the_attempts_that_it_keeps(three_copies, data):
    Submission.objects.all().delete()
    choices = ["a", "b", "person"], three_copies, ["AC", "WA", None], [1, 50, 900], ["go", "c"]
    for entry in data.draw(st.lists(st.tuples(*map(st.sampled_from, choices)), min_size=6, max_size=14)):
        add_result(*entry)
    rebuild()
    for narrowing in ({}, {"dataset": "two"}, {"difficulty": "easy"}, {"difficulty": "hard"}):
        stored = ranking(Filters(language="go", **narrowing))
        with transaction.atomic():
            StoredProblem.objects.exclude(id__in=StoredProblem.objects.filter(**narrowing)).delete()
            Submission.objects.exclude(language="go").delete()
            BoardColumn.objects.all().delete()  # so it is worked out from the attempts
            assert ranking(Filters()) == stored
            transaction.set_rollback(True)


def test_a_deleted_account_leaves_the_board_at_once(run):
    problem = add_problem(1)
    gone = add_result("gone", problem, "WA").account
    add_result("stays", problem)
    assert figures(run) == {"stays": (2.5, 1, 1), "gone": (0, 0, 1)}
    gone.user.delete()
    assert [row.account for row in ranking(Filters())] == ["stays"]
    assert figures(run) == {"stays": (0, 1, 1)}


def test_a_language_board_filters_the_attempts_and_then_applies_the_rules(run):
    problem = add_problem(1)
    add_result("a", problem, "WA")
    add_result("a", problem, "AC", language="cpp")
    add_result("b", problem, "WA", language="cpp")
    assert figures(run) == {"a": (0, 0, 1), "b": (0, 0, 1)}
    assert figures(run, "--language", "C++") == {"a": (2.5, 1, 1), "b": (0, 0, 1)}


def test_problem_filters(run):
    add_result("old", add_problem(1, date=datetime.date(2020, 1, 1), difficulty="easy", tags=("Graphs",)))
    add_result("new", add_problem(1, "other", date=datetime.date(2024, 6, 1), difficulty="hard"))
    for filters in (
        ["--dataset", "APPS"],
        ["--tag", "graphs"],
        ["--difficulty", "Easy"],
        ["--until", "2020-01-01"],
    ):
        assert list(board(run, *filters)) == ["old"]
    assert list(board(run, "--since", "2024-06-01")) == ["new"]
    assert "The data sets are: apps, other" in run("ranking", "--dataset", "aps", status=2).stderr


def test_one_leetcode_problem_in_two_data_sets_counts_once(run):
    first, copy = add_problem("two-sum", "leetcode", url=TWO_SUM), add_problem(1, "mercury", url=TWO_SUM)
    add_result("both", first)
    add_result("both", copy)
    add_result("only the copy", copy, "WA")
    add_result("only the first", first)
    assert figures(run) == {
        "both": (1.666667, 1, 1),
        "only the first": (1.666667, 1, 1),
        "only the copy": (0, 0, 1),
    }
    assert figures(run, "--dataset", "mercury") == {"both": (2.5, 1, 1), "only the copy": (0, 0, 1)}


def test_what_is_no_attempt_moves_nothing(run):
    problem = add_problem(1)
    add_result("a", problem, "IE")
    add_result("a", problem, "AC")
    add_result("aborted", problem, "AB")
    add_result("voided", problem, "WA", not_counted="a broken run")
    add_result("unranked", problem, "WA")
    run("account", "set", "unranked", "--unranked")
    add_result("held out", add_problem(2, held_out="its tests are wrong"))
    assert figures(run) == {"a": (0, 1, 1)}


def test_a_change_of_the_rules_reaches_the_stored_scores(run):
    problem = add_problem(1)
    for model, verdict in {"a": "AC", "b": "AC", "c": "WA", "d": "WA", "e": "WA"}.items():
        add_result(model, problem, verdict)
    assert board(run)["a"]["challenge"] == 3
    with override_settings(CODEARENA={"challenge": "shared"}):
        assert board(run)["a"]["challenge"] == 2.5


def test_names_stay_text_in_a_spreadsheet_and_in_the_table(run):
    problem = add_problem(1)
    for name in ('=HYPERLINK("x")', "[bold]b[/bold]"):
        add_result(name, problem)
    rows = list(csv.DictReader(io.StringIO(run("ranking", "--format", "csv").stdout)))
    assert [(row["rank"], row["account"]) for row in rows] == [
        ("1", '\'=HYPERLINK("x")'),
        ("1", "[bold]b[/bold]"),
    ]
    assert "[bold]b[/bold]" in run("ranking").stdout
