"""Failure classes, lint findings and the report, on either host."""

import json

from tests.arena import SUM, apps_row, eventually


class AnalysisContract:
    def test_failures_are_classed_linted_and_reported(self, arena):
        statement = "Print the sum.\n\n-----Examples-----\nInput\n1 2\n\nOutput\n3\n"
        dataset = arena.new_dataset(
            *(apps_row(number, statement, difficulty="interview") for number in (1, 2))
        )
        arena.run("access", "--dataset", dataset, "--open")  # or a site would quote no message
        account = arena.new_account()
        sources = {
            SUM: None,
            "print(0)": "wrong_on_examples",
            "import os\nprint(3)": "wrong_on_hidden_only",
            "print([sum(map(int, input().split()))])": "output_format",
            "print(csv.QUOTE_ALL)": "missing_import",
            "print([][1])": "exception",
        }
        samples = [{"task_id": 1, "solution": source} for source in sources]
        samples += [
            {"task_id": 2, "solution": "print([][2])"},
            {"task_id": 2, "response": "```python\nprint(1"},
        ]
        lines = arena.evaluate(account["name"], dataset, *samples)
        assert [line["failure"] for line in lines] == [*sources.values(), "exception", "truncated"]

        def report():
            return arena.request("GET", "report", account["token"], params={"model": account["name"]}).json()

        eventually(lambda: report()["lint"][0]["analysed"], 7)  # with no command, in the background
        found = report()
        assert found == json.loads(arena.run("report", "--model", account["name"], "--json").stdout)
        assert [(each["values"], each["solved"], each["attempts"]) for each in found["crossed"]] == [
            (["python", "interview"], 1, 8)
        ]
        assert found["failures"][0]["exceptions"] == {"IndexError": 2}
        assert [(each["failure"], each["problems"]) for each in found["messages"]] == [("exception", 2)]
        assert {each["rule"] for each in found["lint"][0]["rules"]} >= {"F401", "F821"}
