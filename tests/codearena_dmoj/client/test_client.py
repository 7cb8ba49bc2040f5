"""The client against a scripted server. tests/contracts/api.py has it against real ones."""

import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from codearena_dmoj.client import Arena, NewSubmission
from codearena_dmoj.errors import NotFound, Refused, TooMany, Unavailable
from codearena_dmoj.wire.replies import SubmissionSummary

REQUIRED = [name for name, field in SubmissionSummary.model_fields.items() if field.is_required()]
WAITING = dict.fromkeys(REQUIRED) | {
    **{"id": 1, "account": "m", "problem": "p", "task_id": "p", "language": "python"},
    **{"created_at": "2025-01-01T00:00:00Z", "counted": False},
}
HANG_UP = None


def refusal(status, **headers):
    return status, {"status": "error", "error": {"code": status, "message": "Because."}}, headers


def page(*items, count=None):
    return 200, {"items": items, "count": count or len(items)}, {}


class Scripted(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.asked.append((self.path, json.loads(body) if body else None))
        if (reply := self.server.replies.pop(0)) is not HANG_UP:
            status, content, headers = reply
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            self.wfile.write(json.dumps(content).encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Scripted) as server:
        server.asked, server.pauses, server.url = [], [], f"http://127.0.0.1:{server.server_port}"
        server.arena = Arena(server.url, "token", retries=3)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr("time.sleep", server.pauses.append)
        yield server
        server.shutdown()


def test_it_imports_without_django():
    code = "import sys; from codearena_dmoj.client import Arena; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_retried_submission_keeps_its_key_and_waits_as_told(server):
    server.replies = [HANG_UP, refusal(429, Retry_After="7"), (502, "", {}), (200, WAITING, {})]
    assert server.arena.submit("p", "python", "code").id == 1
    assert len(server.asked) == 4
    assert len({body["idempotency_key"] for _, body in server.asked}) == 1
    assert 7 in server.pauses


@pytest.mark.parametrize(
    ("replies", "error", "cause"),
    [
        ([refusal(404)], NotFound, "Because"),
        ([refusal(429, Retry_After="900")], TooMany, "Because"),
        ([refusal(429, Retry_After="1")] * 4, TooMany, "Because"),
        ([refusal(500)], Unavailable, "Because"),
        ([HANG_UP] * 4, Unavailable, "cannot be reached"),
        ([(404, "<html>", {})], NotFound, "no arena"),
        ([(200, "<html>", {})], Unavailable, "does not answer"),
        ([(301, "", {"Location": "/moved"})], Unavailable, "points to /moved"),
    ],
)
def test_what_it_gives_up_on_is_a_clear_error(server, replies, error, cause):
    server.replies = list(replies)
    with pytest.raises(error, match=cause):
        server.arena.ranking()
    assert len(server.asked) == len(replies)


def test_it_fetches_pages_only_as_they_are_needed(server):
    server.replies = [page(WAITING, WAITING | {"id": 2}, count=3), page(WAITING | {"id": 3}, count=3)]
    submissions = server.arena.submissions(account="m")
    assert (next(submissions).id, len(server.asked)) == (1, 1)
    assert [each.id for each in submissions] == [2, 3]
    assert server.asked[1][0] == "/api/submission?account=m&limit=200&offset=2"


def test_a_long_wait_is_handed_to_the_caller_and_a_pasted_address_may_have_spaces(server):
    server.replies = [refusal(429, Retry_After="900")]
    with pytest.raises(TooMany) as refused:
        Arena(f" {server.url}/arena/\n").ranking()
    assert (refused.value.retry_after_seconds, server.asked[0][0]) == (900, "/api/ranking")


def test_what_a_full_queue_refused_is_sent_again_in_order(server):
    full, unknown = ({"error": refusal(status)[1]["error"]} for status in (429, 404))
    server.replies = [page({"submission": WAITING}, unknown, full), page({"submission": WAITING | {"id": 2}})]
    receipts = server.arena.submit_many(NewSubmission(problem=n, language="c", source="") for n in range(3))
    assert [each.submission.id if each.submission else each.error.code for each in receipts] == [1, 404, 2]
    first, second = (body["items"] for _, body in server.asked)
    assert second == first[2:]


def test_large_submissions_go_in_several_requests_and_one_too_large_stops_no_other(server):
    server.replies = [(413, "<html>", {}), page({"submission": WAITING})]
    large = [NewSubmission(problem="p", language="c", source="#" * size) for size in (2_000_000, 10)]
    too_large, taken = server.arena.submit_many(large)
    assert (too_large.error.code, taken.submission.id) == (413, 1)


def test_waiting_ends_at_the_timeout(server):
    server.replies = [page(WAITING)]
    with pytest.raises(TimeoutError):
        server.arena.wait(1, timeout=0)


def test_a_bad_address_or_token_is_refused_before_any_request(server):
    with pytest.raises(Refused, match="http://"):
        Arena("judge.example.org")
    with pytest.raises(Refused, match="token"):
        Arena(server.url, "to\nken").ranking()
    assert not server.asked


def test_a_command_shows_a_remote_refusal_as_bad_input(server, run):
    server.replies = [refusal(403)]
    assert "Because." in run("ranking", "--url", server.url, status=2).stderr
    server.replies = [refusal(400)]
    assert "Because." in run("ranking", "--url", server.url, status=2).stderr
    server.replies = [refusal(401)]
    assert "Give --token" in run("ranking", "--url", server.url, status=2).stderr
    assert "needs --url" in run("ranking", "--token", "t", status=2).stderr
