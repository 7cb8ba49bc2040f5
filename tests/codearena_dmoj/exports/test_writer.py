import datetime
import json
import shutil
import sqlite3
from contextlib import closing

import pytest
import yaml

from codearena_dmoj.exports import records, tables
from codearena_dmoj.hosts.standalone.home import HOME
from codearena_dmoj.models import StoredProblem, Submission, Transcript
from codearena_dmoj.problems.lookup import bundle_of
from judge_executors.problem import Case
from judge_executors.results import CaseResult
from tests.arena import SUM
from tests.codearena_dmoj.exports.helpers import POINTS, all_text, empty_arena, fill_arena, rows_of
from tests.codearena_dmoj.helpers import add_problem, add_result


@pytest.fixture
def out(empty_home, tmp_path):
    fill_arena()
    return tmp_path / "out"


@pytest.mark.parametrize("file_type", ["parquet", "jsonl"])
def test_it_holds_what_is_public_and_nothing_else(run, out, file_type):
    counts = json.loads(run("export", out, "--format", file_type, "--json").stdout)
    assert counts == {"problems": 3, "tests": 4, "accounts": 2, "jobs": 6, "ranking": 2}
    assert sorted(path.name for path in out.iterdir()) == sorted(
        ["README.md", "export.json", *(f"{name}.{file_type}" for name in counts)]
    )
    assert "SECRET" not in all_text(out)
    assert {row["account"]: row["points"] for row in rows_of(out, "ranking")} == POINTS
    assert list(rows_of(out, "accounts")[0].values()) == ["Zo\u00eb", True, True, None]
    assert [row["input"] for row in rows_of(out, "tests") if row["problem"] == "apps2"] == ["1 1\n"]

    first, *_, closed = jobs = rows_of(out, "jobs")
    assert [job["counted"] for job in jobs] == [True, False, True, True, True, True]
    assert (first["source"], first["prompt"], first["reply"]) == (SUM, "Add them.", f"`{SUM}`")
    assert (first["model"], json.loads(first["run_settings"])) == ("model-1", {"temperature": 0.7})
    assert first["cases"][1]["output"] == "3\n"
    assert (closed["verdict"], closed["completion_tokens"], closed["cases"][0]["cpu_ms"]) == ("AC", 12, 5)
    assert (closed["source"], closed["withheld"]) == (None, records.EMBARGOED_JOB)


def test_all_comes_out_once_the_embargo_has_ended(run, out):
    StoredProblem.objects.update(embargo_until=datetime.date(2020, 1, 1))
    run("export", out)
    for secret in ("input", "answer", "reference", "validator", "code", "warning", "text", "evidence"):
        assert f"SECRET {secret}" in all_text(out)


def test_closed_tests_keep_the_output_in_but_not_the_code(run, out):
    StoredProblem.objects.filter(code="apps2").update(embargo_until=None, kind="task")
    StoredProblem.objects.filter(code="apps1").update(is_enrolled=True)
    run("export", out)
    assert [row["withheld"] for row in rows_of(out, "problems")] == [
        records.NO_TESTS,
        None,
        records.CLOSED_TESTS,
    ]
    job = rows_of(out, "jobs")[-1]
    assert (job["source"], job["withheld"]) == ("# SECRET code", records.CLOSED_OUTPUT)
    assert [job["cases"][0][name] for name in ("output", "stderr", "feedback")] == [None] * 3
    assert job["failure_evidence"] is None
    assert "SECRET input" not in all_text(out)


def test_a_tasks_hidden_tests_leave_only_once_they_are_opened(run, empty_home, tmp_path):
    run("task", "new", tmp_path / "greeter")
    run("import", "tasks", tmp_path / "greeter")
    before = bundle_of(StoredProblem.objects.get())
    hidden = next(case.input for case in before.cases if not before.task.is_public(case)).partition("::")[2]
    run("export", tmp_path / "closed")
    assert before.task.public["test_public.py"] in rows_of(tmp_path / "closed", "problems")[0]["statement"]
    assert hidden not in all_text(tmp_path / "closed")

    run("access", "greeter", "--open")
    run("export", tmp_path / "opened")
    assert hidden in all_text(tmp_path / "opened")
    empty_arena()
    run("import", "export", tmp_path / "opened")
    assert bundle_of(StoredProblem.objects.get()) == before


def test_every_field_of_a_job_is_exported_or_left_out_on_purpose():
    def left_out(model, columns):
        return {field.name for field in model._meta.fields} - {column.field for column in columns}

    links = {"id", "account", "problem", "run", "cases", "examples", "growth"}
    internal = {
        "jury_message",
        "sample_key",
        "site_id",
        "site_state",
        "is_hidden",
        "is_withheld",
        "time_state",
    }
    assert left_out(Submission, tables.RESULT + tables.SOLUTION + tables.EVIDENCE) == links | internal
    assert left_out(Transcript, tables.REPLY_FACTS + tables.REPLY_TEXTS) == {"submission"}
    assert set(CaseResult.__annotations__) == {each.name for each in tables.CASE_RESULT + tables.CASE_OUTPUT}
    assert set(Case.__annotations__) <= set(tables.TESTS.shape.model_fields)


def test_the_card_names_files_sources_settings_and_what_is_withheld(run, out):
    add_problem(1, "<b>|x")
    run("export", out)
    _, front, body = (out / "README.md").read_text().split("---\n", 2)
    assert {"config_name": "jobs", "data_files": "jobs.parquet"} in yaml.safe_load(front)["configs"]
    assert "| apps | 2 | 4 | https://github.com/hendrycks/apps, example.org (1) |" in body
    assert r"| \<b\>\|x | 1 | 0 | not recorded |" in body
    assert "| challenge | equation |" in body
    assert f"| jobs | 1 | {records.EMBARGOED_JOB} |" in body


def test_one_data_set_has_its_own_ranking(run, out):
    run("export", out, "--dataset", "FUNCTIONS")
    assert [row["points"] for row in rows_of(out, "ranking")] == [2.5, 0]
    assert {row["task_id"] for row in rows_of(out, "jobs")} == {"twice"}


def test_it_shows_one_moment_and_blocks_no_writer(run, out, monkeypatch):
    accounts = records.PublicRecords.accounts

    def meanwhile(self):
        with closing(sqlite3.connect(HOME / "arena.sqlite3", timeout=0)) as other, other:
            other.execute("update codearena_submission set verdict = 'TLE', is_solved = 0")
        return accounts(self)

    monkeypatch.setattr(records.PublicRecords, "accounts", meanwhile)
    run("export", out)
    assert "TLE" not in {job["verdict"] for job in rows_of(out, "jobs")}
    assert {row["account"]: row["points"] for row in rows_of(out, "ranking")} == POINTS
    assert not Submission.objects.exclude(verdict="TLE").exists()


@pytest.mark.parametrize("form", ["parquet", "bundle"])
def test_it_overwrites_nothing(run, out, form):
    out.mkdir()
    (out / "README.md").write_text("mine")
    for target in (out, out / "README.md"):
        assert "overwrites nothing" in run("export", target, "--format", form, status=2).stderr
    assert "cannot be written" in run("export", out / "README.md" / "x", "--format", form, status=2).stderr
    assert all_text(out) == "mine"


@pytest.mark.parametrize("form", ["parquet", "jsonl", "bundle"])
def test_a_failed_export_leaves_nothing(run, out, form):
    shutil.rmtree(HOME / "problems" / add_problem(f"lost-{form}").code)
    assert "cannot be read" in run("export", out, "--format", form, status=1).stderr
    assert not out.exists()
    out.mkdir()
    run("export", out, "--format", form, status=1)
    assert list(out.iterdir()) == []


def test_odd_text_in_the_database_stops_nothing(run, empty_home, tmp_path):
    problem = add_problem(1, cases=(Case("\0\u2028", "\x85"),))
    add_result(
        "m", problem, source="\0", not_counted="x" * 300, cases=[{"verdict": "AC", "output": "\ud800"}]
    )
    run("export", tmp_path / "out")
    empty_arena()
    run("import", "export", tmp_path / "out")
    assert bundle_of(StoredProblem.objects.get()).cases == (Case("\0\u2028", "\x85"),)
    assert Submission.objects.values_list("source", "not_counted").get() == ("\ufffd", "x" * 200)


def test_bundles_carry_what_the_database_has_learnt(run, out):
    StoredProblem.objects.filter(code="apps1").update(held_out="Its answers are wrong.", points=7)
    before = bundle_of(StoredProblem.objects.get(task_id="twice"))
    report = json.loads(run("export", out, "--format", "bundle", "--json").stdout)
    assert (report["exported"], [note["id"] for note in report["skipped"]]) == (2, ["apps/2"])
    assert "SECRET" not in all_text(out)

    empty_arena()
    assert json.loads(run("import", "bundle", out, "--json").stdout)["imported"] == 2
    assert StoredProblem.objects.values_list("held_out", "points").get(task_id="1") == (
        "Its answers are wrong.",
        7,
    )
    assert bundle_of(StoredProblem.objects.get(task_id="twice")) == before


def test_closed_problems_become_bundles_only_on_request(run, out):
    assert "is for --format bundle" in run("export", out, "--include-closed", status=2).stderr
    run("export", out, "--format", "bundle", "--dataset", "apps", "--include-closed")
    assert sorted(str(path.relative_to(out)) for path in out.glob("*/*")) == ["apps/apps1", "apps/apps2"]


def test_a_data_sets_name_is_no_path(run, empty_home, tmp_path):
    for name in ("..", "../a", "%2E."):
        add_problem(1, name)
    run("export", tmp_path / "out", "--format", "bundle")
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["%252E.", "%2E.", "%2E.%2Fa"]
