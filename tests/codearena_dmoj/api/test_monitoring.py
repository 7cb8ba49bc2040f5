import datetime

from django.db import OperationalError, connection
from django.utils import timezone

from codearena_dmoj.board.refresh import refresh
from codearena_dmoj.models import Change
from tests.codearena_dmoj.caller import Caller
from tests.codearena_dmoj.helpers import add_problem, add_result
from tests.contracts.serving import samples_in


def test_the_metrics_follow_the_tables(empty_home):
    client = Caller("curator")
    problem = add_problem(1)
    for verdict in ("AC", "WA", "WA", "IE", None, None, None):
        add_result("model", problem, verdict, time_state="queued" if verdict == "AC" else "")
    Change.objects.update(created_at=timezone.now() - datetime.timedelta(hours=1))
    found = samples_in(client.get("/metrics").content.decode())
    assert 3600 <= found.pop("scoring_lag_seconds") < 4000
    assert {name: value for name, value in found.items() if value} == {
        **{"queue_depth": 3, "timing_queue_depth": 1, "judge_faults": 1},
        **{"verdicts AC": 1, "verdicts WA": 2, "verdicts IE": 1},
    }
    refresh()
    assert samples_in(client.get("/metrics").content.decode())["scoring_lag_seconds"] == 0


def test_probes_need_no_known_host_and_fail_with_the_database(empty_home):
    client = Caller("curator")

    def fail(*_):
        raise OperationalError

    by_address = {"headers": {"host": "10.0.0.7:8000"}}
    assert client.get("/health", **by_address).json() == {"status": "ok"}
    assert b"CODEARENA_PUBLIC_URL" in client.get("/", **by_address).content
    with connection.execute_wrapper(fail):
        assert [client.get(url).status_code for url in ("/health/", "/metrics")] == [503, 503]


def test_only_a_curator_reads_the_metrics(run):
    stranger, generator, curator = Caller(), Caller("generator"), Caller("curator")
    assert [each.get("/metrics").status_code for each in (stranger, generator, curator)] == [401, 403, 200]
    assert stranger.get("/metrics", headers={"authorization": "Bearer "}).status_code == 401
    assert stranger.get("/health").status_code == 200
    run("account", "set", "curator", "--inactive")
    assert curator.get("/metrics").status_code == 401
