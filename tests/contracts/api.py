"""What the API, the clients and `--url` must do on both hosts. Each supplies `arena` and `page`."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from codearena.codearena import CodeArena

from codearena_dmoj import client
from codearena_dmoj.errors import Forbidden, Unauthenticated
from judge_executors.problem import Case
from tests.arena import SUM, WRONG, Arena, apps_row, eventually, write_lines

CASES = Case("1 2\n", "3\n"), Case("5 7\n", "12\n")


class ApiContract:
    @pytest.fixture(scope="class")
    @classmethod
    def accounts(cls, arena):
        return {role: arena.new_account(role=role) for role in ("generator", "curator")}

    @pytest.fixture
    def model(self, arena, accounts):
        return client.Arena(arena.url, accounts["generator"]["token"])

    @pytest.fixture
    def curator(self, arena, accounts):
        return client.Arena(arena.url, accounts["curator"]["token"])

    @pytest.fixture
    def problem(self, arena, curator):
        """Made as the paper has it: first the problem, then its cases."""
        dataset = arena.new_name("set")  # in the statement too, so that it is no copy of another test's
        new = client.NewProblem(dataset=dataset, task_id="1", statement=f"Print the sum for {dataset}.")
        made = curator.add_cases(curator.add_problem(new).id, CASES)
        arena.wait_for_judges(made.dataset)
        return made

    @pytest.fixture
    def laptop(self, arena, accounts, tmp_path):
        """The standalone command, on a machine that has no arena of its own."""
        home = tmp_path / "home"
        variables = {"CODEARENA_HOME": str(home), "CODEARENA_TOKEN": accounts["curator"]["token"]}
        command = [sys.executable, "-m", "codearena_dmoj.cli.main"]
        yield Arena(command, arena.url, "", tmp_path, os.environ | variables)
        assert not home.exists()

    def test_a_new_case_rejudges_what_was_accepted(self, model, curator, problem):
        sent = model.submit(problem.id, "Python 3", "print(3 if input() == '1 2' else 12)")
        judged = model.wait(sent.id, 120)
        assert (judged.verdict, judged.counted, len(judged.cases)) == ("AC", True, 2)
        curator.add_cases(problem.id, [Case("4 4\n", "8\n")])
        judged = model.wait(sent.id, 120)
        assert (judged.verdict, judged.passed, judged.total) == ("WA", 2, 3)
        assert [(row.solved, row.attempted) for row in model.ranking(dataset=problem.dataset)] == [(0, 1)]

    def test_racing_requests_give_one_counted_attempt_and_one_submission_a_key(
        self, arena, accounts, model, problem
    ):
        def send(key):
            body = {"problem": problem.id, "language": "python", "source": SUM, "idempotency_key": key}
            return arena.request("POST", "submission", accounts["generator"]["token"], json=body).json()["id"]

        with ThreadPoolExecutor(6) as threads:
            ids = list(threads.map(send, [problem.id + key for key in "abc" * 2]))
        assert ids[:3] == ids[3:]
        assert [each.counted for each in model.wait_for_all(sorted(set(ids)), 120)] == [True, False, False]
        assert len(list(model.submissions(problem=problem.id))) == 3

    def test_answers_open_when_the_embargo_ends_and_then_cost_the_attempt(self, model, curator, problem):
        theirs = curator.wait(curator.submit(problem.id, "python", SUM).id, 120).id
        curator.change_problem(problem.id, embargo_until="2999-01-01", is_opened=True)
        with pytest.raises(Forbidden, match="embargo"):
            list(model.cases(problem.id))
        assert model.submission(theirs, reveal=True).source is None
        curator.change_problem(problem.id, embargo_until=None)
        assert not model.problem(problem.id).has_seen_answers
        assert model.submission(theirs, reveal=True).source == SUM
        assert tuple(model.cases(problem.id)) == CASES
        copied = model.wait(model.submit(problem.id, "python", SUM).id, 120)
        assert (copied.verdict, copied.counted) == ("AC", False)
        assert len(model.ranking(dataset=problem.dataset)) == 1

    def test_signing_in(self, arena):
        account = arena.new_account(role="reader")
        arena.run("account", "set", account["name"], "--password", "only for tests")
        caller = client.Arena(arena.pages_url)
        with pytest.raises(Unauthenticated):
            caller.sign_in(account["name"], "guess")
        token = caller.sign_in(account["name"], "only for tests")
        assert [arena.request("GET", "problem/", each).status_code for each in (token, account["token"])] == [
            200,
            401,
        ]

    def test_the_paper_authors_client_works_unchanged(self, arena, accounts, problem):
        theirs = CodeArena(arena.url, accounts["generator"]["token"])
        (listed,) = theirs.get_problems({"code": problem.id})["data"]["objects"]
        details = theirs.get_problem(listed["code"])["data"]["object"]
        assert (details["description"], "PY3" in details["languages"]) == (problem.statement, True)

        # More than the two waiting submissions that a site allows a person: their script never waits.
        sent = [theirs.post_submission(problem.id, "Python 3", source) for source in (SUM, WRONG, SUM)]
        assert [each["status"] for each in sent] == ["success"] * 3

        def results():
            return [
                each["result"] for each in theirs.get_submissions({"problem": problem.id})["data"]["objects"]
            ]

        eventually(results, ["AC", "WA", "AC"])
        read = theirs.get_submission(sent[1]["data"]["object"]["id"])["data"]["object"]
        assert (read["status"], read["language"], read["problem"]) == ("D", "PY3", problem.id)
        assert [case["status"] for case in read["cases"]] in (["WA", "WA"], ["WA", "SC"])  # SC: on VNOI

        assert theirs.get_problem("nosuchproblem")["error"]["code"] == 404
        assert theirs.post_submission(problem.id, "Cobol", SUM)["status"] == "error"
        assert CodeArena(arena.url, "wrong").post_submission(problem.id, "PY3", SUM)["error"]["code"] == 401

    def test_the_docs_load_with_no_other_host(self, arena, page):
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(f"{arena.url}/api/docs")
        page.locator('[data-path="/api/submission/batch"]').wait_for()
        assert [url for url in asked if not url.startswith((arena.url, "data:"))] == []

    def test_import_evaluate_and_ranking_work_from_afar(self, arena, laptop):
        dataset, name, url = arena.new_name("set"), arena.new_name("org/Model-"), ("--url", arena.url)
        rows = [apps_row(n, solutions=json.dumps([code])) for n, code in enumerate([SUM, WRONG], 1)]
        importing = "import", "apps", write_lines(laptop.scratch / "rows.jsonl", rows), "--dataset", dataset
        (report,) = laptop.json_lines(*importing, "--verify", *url)
        assert (report["imported"], report["verified"], [each["id"] for each in report["suspect"]]) == (
            2,
            1,
            ["2"],
        )
        assert arena.json_lines(*importing)[0]["unchanged"] == 2
        arena.publish(dataset)

        samples = [{"task_id": 1, "response": f"```python\n{SUM}\n```"}, {"task_id": 9, "solution": SUM}]
        samples += [{"task_id": 2, "solution": WRONG}] * 2
        path = write_lines(laptop.scratch / "samples.jsonl", samples)
        evaluating = "evaluate", path, "--model", name, "--dataset", dataset
        lines = laptop.json_lines(*evaluating, *url)
        assert [line["verdict"] for line in lines] == ["AC", None, "WA", "WA"]
        assert arena.json_lines(*evaluating) == lines  # the times too: nothing ran again
        (board,) = laptop.json_lines("ranking", "--dataset", dataset, *url)
        assert [(row["account"], row["solved"], row["attempted"]) for row in board] == [(name, 1, 1)]
