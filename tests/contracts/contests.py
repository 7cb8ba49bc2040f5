"""What holds of contest problems on both hosts. A site's judges need this package for them."""

import json
import re
from urllib.parse import urljoin

import pytest
import requests

from judge_executors.bundle import write_bundle
from tests.judge_executors import contest_problems as made
from tests.problem_importers.contests import packages


class ContestContract:
    @pytest.fixture
    def dataset(self, arena, tmp_path):
        for problem in (made.divisor(made.KATTIS_C), made.GUESS, made.SUBTASKS, made.IN_FILES):
            write_bundle(problem, tmp_path / problem.task_id)
        arena.run("import", "bundle", tmp_path, "--dataset", dataset := arena.new_name("set"))
        arena.publish(dataset)
        return dataset

    def test_verdicts_partial_scores_and_a_crash_that_only_curators_read(self, arena, dataset):
        expected = [
            ("divisor", "print(0)", "IE", None),
            ("divisor", made.LARGEST, "AC", 1),
            ("divisor", "print(1)", "WA", 0.25),
            ("guess", made.SEARCH, "AC", None),
            ("guess", "print('x', flush=True); input()", "WA", None),
            ("files", made.SUM_IN_FILES, "AC", None),
            ("subtasks", made.sum_failing_on(), "AC", 1),
            ("subtasks", made.sum_failing_on(1, 4, 6), "WA", 0.35),
        ]
        account, curator = arena.new_account(), arena.new_account(role="curator")
        samples = [{"task_id": task_id, "solution": source} for task_id, source, *_ in expected]
        lines = arena.evaluate(account["name"], dataset, *samples)
        assert [(line["verdict"], line.get("partial_score")) for line in lines] == [
            row[2:] for row in expected
        ]

        def read(at, reader):
            return arena.request(
                "GET", f"submission/{lines[at]['submission']}?reveal=true", reader["token"]
            ).json()

        assert [(each["name"], each["points"]) for each in read(-1, account)["groups"]] == [
            ("sample", 0),
            ("small", 20),
            ("large", 0),
            ("each", 15),
        ]
        arena.run("access", "--dataset", dataset, "--open")
        assert "checker failed" in read(0, account)["message"]
        assert "secret" not in json.dumps([lines, read(0, account)])
        assert "the answer was secret" in read(0, curator)["jury_message"]
        problem = arena.request("GET", f"problem/{read(5, account)['problem']}", account["token"]).json()
        assert problem["output_file"] == "output.txt" and "reads the file `input.txt`" in problem["statement"]

    def test_imported_packages_give_their_jurys_verdicts_and_show_their_figures(self, arena, tmp_path):
        for name, files in {"divisor": packages.POLYGON, "guess": packages.POLYGON_GUESS}.items():
            packages.write_zip(tmp_path / f"{name}$linux.zip", files)
        arena.run("import", "polygon", tmp_path, "--dataset", dataset := arena.new_name("set"))
        arena.publish(dataset)
        expected = [
            ("divisor", made.LARGEST, "AC"),
            ("divisor", made.SMALLEST_OF_SIX, "WA"),
            ("guess", packages.ASKS, "AC"),
            ("guess", "print('! 0')", "WA"),
        ]
        account = arena.new_account()
        samples = [{"task_id": task_id, "solution": source} for task_id, source, _ in expected]
        lines = arena.evaluate(account["name"], dataset, *samples)
        assert [line["verdict"] for line in lines] == [row[2] for row in expected]
        code = arena.request("GET", f"submission/{lines[0]['submission']}", account["token"]).json()[
            "problem"
        ]
        page = f"{arena.pages_url}problems/{code}/"
        figure = requests.get(
            urljoin(page, re.search(r'<img src="([^"]*/figures/[^"]*)"', requests.get(page).text)[1])
        )
        assert (figure.content, figure.headers["Content-Type"]) == (packages.PICTURE, "image/png")
        assert "sandbox" in figure.headers["Content-Security-Policy"]
        assert requests.get(f"{page}figures/other.png").status_code == 404
