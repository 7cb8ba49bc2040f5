import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from problem_importers import FORMATS, InputError
from problem_importers.leetcode import download
from problem_importers.leetcode.download import fetch_records
from tests.problem_importers.leetcode.made_up import question


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        slug = request["variables"]["titleSlug"]
        self.server.events.append(slug)
        asked = {name: value for name, value in question(titleSlug=slug).items() if name in request["query"]}
        found = json.dumps({"data": {"question": None if slug == "missing" else asked}}, indent=1)
        status, body = self.server.faults.pop(0) if self.server.faults else (200, found)
        self.send_response(status)
        self.send_header("Retry-After", "7")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """Its `events` are the slugs that were asked for, and the seconds of each pause."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.events, server.faults = [], []
        monkeypatch.setenv(download.URL_VARIABLE, f"http://127.0.0.1:{server.server_port}/graphql/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr("time.sleep", server.events.append)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def slugs_in(path):
    return [problem.task_id for problem in FORMATS["leetcode"](path)]


def test_records_are_fetched_with_a_pause_and_only_once(server, tmp_path):
    assert slugs_in(fetch_records(["b", " A", "b", ""], tmp_path / "cache")) == ["b", "a"]
    assert slugs_in(fetch_records(["a", "c"], tmp_path / "cache")) == ["a", "c"]
    assert server.events == ["b", 1.0, "a", "c"]


def test_a_problem_may_be_named_by_its_url(tmp_path):
    url = "https://leetcode.com/problems/add-up/description/?envType=daily"
    assert slugs_in(fetch_records([url], tmp_path)) == ["add-up"]


def test_a_busy_server_is_given_the_time_that_it_asks_for(server, tmp_path):
    server.faults = [(429, "")]
    assert slugs_in(fetch_records(["a"], tmp_path)) == ["a"]
    assert server.events == ["a", 7, "a"]


@pytest.mark.parametrize("name", ["problems.jsonl", "data/problems", "../a", "two sum"])
def test_a_mistyped_path_is_sent_nowhere(server, tmp_path, name):
    with pytest.raises(InputError, match="there is no such file or folder"):
        fetch_records(["a", name], tmp_path)
    assert server.events == []


def test_an_unknown_slug_is_named_and_earlier_records_are_kept(tmp_path):
    with pytest.raises(InputError, match=r"missing: .*LeetCode has no such problem"):
        fetch_records(["a", "missing"], tmp_path)
    assert [file.name for file in tmp_path.iterdir()] == ["a.json"]


@pytest.mark.parametrize(
    ("faults", "message"),
    [
        ([(403, "")], "403"),
        ([(503, "")] * 4, "503"),
        ([(200, "<html>")], "is not JSON"),
        ([(200, '{"errors": ["bad query"]}')], "bad query"),
        ([(200, " " * (download.MAX_REPLY_BYTES + 1))], "over 4 MB"),
    ],
    ids=["refused", "down", "page", "errors", "huge"],
)
def test_a_bad_reply_is_reported_and_not_kept(server, tmp_path, faults, message):
    server.faults = list(faults)
    with pytest.raises(InputError, match=message):
        fetch_records(["a"], tmp_path)
    assert list(tmp_path.iterdir()) == []
