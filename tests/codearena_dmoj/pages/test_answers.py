"""What pages show of code and tests, and what that costs."""

import datetime

import pytest
from django.test import override_settings

from codearena_dmoj.models import Analysis, Showing, StoredProblem, Submission, Transcript
from codearena_dmoj.problems.storage import store_problem
from judge_executors.problem import Case, Reference
from tests.codearena_dmoj.browser import Browser
from tests.codearena_dmoj.helpers import add_problem, add_result
from tests.codearena_dmoj.pages.visitor import Visitor, rows, words_of
from tests.judge_executors.problems import function, script
from tests.judge_executors.tasks.making import task

SECRETS = {"SOURCE", "REPLY", "PROMPT", "MESSAGE", "EVIDENCE", "FINDING", "PRINTED", "HIDDEN", "REFERENCE"}
TESTS, REFERENCES = "/problems/apps1/tests/", "/problems/apps1/references/"


@pytest.fixture
def submission(empty_home):
    cases = Case("1 2\n", "3\n"), Case("HIDDEN\n", "12 13\n")
    problem = add_problem(1, cases=cases, example_count=1, references=(Reference("python", "REFERENCE"),))
    submission = add_result(
        "model",
        problem,
        "WA",
        source="SOURCE",
        message="MESSAGE",
        failure="wrong_on_hidden_only",
        failure_case=1,
        failure_evidence="EVIDENCE",
        cases=[{"verdict": "AC", "output": "3\n"}, {"verdict": "WA", "output": "12 PRINTED\n"}],
    )
    Transcript.objects.create(submission=submission, prompt="PROMPT", reply="REPLY")
    analysis = Analysis.objects.create(submission=submission, linter="ruff", finding_count=1)
    analysis.findings.create(rule="F821", severity="error", line=1, message="FINDING")
    return f"/submissions/{submission.pk}/"


def shown(visitor, *paths):
    pages = "".join(visitor.get(path, {"reveal": "true", "page": 9}).content.decode() for path in paths)
    return {secret for secret in SECRETS if secret in pages}


def test_no_link_shows_an_answer_or_costs_anything(submission):
    for visitor in (Visitor(), Visitor("generator"), Visitor("curator")):
        assert shown(visitor, submission, TESTS, REFERENCES, "/problems/apps1/", "/submissions/") == set()
    assert not Showing.objects.exists()


@pytest.mark.parametrize("form", [None, TESTS, REFERENCES])
def test_the_form_warns_records_a_showing_and_then_opens_the_problem(submission, form):
    visitor, form = Visitor("reader"), form or submission
    assert "later attempts at this problem do not count" in visitor.words(form)
    assert visitor.post(form)["Location"] == form
    assert list(Showing.objects.values_list("account__name", "problem__code")) == [("reader", "apps1")]
    assert shown(visitor, submission, TESTS, REFERENCES) == SECRETS
    assert not visitor.read(form).form


def test_the_form_needs_a_sign_in_and_its_token(submission):
    assert Visitor().post(submission)["Location"].endswith(f"?next={submission}")
    assert Browser("reader").post(submission).status_code == 403
    assert not Showing.objects.exists()


def test_ones_own_code_is_free_but_not_its_output_on_hidden_cases(submission):
    visitor = Visitor("generator")
    Submission.objects.update(account=visitor.account)
    assert shown(visitor, submission) == {"SOURCE", "REPLY", "PROMPT", "MESSAGE", "FINDING"}
    assert not Showing.objects.exists()
    visitor.post(submission)
    page = visitor.read(submission)
    assert [mark.text for mark in page.select("details[open] mark")] == ["13", "PRINTED"]
    assert rows(page, "Lint findings") == [["1", "error", "F821", "FINDING"]]


def test_an_embargo_closes_answers_even_to_one_who_has_paid(submission):
    payer, reader, curator = Visitor("generator"), Visitor("reader"), Visitor("curator")
    payer.post(submission)
    StoredProblem.objects.update(embargo_until=datetime.date(2999, 1, 1))
    assert shown(payer, submission, TESTS, REFERENCES) == set()
    for path in (submission, TESTS, REFERENCES):
        assert "under embargo until 2999-01-01" in reader.words(path)
        assert reader.post(path).status_code == 403
    assert not reader.account.showings.exists()
    curator.post(submission)
    assert shown(curator, submission, TESTS, REFERENCES) == SECRETS


def test_a_hidden_submission_and_its_unranked_account_are_known_only_to_their_owner(submission):
    owner = Visitor("generator")
    owner.account.is_ranked = False
    owner.account.save()
    Submission.objects.update(account=owner.account, is_hidden=True)
    for path in (submission, "/model/?name=generator", "/slices/?model=generator"):
        assert [each.get(path).status_code for each in (Visitor(), owner)] == [404, 200]
    assert [len(rows(each.read("/submissions/"), "Submissions")) for each in (Visitor(), owner)] == [0, 1]


def test_an_operator_can_keep_all_but_the_ranking_from_the_public(submission):
    closed = (submission, TESTS, "/problems/", "/model/?name=model", "/leaks/", "/slices/", "/pass-at-k/")
    with override_settings(CODEARENA={"public_pages": False}):
        anyone, reader = Visitor(), Visitor("reader")
        assert {anyone.get(path).status_code for path in closed} == {302}
        assert {anyone.get(path).status_code for path in ("/", "/ranking.csv", "/history/")} == {200}
        assert {reader.get(path).status_code for path in closed} == {200}


def test_a_task_has_its_tests_apart_and_keeps_the_hidden_ones_closed(empty_home):
    bundle = task("def test_plain(): pass", "def test_HIDDEN(): pass\ndef test_other(): pass")
    visitor, problem = Visitor("generator"), store_problem("tasks", bundle, "hash")
    cases = [
        {"verdict": "WA", "stderr": "MESSAGE"},
        {"verdict": "WA", "stderr": "PRINTED"},
        {"verdict": "AC"},
    ]
    path = f"/submissions/{add_result('generator', problem, 'WA', cases=cases, source='pass').pk}/"
    page = visitor.read(path)
    assert [words_of(each) for each in page.select(".figures strong")][:3] == ["1 of 3", "0 of 1", "1 of 2"]
    labels = [[each.text for each in table.select(".label")] for table in page.select(".cases")]
    assert labels == [["test_p.py::test_plain"], ["test_p.py::test_plain"], ["Test 2", "Test 3"]]
    tests = f"/problems/{problem.code}/tests/"
    assert [visitor.post(each).status_code for each in (path, tests)] == [403, 403]
    Showing.objects.create(account=visitor.account, problem=problem)
    assert shown(visitor, path, tests, f"/problems/{problem.code}/") == {"MESSAGE"}
    StoredProblem.objects.update(is_opened=True)
    assert shown(visitor, path, tests) == {"MESSAGE", "PRINTED", "HIDDEN"}


def test_a_functions_example_is_shown_only_from_its_own_run(empty_home):
    visitor = Visitor("generator")
    problem = store_problem("own", function(("[1]", "2"), ('["HIDDEN"]', "3"), example_count=1), "hash")
    cases = [{"verdict": "WA", "output": "PRINTED", "stderr": "PRINTED"}] * 2
    path = f"/submissions/{add_result('generator', problem, 'WA', cases=cases, source='pass').pk}/"
    assert shown(visitor, path) == set() and not visitor.read(path).mark
    Submission.objects.update(examples=[{"verdict": "WA", "output": "MESSAGE"}])
    assert (shown(visitor, path), shown(Visitor(), path)) == ({"MESSAGE"}, set())
    Submission.objects.update(examples=[])
    visitor.post(path)
    assert "PRINTED" in visitor.read(path).select_one("details[open]").text


def test_nothing_is_offered_at_a_price_where_all_cases_are_examples(empty_home):
    visitor = Visitor("generator")
    problem = store_problem("own", function(("[1]", "2"), example_count=1), "hash")
    cases = [{"verdict": "WA", "output": "PRINTED"}]
    path = f"/submissions/{add_result('generator', problem, 'WA', cases=cases, source='pass').pk}/"
    assert shown(visitor, path) == {"PRINTED"} and not visitor.read(path).form


def test_stated_examples_come_before_the_hidden_tests(empty_home):
    bundle = script("assert candidate('HIDDEN') == 3", stated_examples=(Case("assert f(1) == 2"),))
    visitor, path = Visitor("reader"), f"/problems/{store_problem('own', bundle, 'hash').code}/tests/"
    assert visitor.words(path).endswith("Example 1 Test f(1) Expected 2")
    visitor.post(path)
    assert visitor.words(path).endswith("Example 1 Test f(1) Expected 2 Case 1 Test f('HIDDEN') Expected 3")


def test_anothers_code_reaches_the_editor_only_once_it_is_paid_for(submission):
    visitor, editor = Visitor("generator"), f"/submit/apps1/?sent={Submission.objects.get().pk}"
    assert "SOURCE" not in visitor.get(editor).content.decode()
    visitor.post(submission)
    assert visitor.read(submission).find("a", string="Edit and submit again")["href"] == editor
    assert "SOURCE" in visitor.get(editor).content.decode()


def test_each_turn_has_its_reply_and_feedback(submission):
    first = {"reply": "<b>try</b>", "feedback": "1 failed", "public_passed": 0, "public_total": 1}
    Transcript.objects.update(trajectory=[first, {"reply": "again"}])
    visitor = Visitor("reader")
    visitor.post(submission)
    turns = "Turn 1 passed 0 of 1 public test Reply<b>try</b> Feedback1 failed Turn 2 Replyagain"
    assert visitor.words(submission).endswith(turns)


@pytest.mark.parametrize(("verdict", "words"), [(None, "waits for the judge"), ("IE", "Judge's fault")])
def test_a_submission_with_no_result_has_a_page(empty_home, verdict, words):
    waiting = add_result("model", add_problem(1), verdict, cpu_ms=None)
    assert words in Visitor().words(f"/submissions/{waiting.pk}/")
