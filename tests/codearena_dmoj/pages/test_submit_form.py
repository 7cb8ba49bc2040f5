import pytest
from django.test import override_settings

from codearena_dmoj.models import Submission
from codearena_dmoj.pages.submit import starter_code
from codearena_dmoj.submissions.queue import judge_until_done
from judge_executors.problem import Case, Problem, Script, Task
from judge_executors.signature import Function, Parameter, Signature
from judge_executors.tasks.files import submitted_files
from tests.arena import SUM
from tests.codearena_dmoj.browser import Browser, parsed
from tests.codearena_dmoj.helpers import add_problem, add_result

URL = "/submit/apps1/"
CODE = "\n  print('</textarea><script>é')\n"


@pytest.fixture
def ada(empty_home):
    add_problem(1)
    return Browser("generator", "ada", is_human=True)


def typed(page):
    return page.textarea.text.removeprefix("\n")  # which a browser drops


def test_the_verdict_comes_without_javascript(ada):
    url = ada.send(URL, language="python", source=f"{SUM}\r\n").url
    assert ada.read(url).select("noscript meta[http-equiv=refresh]")
    judge_until_done(Submission.objects.all(), jobs=1)
    page = ada.read(url)
    assert not page.select("meta[http-equiv=refresh]")
    assert "Passed 2 of 2" in page.text and "earns 1.00 points" in page.text
    assert typed(page) == Submission.objects.get().source == f"{SUM}\n"


def test_a_double_click_sends_once_and_an_edit_anew(ada):
    for source in ("1", "1", "2"):
        assert ada.send(URL, language="python", source=source, page_key="one page").status_code == 302
    assert [each.source for each in Submission.objects.order_by("id")] == ["1", "2"]


@pytest.mark.parametrize(
    ("fields", "limits", "status", "cause"),
    [
        ({"language": "cobol"}, {}, 400, "unknown language"),
        ({"source": " \n"}, {}, 400, "no code"),
        ({"source": "#" * 300_000}, {}, 413, "longer than the limit"),
        ({"csrfmiddlewaretoken": "stale"}, {}, 403, "had expired"),
        ({}, {"max_waiting": 1}, 429, "waiting at a time"),
        ({}, {"requests_per_minute": 1}, 429, "requests a minute"),
    ],
)
def test_a_refusal_keeps_the_code(ada, fields, limits, status, cause):
    fields = {"language": "python", "source": CODE} | fields
    with override_settings(CODEARENA=limits):
        ada.send(URL, language="python", source=SUM)
        page = parsed(ada.send(URL, **fields), status)
    assert cause in page.text
    assert (typed(page), Submission.objects.count()) == (fields["source"], 1)


def test_a_reader_and_an_ended_session_keep_the_code_too(ada):
    fields = {"language": "python", "source": CODE}
    assert typed(parsed(Browser("reader").send(URL, **fields), 403)) == CODE
    assert typed(parsed(Browser().send(URL, "/sign-in/", **fields), 403)) == CODE
    assert not Submission.objects.exists()


@override_settings(CODEARENA={"public_pages": False})
def test_a_closed_arena_gives_a_stranger_nothing_back_but_the_code(empty_home):
    signature = Signature(Function("secret", (Parameter("n", "int"),), "int"))
    add_problem(1, title="Secret", kind="function", signature=signature, cases=(Case("[1]", "2"),))
    page = parsed(Browser().send(URL, "/sign-in/", language="python", source=CODE), 403)
    assert (typed(page), page.option["value"]) == (CODE, "python")
    assert "secret" not in str(page).lower()


def test_anothers_submission_is_not_shown(ada):
    theirs = add_result("rival", add_problem(1), "CE", source="secret", message="secret")
    assert "secret" not in str(ada.read(f"{URL}?sent={theirs.pk}"))
    assert ada.get(f"/verdict/{theirs.pk}/").status_code == 404
    assert Browser().get(f"/verdict/{theirs.pk}/").status_code == 404


def test_the_button_gives_the_starter_and_sends_nothing(ada):
    signature = Signature(Function("twice", (Parameter("n", "int"),), "int"))
    add_problem(2, kind="function", signature=signature, cases=(Case("[1]", "2"),))
    page = parsed(ada.send("/submit/apps2/", language="python", source="x", starter=""))
    assert "def twice(" in typed(page)
    assert "haskell" not in [option["value"] for option in page.select("option")]
    assert not Submission.objects.exists()


def test_scripts_and_tasks_have_starters():
    script = Problem("1", "", (), kind="script", script=Script(entry_point="area"))
    assert starter_code(script, "python").startswith("def area(")
    files = {"a.py": "A = 1\n", "b.py": "B = 2\n"}
    task = Problem("2", "", (), kind="task", task=Task(files, {}, {"test_secret.py": "secret"}, {}))
    assert submitted_files({}, starter_code(task, "python")) == files
