"""A small arena with one of everything, and ways to look into an export."""

import datetime
import json
import shutil
import zipfile

import pyarrow.parquet
from django.core.management import call_command

from codearena_dmoj.accounts import add_account
from codearena_dmoj.exports.files import Tally
from codearena_dmoj.exports.tables import TABLES
from codearena_dmoj.hosts.standalone.home import HOME
from codearena_dmoj.models import Run, StoredProblem, Transcript
from judge_executors.problem import Case, Checker, Limits, Provenance, Reference
from judge_executors.signature import Function, Parameter, Signature
from tests.arena import SUM, WRONG, write_lines
from tests.codearena_dmoj.helpers import add_problem, add_result

FAR_OFF = datetime.date(2999, 1, 1)


def fill_arena():
    """All that must stay inside says SECRET."""
    plain = add_problem(
        1,
        cases=(Case("1 2\n", "3\n", ("3.0\n",)), Case("5 7\r\n", "12\n")),
        references=(Reference("python", SUM),),
        url="https://example.org/sum",
        tags=("math",),
        date=datetime.date(2024, 2, 29),
        limits=Limits(2, 262144),
    )
    twice = add_problem(
        "twice",
        "functions",
        statement="Double it: $2x$, or \u00d72.",
        kind="function",
        signature=Signature(Function("twice", (Parameter("x", "int"),), "int")),
        checker=Checker("values"),
        cases=(Case("[2]", "4", provenance=Provenance("offline", "1", "small", 7, ("python",))),),
        points=3,
    )
    fresh = add_problem(
        2,
        cases=(Case("1 1\n", "2\n"), Case("SECRET input", "SECRET answer")),
        example_count=1,
        references=(Reference("python", "# SECRET reference"),),
        validator="# SECRET validator",
    )
    StoredProblem.objects.filter(pk=fresh.pk).update(embargo_until=FAR_OFF)
    person = add_account("Zo\u00eb", is_human=True).user
    person.username, person.email = "SECRET_username", "SECRET@example.org"
    person.save()

    cases = [{"verdict": "AC", "cpu_ms": 4.5, "wall_ms": 6.0, "memory_kb": 9000, "output": "3\n"}] * 2
    first = add_result("org/model", plain, cpu_ms=9, source=SUM, cases=cases, metadata={"seed": [1, None]})
    run = Run.objects.create(account=first.account, key="k", model="model-1", settings={"temperature": 0.7})
    run.submissions.add(first)
    facts = {"finish_reason": "stop", "completion_tokens": 12, "settings": {"max_tokens": 99}}
    Transcript.objects.create(
        submission=first, prompt="Add them.", reasoning="Easy.", reply=f"`{SUM}`", **facts
    )
    add_result("Zo\u00eb", plain, "WA", source=WRONG, failure="wrong_answer")
    add_result("Zo\u00eb", plain, cpu_ms=40, source=SUM)
    add_result("Zo\u00eb", twice, "NC", cpu_ms=None)
    add_result("org/model", twice, source="def twice(x): return 2 * x")
    secrets = {"source": "# SECRET code", "message": "SECRET warning", "metadata": {"SECRET": 1}}
    cases = [{"verdict": "AC", "cpu_ms": 5.0, **dict.fromkeys(["output", "stderr", "feedback"], "SECRET")}]
    closed = add_result("org/model", fresh, cases=cases, failure_evidence="SECRET evidence", **secrets)
    texts = dict.fromkeys(["prompt", "reasoning", "reply"], "SECRET text")
    Transcript.objects.create(submission=closed, **texts, **facts)
    add_result("SECRET contestant", plain, is_hidden=True, source="# SECRET entry")


# Worked out by hand: both solve problem 1, the model faster; only it solves `twice`; it is alone at 2.
POINTS = {"org/model": 1 + (1.5 + 1) + 1, "Zo\u00eb": 0.5}


def empty_arena():
    call_command("flush", interactive=False, inhibit_post_migrate=True)
    for folder in (HOME / "problems").iterdir():
        shutil.rmtree(folder)


def rows_of(folder, table):
    if (path := folder / f"{table}.parquet").exists():
        return pyarrow.parquet.read_table(path).to_pylist()
    return [json.loads(line) for line in (folder / f"{table}.jsonl").read_text().splitlines()]


def all_text(folder):
    """Of every file, unpacked."""

    def text_of(path):
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                return repr([archive.read(name) for name in archive.namelist()])
        return repr(rows_of(folder, path.stem)) if path.suffix == ".parquet" else path.read_text()

    return "\n".join(text_of(path) for path in folder.rglob("*") if path.is_file())


def edit_manifest(folder, change):
    manifest = json.loads((folder / "export.json").read_text())
    change(manifest)
    (folder / "export.json").write_text(json.dumps(manifest))


def edit_row(folder, table, number, **values):
    rows = rows_of(folder, table)
    rows[number - 1] |= values
    write_lines(folder / f"{table}.jsonl", rows)


def reseal(folder):
    """Mends the checksums, as anyone can."""
    for table in TABLES:
        tally = Tally()
        for row in rows_of(folder, table.name):
            tally.add(table.shape.model_validate(row).model_dump(exclude_none=True))
        contents = {table.name: tally.contents.model_dump()}
        edit_manifest(folder, lambda manifest, contents=contents: manifest["tables"].update(contents))
