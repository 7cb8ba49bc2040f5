import json
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
from django.db import OperationalError, connection
from django.test import override_settings

from codearena_dmoj.accounts import add_account
from codearena_dmoj.common.grouped_calls import Grouped
from codearena_dmoj.errors import Conflict, TooLarge, TooMany
from codearena_dmoj.models import Run, Submission, Transcript
from codearena_dmoj.submissions.intake import _admit, _arrivals, receive
from codearena_dmoj.wire.inputs import NewSubmission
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


@pytest.mark.parametrize("part", ["job", "run"])
def test_a_job_that_is_refused_takes_no_other_with_it(empty_home, part):
    deep = {"settings": json.loads('{"a":' * 40 + "1" + "}" * 40)}
    bad = {"reply": "", "run": {"model": "m"}} | (deep if part == "job" else {"run": {"model": "m", **deep}})
    code, account = {"problem": add_problem(1).code, "language": "python", "source": SUM}, add_account("m")
    items = [NewSubmission(**code, job=job) for job in (None, bad, {"reply": "fine"})]
    first, refused, last = receive(items, account, account)
    assert isinstance(refused, TooLarge)
    assert list(Submission.objects.order_by("id")) == [first, last]
    assert not Run.objects.exists()


def test_after_a_group_has_failed_each_job_goes_with_its_own_submission(empty_home, monkeypatch):
    code = {"problem": add_problem(1).code, "language": "python", "source": SUM}
    ada, bob = add_account("ada"), add_account("bob")
    (with_job,) = _arrivals([NewSubmission(**code, job={"reply": "Ada's"})], ada, ada)
    (without,) = _arrivals([NewSubmission(**code)], bob, bob)
    with monkeypatch.context() as full, pytest.raises(OperationalError):
        full.setattr(Transcript.objects, "bulk_create", Mock(side_effect=OperationalError))
        _admit([with_job, without])
    for arrival in (without, with_job):
        _admit([arrival])
    assert Transcript.objects.get().submission.account == ada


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
