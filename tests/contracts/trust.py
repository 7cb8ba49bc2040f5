"""What intervals, leaks and checkpoints must do on both hosts."""

from tests.arena import SUM, WRONG, apps_row, write_lines


class TrustContract:
    def test_a_judged_model_is_placed_among_published_results(self, arena):
        dataset, model = arena.new_dataset(apps_row(1)), arena.new_name("placed-")
        arena.evaluate(model, dataset, {"task_id": 1, "solution": SUM})
        rows = [
            {"model": "Zoë", "task_id": 1, "pass_rate": 0.1},
            {"model": "other", "task_id": 1, "pass_rate": 0},
        ]
        file = write_lines(arena.scratch / f"{dataset}-published.jsonl", rows)
        for counted in ("imported", "unchanged"):
            assert arena.json_lines("import", "results", file, "--dataset", dataset)[0][counted] == 2
        query, token = {"dataset": dataset, "model": model}, arena.new_account()["token"]
        found = arena.request("GET", "published/ranking", token, params=query).json()["items"]
        assert [(row["account"], row["solved"]) for row in found] == [(model, 1), ("Zoë", 0.1), ("other", 0)]
        remote = "--url", arena.url, "--token", token
        assert arena.json_lines(
            "ranking", "--published", "--dataset", dataset, "--model", model, *remote
        ) == [found]
        arena.run("remove", "published", dataset, "--yes")

    def test_a_checkpoint_stays_as_it_was_but_drops_an_account_that_leaves(self, arena):
        dataset, name = arena.new_dataset(apps_row(1)), arena.new_name("paper-")
        solver, rival = arena.new_account(role="curator"), arena.new_account()

        def call(route, method="GET", **options):
            response = arena.request(method, route, solver["token"], **options)
            assert response.status_code == 200, response.text
            return response.json()

        def ours(rows):
            return {
                r["account"]: r["challenge"] for r in rows if r["account"] in (solver["name"], rival["name"])
            }

        arena.submit(solver, f"{dataset}1", SUM)
        taken = call("checkpoint", "POST", json={"name": name})
        arena.submit(rival, f"{dataset}1", WRONG)
        assert arena.request("POST", "checkpoint", solver["token"], json={"name": name}).status_code == 409
        assert arena.request("GET", f"checkpoint/{name}").json() == taken
        assert ours(taken["standings"]) == {solver["name"]: 0}
        assert [
            row["checkpoint"] for row in call("history", params={"account": solver["name"]})["items"]
        ] == [name]

        pair = {"first": solver["name"], "second": rival["name"]}
        assert call("comparison", params=pair)["gap"] == 1
        rates = call("pass-at-k", params={"dataset": dataset})["items"]
        assert sorted(row["pass_at_k"][0]["rate"] for row in rates) == [0, 1]
        adjusted = {row["account"]: row["points"] for row in call("ranking/adjusted")["items"]}
        assert adjusted[solver["name"]] == 3.5

        arena.run("account", "set", solver["name"], "--unranked")
        shown = call(f"checkpoint/{name}")
        assert (ours(shown["standings"]), shown["withheld"]) == ({}, 1)
        assert arena.request("GET", "history", params={"account": solver["name"]}).status_code == 404
