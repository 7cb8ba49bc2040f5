"""A running arena as its users meet it: a command and a URL. It serves both hosts."""

import json
import secrets
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path

import requests

SUM = "print(sum(map(int, input().split())))"
WRONG = "print('Hello World')"


def apps_row(task_id, statement="Print the sum.", cases=(("1 2\n", "3\n"), ("5 7\n", "12\n")), **fields):
    tests = {"inputs": [given for given, _ in cases], "outputs": [wanted for _, wanted in cases]}
    return {"problem_id": task_id, "question": statement, "input_output": json.dumps(tests), **fields}


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def eventually(read, expected, seconds=120, every=0.3):
    """Asserts that `read()` comes to give `expected`."""
    deadline = time.monotonic() + seconds
    while (found := read()) != expected and time.monotonic() < deadline:
        time.sleep(every)
    assert found == expected


@dataclass
class Arena:
    command: list[str]
    url: str
    pages_url: str
    scratch: Path
    environment: dict[str, str] | None = field(default=None, repr=False)

    def run(self, *arguments, status=0):
        command = [*self.command, *map(str, arguments)]
        ran = subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=600)
        assert ran.returncode == status, ran.stderr
        assert "Traceback" not in ran.stderr
        return ran

    def json_lines(self, *arguments):
        return [json.loads(line) for line in self.run(*arguments, "--json").stdout.splitlines()]

    def request(self, method, route, token=None, **options):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        headers |= options.pop("headers", {})
        return requests.request(method, f"{self.url}/api/{route}", headers=headers, timeout=60, **options)

    def new_name(self, stem):
        """A site keeps what earlier runs of the tests made."""
        return f"{stem}{secrets.token_hex(3)}"

    def new_account(self, *options, role="generator"):
        return self.json_lines("account", "add", self.new_name("org/Model-"), "--role", role, *options)[0]

    def new_dataset(self, *rows, form="apps"):
        dataset = self.new_name("set")
        self.run("import", form, write_lines(self.scratch / "rows.jsonl", rows), "--dataset", dataset)
        self.publish(dataset)
        return dataset

    def publish(self, dataset):
        """Returns when everyone can see its problems and submit to them, as standalone they can at once."""

    def wait_for_judges(self, dataset):
        """A standalone arena can judge a problem at once."""

    def evaluate(self, model, dataset, *samples):
        path = write_lines(self.scratch / "samples.jsonl", samples)
        return self.json_lines("evaluate", path, "--model", model, "--dataset", dataset)

    def submit(self, account, problem, source, language="python"):
        """Gives the submission once it has a verdict."""
        body = {"problem": problem, "language": language, "source": source}
        response = self.request("POST", "submission", account["token"], json=body)
        assert response.status_code == 200, response.text
        route = f"submission/{response.json()['id']}"
        eventually(lambda: self.request("GET", route, account["token"]).json()["verdict"] is None, False)
        return self.request("GET", route, account["token"]).json()

    def board(self, dataset):
        """Each account's Challenge Score, solved and attempted, as the API has them now."""
        items = self.request("GET", "ranking", params={"dataset": dataset}).json()["items"]
        return {
            row["account"]: (round(row["challenge"], 2), row["solved"], row["attempted"]) for row in items
        }
