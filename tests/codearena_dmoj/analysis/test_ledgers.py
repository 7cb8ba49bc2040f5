"""Reports read packed ledgers. They must say what the submissions say."""

import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from codearena_dmoj.accounts import account_named, change_account
from codearena_dmoj.analysis.grouping import grouped
from codearena_dmoj.analysis.lint_queue import forget_analyses, lint_some
from codearena_dmoj.analysis.report import report
from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.refresh import refresh, scores_as_they_are
from codearena_dmoj.models import Change, Ledger, Submission
from codearena_dmoj.submissions.voids import void
from tests.codearena_dmoj.helpers import add_problem, add_result

numbers = st.integers(0, 3) | st.integers(2**63 - 3, 2**63 - 1)


@given(st.lists(st.tuples(numbers, numbers, numbers, st.integers(0, 5))))
def test_grouping_agrees_with_a_dictionary(rows):
    *keys, values = np.array(rows, int).reshape(-1, 4).T
    groups, distinct = grouped(*keys), sorted({row[:3] for row in rows})
    wanted = [[row[3] for row in rows if row[:3] == key] for key in distinct]
    assert [rows[at][:3] for at in groups.rows] == distinct
    for found, figure in [(groups.sums(values), sum), (groups.least(values), min), (groups.sizes, len)]:
        assert found.tolist() == list(map(figure, wanted))
    assert groups.distinct(values).tolist() == [len(set(own)) for own in wanted]


@pytest.fixture
def problems(empty_home):
    draw = random.Random(0)
    problems = [add_problem(n, f"set{n % 2}", tags=tuple(draw.sample("abc", n % 3))) for n in range(6)]
    for _ in range(200):
        language, message = draw.choice(["python", "go"]), draw.choice(["Größe", "größe", ""])
        failed = {"verdict": "IR", "failure": "exception", "failure_message": message}
        add_result(draw.choice("xyz"), draw.choice(problems), language=language, **draw.choice([{}, failed]))
    refresh()
    return problems


def assert_true_to_the_submissions(filters):
    scope = Scope(filters=filters)
    found, rows = report(scope, ("model", "family")), list(scope.attempts())
    cells = Counter((each.account.name, tag) for each in rows for tag in each.problem.tags or [""])
    assert {each.values: each.attempts for each in found.crossed} == cells
    assert sum(each.count for each in found.failures) == sum(not each.is_solved for each in rows)
    # One account's report reads no ledger.
    alone = [
        report(Scope(account_named(name), filters)) for name in sorted({row.account.name for row in rows})
    ]
    assert found.models == [row for each in alone for row in each.models]
    assert found.messages == [row for each in alone for row in each.messages] != []


@pytest.mark.parametrize("filters", [Filters(), Filters(language="go", dataset="set1")])
def test_a_report_is_current_both_before_and_after_rescoring(problems, filters):
    for change in (
        lambda: add_result("x", problems[1], language="go"),
        lambda: void(account_named("y"), "A slip."),
        lambda: change_account(account_named("x"), is_ranked=False),
    ):
        change()
        with scores_as_they_are():
            assert_true_to_the_submissions(filters)
        assert_true_to_the_submissions(filters)
        assert Ledger.objects.exists() and not Change.objects.exists()


def test_findings_that_come_after_the_verdict_reach_the_report(empty_home):
    add_result("x", add_problem(1), source="import os\n")
    assert report(Scope()).lint[0].findings is None
    assert lint_some() == 1
    assert [rule.rule for rule in report(Scope()).lint[0].rules] == ["F401"]
    forget_analyses("python")
    assert report(Scope()).lint[0].rules == []


def test_the_message_of_withheld_code_is_not_quoted(empty_home):
    for number in range(2):
        add_result("x", add_problem(number), "IR", failure="exception", failure_message="N", is_withheld=True)
    assert Submission.objects.count() == report(Scope()).failures[0].count
    assert report(Scope()).messages == []
