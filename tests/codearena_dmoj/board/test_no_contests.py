"""Contests are a site's, and tests/site has their tests. A standalone arena says so."""

import pytest

from tests.arena import apps_row, write_lines


@pytest.mark.parametrize("command", [["ranking"], ["run", "--model", "m"]])
def test_a_command_refuses_a_contest(run, tmp_path, command):
    run("import", "apps", write_lines(tmp_path / "problems.jsonl", [apps_row(1)]))
    assert "a DMOJ site" in run(*command, "--contest", "cup", status=2).stderr


def test_the_ranking_offers_no_contest_and_finds_none(client):
    assert b'name="contest"' not in client.get("/").content
    assert client.get("/api/ranking", {"contest": " "}).json() == {"items": [], "count": 0}
    for path in ("/", "/ranking.csv", "/api/ranking"):
        response = client.get(path, {"contest": "cup"})
        assert (response.status_code, b"only a DMOJ site" in response.content) == (404, True)
