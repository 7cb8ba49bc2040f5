"""A filter that is not known is an error, and never the whole list."""

import re

import pytest

from tests.codearena_dmoj.caller import Caller
from tests.codearena_dmoj.helpers import add_problem, add_result

REQUIRED = {"first": "a", "second": "b", "by": "model", "account": "a", "dataset": "apps"}


@pytest.fixture
def curator(empty_home):
    problem = add_problem(1)
    for model, verdict in [("a", "AC"), ("b", "WA"), ("c", "WA")]:
        add_result(model, problem, verdict)
    return Caller("curator")


def test_every_route_that_reads_refuses_it(curator):
    routes = {"v2/problems": {}, "v2/submissions": {}}
    for path, methods in curator.read("openapi.json")["paths"].items():
        if "get" in methods:
            needed = [each["name"] for each in methods["get"]["parameters"] if each["required"]]
            route = re.sub(r"{\w+}", "1", path.removeprefix("/api/"))
            routes[route] = {name: REQUIRED[name] for name in needed if name in REQUIRED}
    assert len(routes) > 20
    for route, query in routes.items():
        assert "no filter 'colour'" in curator.refusal("GET", route, data=query | {"colour": "X"}), route
    assert "language, dataset, tag" in Caller().refusal("GET", "ranking?datset=apps")


def test_the_ranking_is_whole_unless_it_is_paged(curator):
    assert [row["account"] for row in curator.read("ranking")["items"]] == ["a", "b", "c"]
    page = curator.read("ranking?limit=1&offset=1")
    assert ([row["account"] for row in page["items"]], page["count"]) == (["b"], 3)


@pytest.mark.parametrize(
    "path", ["", "ranking.csv", "pass-at-k/", "leaks/", "history/", "slices/", "problems/", "submissions/"]
)
def test_a_page_refuses_it_but_not_what_a_shared_link_gains(curator, path):
    assert curator.get(f"/{path}?colour=X").status_code == 400
    assert curator.get(f"/{path}?utm_source=news&fbclid=1&page=1").status_code == 200
