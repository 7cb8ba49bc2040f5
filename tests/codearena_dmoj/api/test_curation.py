import io
import zipfile

import pytest

from codearena_dmoj.core.host import current_host
from codearena_dmoj.errors import Conflict
from codearena_dmoj.models import Draft, StoredProblem, Submission
from codearena_dmoj.problems.lookup import bundle_of
from codearena_dmoj.problems.site_cases import site_cases
from judge_executors.problem import Case
from tests.arena import SUM
from tests.codearena_dmoj.caller import Caller
from tests.codearena_dmoj.helpers import add_problem, add_result

CASE = {"input": "1 2\n", "output": "3\n"}
PROBLEM = {"title": "Add Up", "statement": "Print the sum."}
SIGNATURE = {"function": {"name": "add", "parameters": [{"name": "a", "type": "int"}], "returns": "int"}}


@pytest.fixture
def curator(empty_home):
    return Caller("curator")


def test_a_problem_without_cases_is_a_draft_until_its_first(curator):
    made = curator.send("problem/", PROBLEM | {"embargo_until": "2999-01-01"})
    assert (made["id"], made["task_id"], made["case_count"]) == ("customaddup", "add-up", 0)
    assert curator.send("problem/", PROBLEM | {"embargo_until": "2999-01-01"}) == made
    assert curator.read("problem/customaddup") == made
    assert curator.read("problem")["count"] == 0
    code = {"problem": made["id"], "language": "python", "source": SUM}
    assert "no cases yet" in curator.refusal("POST", "submission", code, 409)
    assert add_problem("addup", "custom").code != made["id"]

    ready = curator.send("problem/customaddup/case", CASE)
    assert (ready["id"], ready["case_count"], ready["embargo_until"]) == (made["id"], 1, "2999-01-01")
    assert not Draft.objects.exists()
    curator.send("submission", code)


def test_only_new_cases_are_added_and_cause_a_rejudge(curator):
    add_result("model", add_problem(1))
    assert curator.send("problem/apps1/case", CASE)["case_count"] == 2
    assert Submission.objects.get().verdict == "AC"
    curator.call("POST", "problem/apps1/case", CASE | {"output": "4\n"}, 409)
    new = {"input": "0 0\n", "output": "0\n"}
    assert curator.send("problem/apps1/case", {"cases": [new, CASE, new]})["case_count"] == 3
    assert Submission.objects.get().verdict is None


def test_new_cases_keep_what_a_curator_or_the_site_has_changed(curator):
    add_problem(1)
    StoredProblem.objects.update(points=9, held_out="unclear")
    curator.send("problem/apps1/case", {"input": "0 0\n", "output": "0\n"})
    assert list(StoredProblem.objects.values_list("points", "held_out", "case_count")) == [(9, "unclear", 3)]


def test_another_statement_needs_update_and_keeps_the_cases(curator):
    curator.send("problem", PROBLEM | {"cases": [CASE]})
    other = PROBLEM | {"statement": "Print the total."}
    assert "update" in curator.refusal("POST", "problem", other, 409)
    changed = curator.send("problem", other | {"update": True})
    assert (changed["statement"], changed["case_count"]) == ("Print the total.", 1)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"title": "?"}, "task_id"),
        ({"statment": "x"}, "statment"),
        ({"kind": "function"}, "needs a signature"),
        ({"kind": "function", "signature": SIGNATURE, "cases": [CASE]}, "Case 1"),
        ({"signature": {"function": {"name": "a; b"}}}, "not a name"),
        ({"limits": {"cpu_seconds": 0}}, "time limit"),
        ({"checker": {"name": "../own"}}, "unknown checker"),
        ({"references": [{"language": "cobol", "source": ""}]}, "language"),
        ({"dataset": " "}, "data set's name"),
    ],
)
def test_an_unsound_problem_is_refused_with_its_cause(curator, fields, cause):
    assert cause in curator.refusal("POST", "problem", PROBLEM | fields)
    assert not StoredProblem.objects.exists() and not Draft.objects.exists()


def test_a_downloaded_bundle_can_be_uploaded_and_its_code_is_written_anew(curator):
    original = add_problem(1)
    content = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(curator.call("GET", "problem/apps1/bundle").content)) as given,
        zipfile.ZipFile(content, "w") as changed,
    ):
        for name in given.namelist():
            changed.writestr(name, "PLANTED" if name.endswith((".py", "init.yml")) else given.read(name))
    assert (
        curator.send("bundle?dataset=copy", content.getvalue(), content_type="application/zip")["id"]
        == "copy1"
    )
    assert bundle_of(StoredProblem.objects.get(code="copy1")) == bundle_of(original)
    assert not any(
        b"PLANTED" in path.read_bytes() for path in current_host().bundle_folder("copy1").iterdir()
    )


def test_a_bad_or_large_upload_is_refused(curator, monkeypatch):
    assert curator.refusal("POST", "bundle", b"no zip").startswith("The upload: expected")
    monkeypatch.setattr("codearena_dmoj.api.curation.MAX_UPLOAD_BYTES", 1 << 20)
    assert "1 MB" in curator.refusal("POST", "bundle", bytes(1 + (1 << 20)), 413)


def test_holding_a_problem_out_moves_the_board(curator):
    add_result("model", add_problem(1))
    assert curator.read("ranking")["count"] == 1
    curator.call("PATCH", "problem/apps1", {"held_out": "Its statement is wrong."})
    assert curator.read("ranking")["count"] == 0


def test_a_rejudge_queues_only_what_it_names(curator):
    first, second = add_problem(1), add_problem(2)
    ids = [add_result("model", problem).pk for problem in (first, first, second, second)]
    assert curator.send("problem/apps1/rejudge", None) == {"count": 2}
    curator.send(f"submission/{ids[3]}/rejudge", None)
    assert [each.verdict for each in Submission.objects.order_by("id")] == [None, None, "AC", None]


def test_a_sites_own_tests_are_read_from_its_list_of_files_only(empty_home):
    problem, folder = StoredProblem(code="own"), current_host().bundle_folder("own")
    folder.mkdir()
    for name in ("a.in", "a.out", "../outside"):
        (folder / name).write_text(name)
    (folder / "init.yml").write_text(
        "test_cases: [{batched: [{in: a.in, out: a.out}]}, {generator_args: [1]}]"
    )
    assert site_cases(problem) == [Case("a.in", "a.out")]
    (folder / "init.yml").write_text("test_cases: [{in: ../outside, out: a.out}]")
    with pytest.raises(Conflict):
        site_cases(problem)
