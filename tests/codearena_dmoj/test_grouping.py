import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import override_settings

from codearena_dmoj.accounts import add_account
from codearena_dmoj.client.inputs import NewSubmission
from codearena_dmoj.errors import Conflict, TooMany
from codearena_dmoj.models import Submission
from codearena_dmoj.submissions.grouping import Grouped
from codearena_dmoj.submissions.receiving import receive
from tests.arena import SUM, WRONG, eventually
from tests.codearena_dmoj.helpers import add_problem


def behind_a_slow_call(numbers):
    """Gives the groups that were worked on, and the future of each number."""
    groups, may_end = [], threading.Event()

    def invert(group):
        groups.append(sorted(group))
        may_end.wait()
        return [1 / number for number in group]

    grouped = Grouped(invert)
    with ThreadPoolExecutor(1 + len(numbers)) as threads:
        threads.submit(grouped, 1)
        eventually(lambda: groups, [[1]], every=0.01)
        futures = [threads.submit(grouped, number) for number in numbers]
        eventually(lambda: len(grouped._waiting), len(numbers), every=0.01)
        may_end.set()
    return groups[1:], futures


def test_calls_that_wait_are_done_together_and_each_gets_its_own_answer():
    groups, futures = behind_a_slow_call([2, 4, 5])
    assert (groups, [future.result() for future in futures]) == ([[2, 4, 5]], [0.5, 0.25, 0.2])


def test_a_call_that_fails_takes_no_other_with_it():
    _, (bad, good) = behind_a_slow_call([0, 2])
    assert good.result() == 0.5
    with pytest.raises(ZeroDivisionError):
        bad.result()


def test_a_key_that_comes_twice_in_one_batch_is_one_submission(empty_home):
    problem, account = add_problem(1).code, add_account("model")
    items = [
        NewSubmission(problem=problem, language="python", source=source, idempotency_key="key")
        for source in (SUM, SUM, WRONG)
    ]
    first, again, other = receive(items, account, account)
    assert first.pk == again.pk == Submission.objects.get().pk
    assert isinstance(other, Conflict)


def test_each_accounts_limit_holds_when_requests_race(empty_home):
    new = NewSubmission(problem=add_problem(1).code, language="python", source=SUM)
    accounts = [add_account(name) for name in "ab"] * 10

    def send(account):
        try:
            return receive([new], account, account)[0]
        finally:
            connection.close()

    with override_settings(CODEARENA={"max_waiting": 3}), ThreadPoolExecutor(20) as threads:
        results = list(threads.map(send, accounts))
    accepted = {each.pk: each.account.name for each in results if not isinstance(each, TooMany)}
    assert sorted(accepted.values()) == list("aaabbb")
    assert dict(Submission.objects.values_list("id", "account__name")) == accepted
