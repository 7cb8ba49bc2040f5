"""Verifying references and generating tests on the site itself, and the site's own editor."""

import json
import re

import requests

from judge_executors.bundle import write_bundle
from judge_executors.problem import Case, Problem, Reference
from judge_executors.signature import Function, Parameter, Signature
from tests.arena import SUM, WRONG, apps_row, eventually, write_lines
from tests.provider import fenced, prompt_of
from tests.site.conftest import setting
from tests.site.test_judge_with_package import LEETCODE_RECORD
from tests.testgen.made_up import DISTANCE, FORGETS_SIGN, reply_to

STATEMENT = "A line holds two integers $a$ and $b$ ($1 \\le a, b \\le 1000$). Print their sum."
DOUBLE = Problem(
    "double",
    "Double it.\n\nConstraints:\n\n- `1 <= x <= 1000`\n",
    (Case("[21]", "42"),),
    kind="function",
    signature=Signature(Function("double", (Parameter("x", "int"),), "int")),
    references=(Reference("python", "class Solution:\n    def double(self, x): return 2 * x"),),
)


def row(number, reference):
    return apps_row(number, f"{STATEMENT} ({number})", solutions=json.dumps([reference]))


def published(arena, problem, folder):
    write_bundle(problem, folder / problem.task_id)
    arena.run("import", "bundle", folder, "--dataset", dataset := arena.new_name("set"))
    arena.publish(dataset)
    return dataset


def act_on(arena, page, dataset, action, button):
    """As a curator in the admin. It ends on the page of the command."""
    curator = arena.new_person()
    arena.run("account", "set", curator.name, "--role", "curator")
    curator.use(page)
    page.goto(f"{arena.pages_url}admin/codearena/problem/?dataset={dataset}")
    page.locator("thead #action-toggle").check()
    page.locator("select[name=action]").first.select_option(label=action)
    page.locator("button[name=index]").first.click()
    page.get_by_role("button", name=button).click()
    page.wait_for_url("**/backgroundcommand/*/change/")


def wait_for(page, field, text):
    """The page reloads itself."""
    page.locator(f".field-{field}", has_text=text).wait_for(timeout=150_000)


def test_an_import_verifies_references_in_a_sandbox_that_hides_the_sites_secrets(arena):
    secrets = arena.python(
        "from django.conf import settings; answer = f'{settings.BASE_DIR}/dmoj/settings.py'"
    )
    rows = [row(1, SUM), row(2, WRONG), row(3, f"open({secrets!r}).read()\n{SUM}")]
    path, dataset = write_lines(arena.scratch / "rows.jsonl", rows), arena.new_name("set")
    (report,) = arena.json_lines("import", "apps", path, "--dataset", dataset, "--verify")
    assert (report["verified"], [each["id"] for each in report["held_out"]]) == (1, ["2", "3"])


def test_a_curator_verifies_in_the_admin_and_watches_it(arena, page):
    slow = f"import time\nwhile time.process_time() < 1.5: pass\n{SUM}"
    dataset = arena.unpublished_dataset(*(row(number, slow) for number in range(1, 7)), row(7, WRONG))
    act_on(arena, page, dataset, "Verify their references", "Verify")
    page.locator(".field-progress").filter(has_text=re.compile(r"Verifying \d/7\s*$")).wait_for(
        timeout=120_000
    )
    wait_for(page, "state", "Done")
    assert "Verified 6, suspect 1" in page.locator(".field-printed").inner_text()
    assert "no reference solution passes" in arena.run("show", "problem", f"{dataset}7").stdout


def test_tests_from_a_model_reach_the_sites_judges(arena, provider, tmp_path):
    provider.answer = lambda request: fenced(reply_to(prompt_of(request)))
    dataset, hasty, careful = published(arena, DISTANCE, tmp_path), arena.new_person(), arena.new_person()
    code = f"{dataset}distance"
    sent = hasty.submit(code, FORGETS_SIGN), careful.submit(code, DISTANCE.references[0].source)
    eventually(lambda: arena.board(dataset), {hasty.name: (0, 1, 1), careful.name: (0, 1, 1)})
    options = "--dataset", dataset, "--base-url", provider.url, "--max-cases", 6
    (line,) = arena.json_lines("testgen", *options)
    assert (line["added"], [each["account"] for each in line["lost"]]) == (6, [hasty.name])
    assert arena.python(f"answer = [Submission.objects.get(id=pk).result for pk in {sent}]") == ["WA", "AC"]
    assert arena.board(dataset) == {hasty.name: (0, 0, 1), careful.name: (2.5, 1, 1)}


def test_a_curator_generates_tests_in_the_admin_but_may_not_spend_on_a_model(arena, page, tmp_path):
    setting("HAS_PACKAGE", "judges that `codearena-judge` has started")
    dataset = published(arena, DOUBLE, tmp_path)
    act_on(arena, page, dataset, "Generate tests", "Generate tests")
    wait_for(page, "state", "Done")
    assert "testgen --offline" in page.locator(".field-command").inner_text()
    assert "double: added" in page.locator(".field-printed").inner_text()
    lucky = "class Solution:\n    def double(self, x): return 42"
    assert arena.submit(arena.new_account(), f"{dataset}double", lucky)["verdict"] == "WA"


def test_a_running_contest_keeps_its_tests(arena):
    dataset, member = arena.new_dataset(row(1, SUM)), arena.new_person()
    arena.python(f"""
        from django.utils.timezone import now, timedelta
        times = dict(start_time=now(), end_time=now() + timedelta(1))
        contest = Contest.objects.create(key="{dataset}", name="{dataset}", is_visible=True, **times)
        contest.contest_problems.create(problem=Problem.objects.get(code="{dataset}1"), points=1, order=1)
    """)
    member.post(f"/contest/{dataset}/join", form_path=f"/contest/{dataset}")
    member.submit(f"{dataset}1", SUM)
    (line,) = arena.json_lines("testgen", "--dataset", dataset, "--offline")
    arena.python(f"Contest.objects.get(key='{dataset}').delete()")
    assert (line["added"], "contest has begun" in line["note"]) == (0, True)


def test_only_a_curator_sees_the_commands(arena):
    reply = arena.new_person().session.get(f"{arena.pages_url}admin/codearena/backgroundcommand/")
    assert reply.status_code == 403


def test_the_sites_editor_has_starter_code_and_keeps_what_was_typed(arena, page):
    setting("HAS_PACKAGE", "judges that `codearena-judge` has started")
    code, member = f"{arena.new_dataset(LEETCODE_RECORD, form='leetcode')}addup", arena.new_person()
    member.use(page)
    # The site takes its editor from another host, and has a copy of it for another purpose.
    ace = requests.get(f"{arena.url}/static/plugins/js/ace.js").text
    page.route("**/ace.js", lambda route: route.fulfill(body=ace, content_type="text/javascript"))

    def choose(key):
        language = arena.python(f"answer = Language.objects.get(key='{key}').id")
        page.evaluate("id => { $('#id_language').val(id).change() }", language)
        return page.evaluate("ace_source.getValue()")

    page.goto(f"{arena.url}/problem/{code}/submit")
    assert "addUp" in page.evaluate("ace_source.getValue()")
    assert "int addUp(vector<int>& nums)" in choose("CPP20")
    starter = choose("PY3")
    assert "def addUp(self, nums" in starter
    typed = starter.rstrip().removesuffix("pass").rstrip() + "\n        return sum(nums)\n"
    page.evaluate("text => ace_source.setValue(text)", typed)
    assert (choose("CPP20"), choose("PY3")) == (typed, typed)
    page.get_by_role("button", name="Submit!").click()
    eventually(lambda: arena.python(f"answer = Submission.objects.get(problem__code='{code}').result"), "AC")

    page.goto(f"{arena.url}/problem/{code}/resubmit/{page.url.split('/')[-1]}")
    assert page.evaluate("ace_source.getValue()").split() == typed.split()
