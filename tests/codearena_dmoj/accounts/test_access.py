import datetime

import pytest
from django.utils import timezone

from codearena_dmoj.accounts import access, add_account
from codearena_dmoj.accounts.seen_answers import SAW_ANSWERS, record_showing
from codearena_dmoj.models import StoredProblem
from codearena_dmoj.submissions.intake import receive_one
from codearena_dmoj.wire.inputs import NewSubmission
from tests.arena import SUM
from tests.codearena_dmoj.helpers import add_problem, add_result

pytestmark = pytest.mark.usefixtures("empty_home")
URL = "https://leetcode.com/problems/made-up/"


def in_days(days):
    return timezone.now().date() + datetime.timedelta(days)


def two_copies_and_another():
    copy = add_problem(1, "mercury", url=URL, statement="Add them up.")
    return add_problem(1, url=URL), copy, add_problem(2, statement="Print the total.")


def seen_by(viewer, submission):
    problem = submission.problem
    seen = {
        "tests": access.may_see_tests(viewer, problem),
        "references": access.may_see_references(viewer, problem),
        "solution": access.may_see_solution(viewer, submission),
    }
    return " ".join(name for name, is_seen in seen.items() if is_seen)


@pytest.mark.parametrize(
    ("columns", "by_anyone", "by_curator"),
    [
        ({}, "tests references solution", "tests references solution"),
        ({"embargo_until": in_days(2)}, "", "tests references solution"),
        ({"embargo_until": in_days(2), "is_opened": True}, "", "tests references solution"),
        ({"embargo_until": in_days(0)}, "tests references solution", "tests references solution"),
        ({"kind": "task"}, "references solution", "tests references solution"),
        ({"kind": "task", "is_opened": True}, "tests references solution", "tests references solution"),
        ({"is_enrolled": True}, "references solution", "references solution"),
    ],
)
def test_who_sees_what(columns, by_anyone, by_curator):
    submission = add_result("author", add_problem(1))
    StoredProblem.objects.update(**columns)
    assert seen_by(None, submission) == seen_by(add_account("reader", "reader"), submission) == by_anyone
    assert seen_by(add_account("curator", "curator"), submission) == by_curator
    assert "solution" in seen_by(submission.account, submission)


def test_an_embargo_covers_the_copies_of_a_problem_and_no_other():
    first, copy, other = two_copies_and_another()
    StoredProblem.objects.filter(pk=first.pk).update(embargo_until=in_days(3))
    assert list(access.problems_with_open_tests()) == [other]
    assert (access.embargo_end(copy), access.embargo_end(other)) == (in_days(3), None)


def test_a_showing_discounts_later_attempts_of_that_account_at_all_copies():
    first, copy, other = two_copies_and_another()
    viewer, bystander = add_account("viewer"), add_account("bystander")

    def send(account, problem):
        return receive_one(
            NewSubmission(problem=problem.code, language="python", source=SUM), account, account
        )

    submissions = [send(viewer, first)]
    record_showing(viewer, first)
    later = [(viewer, first), (viewer, copy), (viewer, other), (bystander, first)]
    submissions += [send(account, problem) for account, problem in later]
    record_showing(viewer, first)
    assert [each.not_counted for each in submissions] == ["", SAW_ANSWERS, SAW_ANSWERS, "", ""]
