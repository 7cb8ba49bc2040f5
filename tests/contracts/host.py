"""What must hold on both hosts. Each host's tests inherit this class, and supply `arena` and `page`."""

import pytest

from tests.arena import SUM, WRONG, apps_row, eventually, write_lines


class HostContract:
    @pytest.fixture
    def dataset(self, arena):
        return arena.new_dataset(apps_row(1), apps_row(2, "Print the sum again."))

    def test_importing_again_changes_nothing(self, arena):
        rows = write_lines(arena.scratch / "again.jsonl", [apps_row(1), apps_row(2, cases=[])])
        command = "import", "apps", rows, "--dataset", arena.new_name("set")
        (first,), (second,) = arena.json_lines(*command), arena.json_lines(*command)
        assert (first["imported"], first["updated"], first["unchanged"]) == (1, 0, 0)
        assert (second["imported"], second["updated"], second["unchanged"]) == (0, 0, 1)
        assert [skipped["id"] for skipped in second["skipped"]] == ["2"]

    def test_evaluate_reports_in_order_and_adds_nothing_the_second_time(self, arena, dataset):
        model = arena.new_name("org/Model-")
        samples = [
            {"task_id": 1, "solution": SUM},
            {"task_id": "2", "solution": WRONG},
            {"task_id": 99, "solution": SUM},
            {"task_id": 2, "solution": "int main( {", "language": "C++"},
            {"task_id": 2, "solution": SUM},
        ]
        first = arena.evaluate(model, dataset, *samples)
        assert [(line["task_id"], line["verdict"], line["passed"], line["total"]) for line in first] == [
            *[("1", "AC", 2, 2), ("2", "WA", 0, 2), ("99", None, None, None)],
            *[("2", "CE", 0, 2), ("2", "AC", 2, 2)],
        ]
        assert arena.board(dataset) == {model: (0, 1, 2)}  # only the first attempt at 2 counts
        assert arena.evaluate(model, dataset, *samples) == first  # the times too: nothing ran again

    def test_the_board_moves_as_verdicts_arrive(self, arena, dataset):
        model, person = arena.new_account(), arena.new_account("--human")
        problem = f"{dataset}1"
        solved = arena.submit(model, problem, SUM)
        assert (solved["verdict"], solved["counted"], solved["source"]) == ("AC", True, SUM)
        assert arena.board(dataset) == {model["name"]: (0, 1, 1)}

        assert arena.submit(person, problem, WRONG)["verdict"] == "WA"
        assert arena.board(dataset) == {model["name"]: (2.5, 1, 1), person["name"]: (0, 0, 1)}

        assert arena.submit(model, problem, WRONG)["counted"] is False
        assert arena.submit(person, problem, SUM)["counted"] is True
        assert arena.board(dataset) == {model["name"]: (0, 1, 1), person["name"]: (0, 1, 1)}

        arena.run("account", "set", person["name"], "--unranked")
        eventually(lambda: arena.board(dataset), {model["name"]: (0, 1, 1)})

    def test_new_tests_rejudge_what_was_submitted(self, arena, dataset):
        model = arena.new_name("model")
        lucky = "print(3 if input() == '1 2' else 12)"
        assert arena.evaluate(model, dataset, {"task_id": 1, "solution": lucky})[0]["verdict"] == "AC"
        harder = apps_row(1, cases=[("1 2\n", "3\n"), ("4 4\n", "8\n")])
        rows = write_lines(arena.scratch / "harder.jsonl", [harder])
        assert arena.json_lines("import", "apps", rows, "--dataset", dataset)[0]["updated"] == 1
        eventually(lambda: arena.board(dataset), {model: (0, 0, 1)})

    def test_tokens_and_roles(self, arena, dataset):
        reader = arena.new_account(role="reader")
        body = {"problem": f"{dataset}1", "language": "python", "source": SUM}

        def status_of(token):
            response = arena.request("POST", "submission/", token, json=body)
            assert response.ok or response.json()["error"]["code"] == response.status_code
            return response.status_code

        assert [status_of(token) for token in (None, "short", "A" * 48, reader["token"])] == [
            401,
            401,
            401,
            403,
        ]
        (renewed,) = arena.json_lines("account", "set", reader["name"], "--role", "curator", "--new-token")
        assert (status_of(reader["token"]), status_of(renewed["token"])) == (401, 200)
        arena.run("account", "set", reader["name"], "--inactive")
        assert status_of(renewed["token"]) == 401

    def test_the_ranking_page_shows_the_board_and_names_stay_text(self, arena, dataset, page):
        winner, loser = arena.new_name("<img src=x onerror=alert(1)>"), arena.new_name("model")
        arena.evaluate(winner, dataset, {"task_id": 1, "solution": SUM})
        arena.evaluate(loser, dataset, {"task_id": 1, "solution": WRONG})
        page.goto(arena.pages_url)
        page.get_by_label("Data set").select_option(dataset)
        page.get_by_role("button", name="Show").click()
        page.wait_for_url(f"**dataset={dataset}**")
        cells = "th, td:not(.rank, .points, .drawn, .rating), td:not(.rating) strong"
        assert [row.locator(cells).all_inner_texts() for row in page.locator(".arena tbody tr").all()] == [
            ["1", winner, "3.50", "2.50", "1.00", "1", "1", "50%"],
            ["2", loser, "0.00", "0.00", "0.00", "0", "1", "50%"],
        ]
