"""What a request with no account can make the arena do."""

import datetime

from django.utils import timezone

from codearena_dmoj.board.scores import PROBLEMS_AT_ONCE
from codearena_dmoj.hosts.standalone import host
from codearena_dmoj.models import Change, Checkpoint, StoredProblem
from tests.codearena_dmoj.helpers import add_problem, add_result


def test_a_stranger_starts_one_step_of_scoring_at_most_and_no_checkpoint(client, monkeypatch):
    monkeypatch.setattr(host, "REQUEST_SECONDS", 0)
    solved = add_result("m", add_problem(1, "zoo"), created_at=timezone.now() - datetime.timedelta(45))
    paths = [
        "/",
        "/history/",
        "/model/?name=m",
        "/problems/zoo1/",
        "/submissions/",
        f"/submissions/{solved.pk}/",
    ]
    paths += ["/api/ranking", "/api/checkpoint", "/api/history?account=m"]
    earlier = [f"apps{number}" for number in range(len(paths) * PROBLEMS_AT_ONCE)]
    Change.objects.bulk_create(Change(origin=origin) for origin in earlier)
    for done, path in enumerate(paths, 1):
        assert client.get(path).status_code == 200
        assert Change.objects.filter(origin__in=earlier).count() == len(earlier) - done * PROBLEMS_AT_ONCE
    assert (StoredProblem.objects.get().scored_with, Checkpoint.objects.count()) == ("", 0)
