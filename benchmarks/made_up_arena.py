"""Fills an empty home with seeded accounts, problems and judged jobs. Nothing is run.

CODEARENA_HOME=FOLDER python -m benchmarks.made_up_arena SCALE

Each model tries 3,000 problems in one of five languages, and the other submissions are second samples. One
problem in ten is a copy. Submissions are stored in random order, which is the worst for every read.
"""

import datetime
import json
import os
import random
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import exp

import django
from django.db import connection, transaction
from django.db.models import Model

from codearena_dmoj.common.batches import batches

ACCOUNTS, PROBLEMS, JOBS = 100, 3000, 325_000
NEWCOMER = "newcomer"  # the account whose verdicts a benchmark may add
LANGUAGES = ("python", "cpp", "java", "go", "rust")
FAILURES = (
    {"verdict": "WA", "failure": "wrong_on_examples"},
    {"verdict": "WA", "failure": "wrong_on_hidden_only"},
    {"verdict": "TLE", "failure": "timeout"},
    {"verdict": "IR", "failure": "exception", "exception": "KeyError"},
    {"verdict": "CE", "failure": "syntax_error"},
)


def prepare(scale: int) -> None:
    """A home that is filled already only loses what the newcomer did."""
    from codearena_dmoj.board.changes import mark_changed
    from codearena_dmoj.hosts.start import installed_host
    from codearena_dmoj.models import StoredProblem, Submission

    installed_host().prepare()
    if not StoredProblem.objects.exists():
        fill(scale)
    added = Submission.objects.filter(account__name=NEWCOMER)
    if Submission.objects.count() - added.count() != JOBS * scale:
        sys.exit("This home was not made by this benchmark at this scale.")
    mark_changed(StoredProblem.objects.filter(id__in=added.values("problem")))
    added.delete()


def fill(scale: int) -> None:
    """`scale` multiplies the accounts, the problems and the jobs alike."""
    from codearena_dmoj.accounts import model_account
    from codearena_dmoj.models import Analysis, StoredLintFinding, StoredProblem, Submission

    draw = random.Random(0)
    with _in_bulk(Submission), transaction.atomic():
        accounts = {model_account(f"model{n}").pk: draw.gauss(0, 1) for n in range(ACCOUNTS * scale)}
        stored = StoredProblem.objects.bulk_create(
            (StoredProblem(**_problem(n, draw)) for n in range(PROBLEMS * scale)), 500
        )
        problems = {problem.pk: draw.gauss(0, 1.5) for problem in stored}
        _insert(Submission(source="x" * 800), _jobs(accounts, problems, JOBS * scale, draw))
        ids = list(Submission.objects.order_by("id").values_list("id", flat=True))
        _insert(Analysis(linter="linter"), ({"submission_id": pk, "finding_count": pk % 3} for pk in ids))
        findings = (
            {"analysis_id": pk, "rule": f"R{draw.randrange(37)}"} for pk in ids for _ in range(pk % 3)
        )
        _insert(StoredLintFinding(severity="warning", line=1), findings)


@contextmanager
def _in_bulk(table: type[Model]) -> Iterator[None]:
    cursor = connection.cursor()
    if connection.vendor != "sqlite":
        yield
        cursor.execute("ANALYZE")  # PostgreSQL would soon do it by itself
        return
    # Indexes are much quicker to make afterwards, and a log would write everything twice.
    of_table = "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql NOT NULL AND tbl_name = %s"
    indexes = dict(cursor.execute(of_table, [table._meta.db_table]).fetchall())
    for statement in ("PRAGMA journal_mode = MEMORY", *(f"DROP INDEX {name}" for name in indexes)):
        cursor.execute(statement)
    yield
    for statement in (*indexes.values(), "PRAGMA journal_mode = WAL"):
        cursor.execute(statement)


def _problem(number: int, draw: random.Random) -> dict[str, object]:
    """One in ten is a copy of a problem in another data set."""
    return dict(
        **dict.fromkeys(["code", "task_id", "title"], f"p{number}"),
        origin=f"p{number - (number % 10 == 9)}",
        dataset=f"set{number % 4}",
        difficulty=draw.choice(["easy", "medium", "hard"]),
        date=datetime.date(2021, 1, 1) + datetime.timedelta(draw.randrange(1460)),
        tags=[f"tag{tag}" for tag in draw.sample(range(50), 2)] + ["array"] * (number % 2),
        human_acceptance=draw.random(),
        statement="x" * 2000,
    )


def _jobs(
    abilities: dict[int, float], difficulties: dict[int, float], count: int, draw: random.Random
) -> Iterator[dict[str, object]]:
    """In random order, so that neither a model's nor a problem's rows lie together."""
    problems = list(difficulties)
    pairs = [(account, problem) for account in abilities for problem in draw.sample(problems, PROBLEMS)]
    pairs += draw.sample(pairs, count - len(pairs))
    draw.shuffle(pairs)
    cases = json.dumps([{"verdict": "AC", "cpu_ms": 1.5}] * 20)
    tried = set()
    for account, problem in pairs:
        ms = draw.lognormvariate(3, 1)
        job = {"account_id": account, "problem_id": problem, "language": draw.choice(LANGUAGES)}
        job |= {"cases": cases, "cpu_ms": ms, "wall_ms": ms + 20}
        question = account, problem, job["language"]
        time_state = "rough" if question in tried else ""  # only what may count is timed again
        tried.add(question)
        if draw.random() < 1 / (1 + exp(difficulties[problem] - abilities[account])):
            yield job | {"verdict": "AC", "is_solved": True, "time_method": "cpu", "time_state": time_state}
        else:
            failure = draw.choice(FAILURES)
            message = f"message {draw.randrange(30)}" if failure["verdict"] in ("IR", "CE") else ""
            yield job | failure | {"is_solved": False, "failure_message": message}


def _insert(blank: Model, rows: Iterable[dict[str, object]]) -> None:
    """The ORM would take minutes to build so many rows."""
    fields = [field for field in blank._meta.concrete_fields if field.column != "id"]
    usual = {each.column: each.get_db_prep_save(getattr(blank, each.attname), connection) for each in fields}
    columns, marks = ", ".join(map(connection.ops.quote_name, usual)), ", ".join(["%s"] * len(usual))
    with connection.cursor() as cursor:
        for batch in batches((list((usual | row).values()) for row in rows), 5000):
            cursor.executemany(f"INSERT INTO {blank._meta.db_table} ({columns}) VALUES ({marks})", batch)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "codearena_dmoj.hosts.standalone.settings"
    django.setup()
    prepare(int(sys.argv[1]))
