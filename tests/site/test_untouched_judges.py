"""A site whose judges lack the package."""

import json
import os

import pytest

from tests.arena import SUM, apps_row, eventually, write_lines
from tests.site.test_judge_with_package import HUMANEVAL_ROW

pytestmark = pytest.mark.skipif(
    "CODEARENA_TEST_SITE_HAS_PACKAGE" in os.environ, reason="needs untouched judges"
)


def test_a_problem_that_no_judge_can_grade_is_not_offered(arena, service):
    dataset, model, person = arena.new_name("set"), arena.new_account(), arena.new_person()
    code, rows = f"{dataset}humaneval0", write_lines(arena.scratch / "rows.jsonl", [HUMANEVAL_ROW])
    assert "lack CodeArena" in arena.run("import", "humaneval", rows, "--dataset", dataset).stderr
    arena.run("publish", dataset)
    try:
        plain = f"{arena.new_dataset(apps_row(1))}1"  # so the judge has announced both
        assert "No judge is available" in person.session.get(f"{arena.url}/problem/{code}/submit").text
        body = {"problem": code, "language": "python", "source": "def double(x): return 2 * x"}
        refusal = arena.request("POST", "submission", model["token"], json=body)
        assert (refusal.status_code, "No judge can grade" in refusal.text) == (400, True)
        assert arena.submit(model, plain, SUM)["verdict"] == "AC"

        report = arena.run("doctor", "--json", status=1).stdout
        assert (json.loads(report)["ok"], "E008" in report, code in report) == (False, True, True)

        service("stop", "judge")
        service("start", "judge")
        eventually(lambda: arena.python(f"answer = Problem.objects.get(code='{code}').judges.count()"), 0)
    finally:
        arena.remove_dataset(dataset)


def test_a_solution_that_waits_is_no_fault_of_the_judge(arena):
    dataset = arena.new_dataset(apps_row(1, cases=[("1 2\n", "3\n")]))
    arena.python(f"Problem.objects.filter(code='{dataset}1').update(time_limit=1)")
    source = "import threading\nlock = threading.Lock()\nlock.acquire()\nlock.acquire()"
    assert arena.submit(arena.new_account(), f"{dataset}1", source)["verdict"] == "TLE"
