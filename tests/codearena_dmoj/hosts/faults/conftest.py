"""An arena of real processes, to be broken."""

import json
import os
import re
import sqlite3
import subprocess
from contextlib import closing

import psycopg
import pytest

from judge_executors.bundle import write_bundle
from judge_executors.problem import Case, Limits, Problem
from tests.arena import Arena, eventually, write_lines
from tests.codearena_dmoj.conftest import COMMAND
from tests.processes import let_go, working_in
from tests.services import running_postgres, running_redis

JUDGED = "select verdict from codearena_submission order by id"


class Lab(Arena):
    def __init__(self, folder, **variables):
        self.temporary = folder / "tmp"
        self.temporary.mkdir()
        variables |= {"CODEARENA_HOME": str(folder / "home"), "TMPDIR": str(self.temporary)}
        super().__init__(COMMAND, "", "", folder, os.environ | variables)
        self.started = []

    def start(self, *arguments, **variables):
        """Its `log` and `output` are files."""
        log, output = (self.scratch / f"{len(self.started)}.{end}" for end in ("log", "out"))
        with log.open("w") as stderr, output.open("w") as stdout:
            command = [*COMMAND, *map(str, arguments)]
            process = subprocess.Popen(
                command, env=self.environment | variables, stdout=stdout, stderr=stderr
            )
        process.log, process.output = log, output
        self.started.append(process)
        return process

    def serve(self, *options):
        server = self.start("serve", "--port", "0", *(options or ("--jobs", "1")))
        self.url = wait_for_log(server, r"Serving on (http://[\d.:]+)")[1]
        self.pages_url = f"{self.url}/"
        return server

    def worker(self, name, *languages, jobs=1, timeout=20):
        """With an empty home of its own."""
        home = self.scratch / f"home-of-{name}"
        home.mkdir()
        (home / "settings.yml").write_text(f"worker_timeout_seconds: {timeout}")
        options = [f"--language={language}" for language in languages or ["python"]]
        worker = self.start("worker", "--name", name, "--jobs", jobs, *options, CODEARENA_HOME=str(home))
        wait_for_log(worker, "judges")
        return worker

    def bundle(self, answer="3\n", task_id="sum", folder=None):
        """Its time limit lets a held submission wait."""
        folder = folder or self.scratch / self.new_name("bundle")
        write_bundle(Problem(task_id, "Add.", (Case("1 2\n", answer),), limits=Limits(60)), folder)
        return folder

    def import_sum(self, answer="3\n"):
        return self.json_lines("import", "bundle", self.bundle(answer), "--dataset", "lab")[0]

    def start_evaluating(self, *sources, model="model", jobs=1, language="python", **variables):
        comment = "#" if language == "python" else "//"  # so that each is judged, though they are alike
        samples = [
            {"task_id": "sum", "solution": f"{source}\n{comment} {number}", "language": language}
            for number, source in enumerate(sources)
        ]
        path = write_lines(self.scratch / f"samples-{len(self.started)}.jsonl", samples)
        return self.start("evaluate", path, "--model", model, "--jobs", jobs, "--json", **variables)

    def send(self, account, source, language="python"):
        body = {"problem": "sum", "language": language, "source": source}
        return self.request("POST", "submission", account["token"], json=body)

    def column(self, query):
        url = self.environment.get("CODEARENA_DATABASE_URL")
        database = psycopg.connect(url) if url else sqlite3.connect(self.scratch / "home" / "arena.sqlite3")
        with closing(database):
            return [value for (value,) in database.execute(query)]

    def letting_go(self, read, expected):
        """As `eventually`. Whatever is held goes on meanwhile."""

        def let_go_and_read():
            for process in self.started:
                assert "Traceback" not in process.log.read_text()
                if process.poll() is None:
                    let_go("held", process.pid)
            return read()

        eventually(let_go_and_read, expected, every=0.05)

    def verdicts_of(self, evaluation):
        self.letting_go(lambda: evaluation.poll() is None, False)
        assert evaluation.returncode == 0, evaluation.log.read_text()
        return [json.loads(line)["verdict"] for line in evaluation.output.read_text().splitlines()]

    def assert_nothing_lost(self, *verdicts):
        """Each submission has its one result, the board equals a rebuild, and nothing is left behind."""
        self.letting_go(lambda: self.column(JUDGED), list(verdicts))
        for unfinished in ("submission where time_state = 'queued'", "claim"):
            self.letting_go(lambda table=unfinished: self.column(f"select 1 from codearena_{table}"), [])
        self.stop()
        board = self.json_lines("ranking")
        self.run("rescore")
        assert self.json_lines("ranking") == board
        self.assert_nothing_left()
        for process in self.started:
            assert "Traceback" not in process.log.read_text()

    def assert_nothing_left(self):
        eventually(
            lambda: (working_in(self.temporary.resolve()), list(self.temporary.iterdir())),
            ([], []),
            seconds=30,
        )

    def stop(self):
        for process in self.started:
            process.terminate()
        for process in self.started:
            process.wait(60)


def wait_for_log(process, pattern):
    eventually(lambda: process.poll() is not None or bool(re.search(pattern, process.log.read_text())), True)
    found = re.search(pattern, process.log.read_text())
    assert found, process.log.read_text()
    return found


def kill(process):
    process.kill()
    process.wait()


@pytest.fixture
def lab(tmp_path):
    """On SQLite and the embedded pool."""
    lab = Lab(tmp_path)
    yield lab
    lab.stop()


@pytest.fixture(scope="module")
def postgres():
    with running_postgres() as postgres:
        yield postgres


@pytest.fixture
def redis():
    with running_redis() as redis:
        yield redis


@pytest.fixture
def fleet(tmp_path, postgres, redis):
    """On PostgreSQL and Redis, with no worker yet."""
    lab = Lab(tmp_path, CODEARENA_DATABASE_URL=postgres.new_database(), CODEARENA_BROKER_URL=redis.url)
    yield lab
    lab.stop()
