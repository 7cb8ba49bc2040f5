"""What the API shows of tests and solutions, and what that costs."""

import json

import pytest

from codearena_dmoj.board.changes import mark_changed
from codearena_dmoj.models import Showing, StoredProblem, Submission, Transcript
from codearena_dmoj.problems.storage import store_problem
from judge_executors.problem import Case, Reference
from problem_importers import FORMATS
from problem_importers.locations import locate
from tests.arena import SUM, apps_row, write_lines
from tests.codearena_dmoj.caller import Caller
from tests.codearena_dmoj.helpers import add_problem, add_result

CASES = [{"verdict": "AC", "output": "example output"}, {"verdict": "WA", "stderr": "SECRET input"}]
COSTLY = ["problem/apps1/case", "problem/apps1/reference", "problem/apps1/bundle"]


@pytest.fixture
def viewer(empty_home):
    return Caller("generator")


@pytest.fixture
def theirs(viewer):
    cases = Case("1 2\n", "3\n"), Case("SECRET input", "SECRET output")
    problem = add_problem(1, cases=cases, example_count=1, references=(Reference("python", "SECRET"),))
    secrets = {"source": "SECRET", "message": "SECRET", "metadata": {"note": "SECRET"}, "cases": CASES}
    submission = add_result("author", problem, "WA", **secrets)
    Transcript.objects.create(submission=submission, reply="SECRET")
    return f"submission/{submission.pk}"


def next_attempt_counts(viewer):
    made = viewer.send("submission", {"problem": "apps1", "language": "python", "source": SUM})
    Submission.objects.filter(id=made["id"]).update(verdict="AC", is_solved=True, cpu_ms=1)
    mark_changed(StoredProblem.objects.all())
    read = viewer.read(f"submission/{made['id']}")
    assert (
        read["counted"] == (read["not_counted"] is None) != viewer.read("problem/apps1")["has_seen_answers"]
    )
    return read["counted"]


def test_lists_statements_and_examples_hold_no_secret_and_cost_nothing(viewer, theirs):
    routes = ["problem", "problem/apps1", "problem/apps1/case?limit=1", "problem/apps1/submission"]
    routes += [
        "submission",
        theirs,
        f"{theirs}?reveal=false",
        "v2/problem/apps1",
        "v2/submissions",
        f"v2/{theirs}",
    ]
    assert "SECRET" not in json.dumps([viewer.read(route) for route in routes])
    assert [case["input"] for case in viewer.read("problem/apps1")["examples"]] == ["1 2\n"]
    assert next_attempt_counts(viewer)


@pytest.mark.parametrize("route", [*COSTLY, None])
def test_answers_are_open_and_say_that_they_cost_later_attempts(viewer, theirs, route):
    response = viewer.call("GET", route or f"{theirs}?reveal=true")
    assert "will not count" in (response.get("CodeArena-Notice") or response.json()["notice"])
    assert response["Content-Type"] == "application/zip" or b"SECRET" in response.content
    assert not next_attempt_counts(viewer)


def test_ones_own_output_on_hidden_cases_comes_only_when_asked_for(viewer, theirs):
    Submission.objects.update(account=viewer.account)
    own = viewer.read(theirs)
    assert (own["source"], own["job"]["reply"], own["notice"]) == ("SECRET", "SECRET", None)
    assert (own["cases"][0]["output"], own["cases"][1]["stderr"]) == ("example output", None)
    assert not Showing.objects.exists()
    assert viewer.read(f"{theirs}?reveal=true")["cases"][1]["stderr"] == "SECRET input"
    assert Showing.objects.exists()


def test_where_all_cases_run_in_one_process_even_an_examples_output_is_hidden(viewer, theirs):
    Submission.objects.update(account=viewer.account)
    StoredProblem.objects.update(kind="function")
    assert viewer.read(theirs)["cases"][0]["output"] is None


def test_an_embargo_closes_everything_but_to_curators_and_costs_nothing(viewer, theirs, run):
    assert run("access", "1", "--embargo-until", "2999-01-01").stdout == "Changed 1.\n"
    for route in COSTLY:
        assert "until 2999-01-01" in viewer.refusal("GET", route, status=403)
    assert "SECRET" not in json.dumps(viewer.read(f"{theirs}?reveal=true"))
    assert next_attempt_counts(viewer)
    curator = Caller("curator")
    assert curator.read(f"{theirs}?reveal=true")["source"] == "SECRET"

    assert curator.call("PATCH", "problem/apps1", {"is_opened": True}).json()["embargo_until"] == "2999-01-01"
    curator.call("PATCH", "problem/apps1", {"embargo_until": None})
    assert viewer.read(COSTLY[0])["count"] == 2


def test_an_embargo_hides_ones_own_output_too(viewer, theirs, run):
    Submission.objects.update(account=viewer.account)
    run("access", "--dataset", "apps", "--embargo-until", "2999-01-01")
    assert viewer.read(f"{theirs}?reveal=true")["cases"][1]["stderr"] is None
    run("access", "--dataset", "apps", "--lift-embargo")
    assert viewer.read(f"{theirs}?reveal=true")["cases"][1]["stderr"] == "SECRET input"


def test_an_import_can_start_under_embargo_and_an_update_keeps_it(viewer, run, tmp_path):
    run("import", "apps", write_lines(tmp_path / "1.jsonl", [apps_row(1)]), "--embargo-until", "2999-01-01")
    run("import", "apps", write_lines(tmp_path / "2.jsonl", [apps_row(1, cases=[("0 0", "0")])]))
    viewer.call("GET", "problem/apps1/case", status=403)


def test_a_tasks_hidden_tests_stay_closed_until_opened(viewer, run):
    bundle = next(FORMATS["tasks"](locate("tasks", "builtin")))
    code = store_problem("tasks", bundle, "hash").code
    shown = viewer.read(f"problem/{code}")
    assert (shown["starter_files"], shown["public_tests"]) == (bundle.task.starter, bundle.task.public)
    assert not any(name in json.dumps(shown) for name in bundle.task.hidden)
    for route in ("case", "bundle"):
        assert "closed" in viewer.refusal("GET", f"problem/{code}/{route}", status=403)
    run("access", code, "--open")
    assert viewer.read(f"problem/{code}/case")["count"] == len(bundle.cases)
