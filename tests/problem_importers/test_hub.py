import hashlib
import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

from problem_importers import InputError, hub
from problem_importers.rows import read_rows

DATA_SETS = {
    "one": ["README.md", "loader.py", "dataset_infos.json", "data/problems.jsonl"],
    "splits": ["train.jsonl", "test.jsonl", "test2.jsonl"],
    "configs": [
        f"{c}/{s}-0000{n}-of-00002.jsonl" for c in ("a", "b") for s in ("dev", "test") for n in (0, 1)
    ],
    "versions": ["loader.py", "test.jsonl", *(f"test{n}.jsonl" for n in (2, 3, 4))],
    "twice": ["test.jsonl", "data/test-00000-of-00001-5973903632b82d40.parquet"],
    "script": ["loader.py"],
}
COMMIT = "c" * 40


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        name, _, rest = self.path.partition("/datasets/me/")[2].partition("?")[0].partition("/")
        file = rest.removeprefix(f"resolve/{COMMIT}/")
        if name not in DATA_SETS:
            self.reply(500 if name == "down" else 404, {}, "RepoNotFound" if name != "down" else "")
        elif rest not in ("", "revision/v1", "revision/refs%2Fpr%2F6") and file not in DATA_SETS[name]:
            self.reply(404, {}, "RevisionNotFound")
        elif self.path.startswith("/api/"):
            files = [{"rfilename": each} for each in DATA_SETS[name]]
            self.reply(200, {"id": f"me/{name}", "sha": COMMIT, "siblings": files})
        else:
            self.server.fetched += [file] * (self.command == "GET")
            self.reply(200, {"file": file})

    do_HEAD = do_GET

    def reply(self, status, content, error=""):
        body = json.dumps(content).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", hashlib.sha1(body).hexdigest())
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("X-Error-Code", error)
        self.end_headers()
        self.wfile.write(body if self.command == "GET" else b"")

    def log_message(self, *arguments):
        pass


def only_for(address, look_up):
    def guarded(host, port, *arguments):
        if (host, port) != address:
            pytest.fail(f"the client tried to reach {host}")
        return look_up(host, port, *arguments)

    return guarded


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.fetched = []
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        endpoint = f"http://127.0.0.1:{server.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, endpoint)
        monkeypatch.setattr(socket, "getaddrinfo", only_for(server.server_address, socket.getaddrinfo))
        monkeypatch.setattr(constants, "ENDPOINT", endpoint)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path / "assets"))
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        yield server
        server.shutdown()


def files_at(address):
    return [row.fields["file"] for row in read_rows(hub.download(address))]


@pytest.mark.parametrize(
    ("address", "files"),
    [
        ("hf:me/one", ["data/problems.jsonl"]),
        ("hf:me/splits@v1/train", ["train.jsonl"]),
        ("hf:me/splits/test", ["test.jsonl"]),
        ("hf:me/splits@refs/pr/6/train", ["train.jsonl"]),
        ("hf:me/one@refs/pr/6", ["data/problems.jsonl"]),
        ("hf:me/one@refs%2Fpr%2F6", ["data/problems.jsonl"]),
        ("hf:me/versions", ["test.jsonl", "test2.jsonl", "test3.jsonl", "test4.jsonl"]),
        ("hf:me/versions/release_latest", ["test.jsonl", "test2.jsonl", "test3.jsonl", "test4.jsonl"]),
        ("hf:me/versions/release_v1", ["test.jsonl"]),
        ("hf:me/versions/release_v3/test", ["test.jsonl", "test2.jsonl", "test3.jsonl"]),
        ("hf:me/versions/v3", ["test3.jsonl"]),
        ("hf:me/versions/v2_v3", ["test2.jsonl", "test3.jsonl"]),
        ("hf:me/twice/test.jsonl", ["test.jsonl"]),
        ("hf:me/splits/test.jsonl", ["test.jsonl"]),
        ("hf:me/configs/b/test", ["b/test-00000-of-00002.jsonl", "b/test-00001-of-00002.jsonl"]),
    ],
)
def test_only_the_chosen_files_are_fetched_and_only_once(server, address, files):
    assert files_at(address) == files_at(address) == server.fetched == files


def test_a_split_in_the_cache_does_not_leak_into_another():
    files_at("hf:me/versions")
    assert files_at("hf:me/versions/release_v2") == ["test.jsonl", "test2.jsonl"]


@pytest.mark.parametrize("address", ["hf:me/twice", "hf:me/twice/test", "hf:me/twice/data/test"])
def test_a_split_that_is_there_in_two_formats_is_fetched_once(server, address):
    assert hub.download(address).suffix == ".parquet" and len(server.fetched) == 1


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("hf:me/splits", "several splits.*: hf:me/splits/test, hf:me/splits/train$"),
        ("hf:me/configs/test", "several splits.*: hf:me/configs/a/test, hf:me/configs/b/test$"),
        ("hf:me/splits/dev", "it has no dev. Choose one of: hf:me/splits/test"),
        ("hf:me/versions/release_v5", "it has no release_v5"),
        ("hf:me/script", "it has no JSON"),
        ("hf:me/missing", "no such data set"),
        ("hf:me/one@v9", "no revision v9"),
        ("hf:me/down", "cannot be downloaded.*500"),
        ("hf:me", "write it as hf:OWNER/NAME"),
    ],
)
def test_a_bad_address_is_refused_before_any_download(server, address, message):
    with pytest.raises(InputError, match=message):
        hub.download(address)
    assert server.fetched == []
