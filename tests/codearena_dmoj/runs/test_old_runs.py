"""Submissions that release 0.1 stored without a run."""

import datetime

import pytest
from django.utils import timezone

from codearena_dmoj.accounts import model_account
from codearena_dmoj.models import Run, Submission
from codearena_dmoj.models.old_runs import sort_into_runs
from tests.arena import SUM, WRONG
from tests.codearena_dmoj.helpers import add_problem, evaluate


@pytest.mark.parametrize(
    ("bursts", "sizes"),
    [
        (["aab", "b"], [3, 1]),  # a file, and the one sample that its correction added
        (["ab", "c", "abc"], [3, 3]),
        (["a", "a", "b", "a"], [4]),  # one by one, through the API
        (["ab" * 250, "ab"], [502]),  # one file, in two batches
    ],
)
def test_a_new_run_begins_where_a_later_file_goes_back_to_a_problem(empty_home, bursts, sizes):
    problems, account, start = {name: add_problem(name) for name in "abc"}, model_account("m"), timezone.now()
    Submission.objects.bulk_create(
        Submission(account=account, problem=problems[name], created_at=start + datetime.timedelta(seconds=at))
        for at, burst in enumerate(bursts)
        for name in burst
    )
    sort_into_runs(Submission.objects.all(), Run)
    assert [run.submissions.count() for run in Run.objects.order_by("id")] == sizes


def test_its_file_is_known_again_and_a_corrected_one_is_not(run, tmp_path):
    add_problem(1)
    samples = [{"task_id": 1, "solution": SUM, "seed": 1}, {"task_id": 1, "response": f"```\n{WRONG}\n```"}]
    evaluate(run, tmp_path, "m", samples)
    Submission.objects.update(run=None)
    Run.objects.all().delete()
    sort_into_runs(Submission.objects.all(), Run)
    for sent, counts in ((samples, (1, 2)), (samples[:1], (2, 3))):
        evaluate(run, tmp_path, "m", sent)
        assert (Run.objects.count(), Submission.objects.count()) == counts
