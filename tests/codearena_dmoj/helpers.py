"""Short ways to fill an arena."""

import json

from codearena_dmoj.accounts import model_account
from codearena_dmoj.board.changes import mark_origins_changed
from codearena_dmoj.models import Submission
from codearena_dmoj.problems.storage import store_problem
from judge_executors.bundle import content_hash
from judge_executors.problem import Case, Problem
from tests.arena import write_lines


def add_problem(task_id, dataset="apps", **fields):
    fields = {"statement": "Print the sum.", "cases": (Case("1 2\n", "3\n"), Case("5 7\n", "12\n")), **fields}
    bundle = Problem(str(task_id), **fields)
    return store_problem(dataset, bundle, content_hash(bundle))


def add_result(model, problem, verdict="AC", cpu_ms=10, language="python", **columns):
    """A submission as if it had been judged, for tests of what comes after the sandbox."""
    is_solved = None if verdict is None else verdict == "AC"
    columns |= {"verdict": verdict, "is_solved": is_solved, "cpu_ms": cpu_ms, "language": language}
    mark_origins_changed([problem.origin])
    return Submission.objects.create(account=model_account(model), problem=problem, **columns)


def evaluate(run, folder, model, samples, *options):
    ran = run(
        "evaluate", write_lines(folder / "samples.jsonl", samples), "--model", model, "--json", *options
    )
    return [json.loads(line) for line in ran.stdout.splitlines()]


def board(run, *filters):
    return {row["account"]: row for row in json.loads(run("ranking", "--format", "json", *filters).stdout)}
