"""Storing a problem, stopped at its worst moment."""

import pytest

from codearena_dmoj.core.host import current_host
from codearena_dmoj.hosts.standalone import quick_copies
from codearena_dmoj.problems.lookup import bundle_of
from judge_executors import bundle
from judge_executors.problem import Case
from tests.arena import SUM, apps_row, write_lines
from tests.codearena_dmoj.helpers import add_problem, evaluate


def test_an_import_stopped_between_files_and_rows_is_mended_by_the_old_version_too(
    run, tmp_path, monkeypatch
):
    old = write_lines(tmp_path / "old.jsonl", [apps_row(1)])
    run("import", "apps", old)
    host, publish = current_host(), current_host().publish

    def publish_and_stop(*arguments):
        publish(*arguments)
        raise SystemExit

    with monkeypatch.context() as stopping, pytest.raises(SystemExit):
        stopping.setattr(host, "publish", publish_and_stop)
        add_problem(1, cases=(Case("1 2\n", "4\n"),))
    samples = [{"task_id": 1, "solution": SUM}]
    assert evaluate(run, tmp_path, "model", samples)[0]["verdict"] == "WA"
    run("import", "apps", old)
    assert evaluate(run, tmp_path, "model", samples)[0]["verdict"] == "AC"


def test_a_bundle_that_is_replaced_while_it_is_read_is_read_again(empty_home, monkeypatch):
    problem, layout = add_problem(1, title="Old and never read"), bundle._layout
    (current_host().bundle_folder(problem.code) / quick_copies.NAME).unlink()

    def replace_meanwhile(fields):
        monkeypatch.undo()
        add_problem(1, title="New")
        return layout(fields)

    monkeypatch.setattr(bundle, "_layout", replace_meanwhile)
    assert bundle_of(problem).title == "New"


def test_the_next_version_removes_what_a_killed_writer_left(empty_home):
    folder = current_host().bundle_folder(add_problem(1).code)
    (folder / ".data-0123.zip.4242").touch()
    add_problem(1)
    assert not list(folder.glob(".*"))
