import re

import pytest

from codearena_dmoj.accounts import add_account
from codearena_dmoj.analysis.checkpoints import take_checkpoint
from codearena_dmoj.api.urls import api
from codearena_dmoj.models import PublishedProblem, Run
from codearena_dmoj.problems.bundle_zip import zipped
from judge_executors.problem import Case, Problem
from tests.arena import SUM
from tests.codearena_dmoj.caller import Caller
from tests.codearena_dmoj.helpers import add_problem, add_result

ROLES = [None, "reader", "generator", "curator"]
CODE = {"problem": "apps7", "language": "python", "source": SUM}
# The least role that may call each, and a body that it takes.
ROUTES = {
    "POST authentication": (None, {"username": "person", "password": "secret"}),
    "GET ranking": (None, None),
    "GET report": ("reader", None),
    "GET report/slices": ("reader", {"by": "language"}),
    "GET checkpoint": (None, None),
    "GET checkpoint/{name}": (None, None),
    "POST checkpoint": ("curator", {}),
    "GET history": (None, {"account": "author"}),
    "GET comparison": ("reader", {"first": "author", "second": "rival"}),
    "GET pass-at-k": ("reader", None),
    "GET leak": ("reader", None),
    "GET ranking/adjusted": ("reader", None),
    "GET separation": ("reader", None),
    "GET published/ranking": ("reader", None),
    "GET published/leak": ("reader", None),
    "GET published/separation": ("reader", None),
    "GET published/comparison": ("reader", {"first": "author", "second": "other"}),
    "GET problem": ("reader", None),
    "GET problem/{pid}": ("reader", None),
    "GET problem/{pid}/case": ("reader", None),
    "GET problem/{pid}/reference": ("reader", None),
    "GET problem/{pid}/bundle": ("reader", None),
    "GET problem/{pid}/submission": ("reader", None),
    "GET submission": ("reader", None),
    "GET submission/{sid}": ("reader", None),
    "GET v2/problems": ("reader", None),
    "GET v2/problem/{code}": ("reader", None),
    "GET v2/submissions": ("reader", None),
    "GET v2/submission/{sid}": ("reader", None),
    "POST submission": ("generator", CODE),
    "POST submission/batch": ("generator", {"items": [CODE]}),
    "POST v2/submission": ("generator", {"problem_code": "apps7", "language": "PY3", "source": SUM}),
    "POST prompt": ("generator", {"problem": "apps7", "prompt": "Add."}),
    "GET question": ("generator", None),
    "GET question/{pid}/public": ("generator", None),
    "POST run": ("generator", {"run": {"model": "m"}}),
    "GET run/{rid}/job": ("generator", None),
    "GET run/{rid}/overshadowed": ("generator", None),
    "POST run/{rid}/replace": ("curator", {"problems": ["apps7"]}),
    "POST problem": ("curator", {"title": "Sum", "statement": "Add."}),
    "POST problem/{pid}/case": ("curator", {"input": "0 0\n", "output": "0\n"}),
    "PATCH problem/{pid}": ("curator", {"is_opened": True}),
    "POST problem/{pid}/rejudge": ("curator", None),
    "POST submission/{sid}/rejudge": ("curator", None),
    "GET skip": ("generator", None),
    "POST skip": ("curator", {"dataset": "apps", "items": []}),
    "GET bundle": ("curator", {"dataset": "apps"}),
    "POST bundle": ("curator", zipped(Problem("8", "Add.", (Case("1 2", "3"),)))),
}


def test_the_table_has_every_route():
    routes = {
        f"{method} {re.sub('<(int:)?', '{', str(pattern.pattern)).replace('>', '}')}"
        for pattern in api.urls[0]
        if pattern.name not in ("api-root", "openapi-json")
        for method in pattern.callback(Caller().options("/").wsgi_request)["Allow"].split(", ")
    }
    assert routes == ROUTES.keys()


@pytest.mark.parametrize("role", ROLES)
def test_every_route_for_every_role(empty_home, prompt_model, role):
    submission = add_result("author", add_problem(7))
    add_result("rival", submission.problem)
    take_checkpoint("first")
    PublishedProblem.objects.create(dataset="apps", task_id="7", pass_rates={"other": 1})
    person = add_account("person").user
    person.set_password("secret")
    person.save()
    caller = Caller(role)
    run = Run.objects.create(account=caller.account if role else submission.account)
    for name, (least, body) in ROUTES.items():
        method, route = name.format(
            name="first", pid="apps7", code="apps7", sid=submission.pk, rid=run.pk
        ).split()
        status = 200 if ROLES.index(role) >= ROLES.index(least) else 403 if role else 401
        for slash in ("", "/"):
            caller.call(method, route + slash, body, status)
