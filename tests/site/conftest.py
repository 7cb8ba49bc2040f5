"""A real DMOJ site with the app installed. docs/development.md says how to point these tests at one."""

import json
import os
import shlex
import subprocess
import textwrap
from contextlib import contextmanager

import pytest
import requests

from tests.arena import Arena, eventually, write_lines

PASSWORD = "only for these tests"
# Runs each line that it reads, and answers with what that left in `answer`.
SHELL = """
import json, sys
names = {}
exec("from judge.models import *; from django.contrib.auth.models import *", names)
for line in sys.stdin:
    names["answer"] = None
    exec(json.loads(line), names)
    print("answer:", json.dumps(names["answer"]), flush=True)
"""


def setting(name, needed_for):
    if not (value := os.environ.get(f"CODEARENA_TEST_SITE_{name}")):
        pytest.skip(f"needs {needed_for}: set CODEARENA_TEST_SITE_{name}")
    return value


class SiteArena(Arena):
    shell = None

    def python(self, code):
        """Runs code in the site's Django, where its models are imported."""
        print(json.dumps(textwrap.dedent(code)), file=self.shell.stdin, flush=True)
        line = next(line for line in self.shell.stdout if line.startswith("answer:"))
        return json.loads(line.removeprefix("answer:"))

    def wait_for_judges(self, dataset):
        unlinked = f"answer = Problem.objects.filter(code__startswith={dataset!r}, judges=None).count()"
        eventually(lambda: self.python(unlinked), 0)

    def publish(self, dataset, *options):
        self.run("publish", dataset, *options)
        self.wait_for_judges(dataset)

    def unpublished_dataset(self, *rows):
        dataset = self.new_name("set")
        self.run("import", "apps", write_lines(self.scratch / "rows.jsonl", rows), "--dataset", dataset)
        self.wait_for_judges(dataset)
        return dataset

    def remove_dataset(self, dataset):
        self.python(f"Problem.objects.filter(code__startswith={dataset!r}).delete()")
        self.run("ranking")

    def new_person(self):
        name = self.new_name("person")
        self.python(f"Profile.objects.create(user=User.objects.create_user({name!r}, password={PASSWORD!r}))")
        return Person(self, name)


class Person:
    """Someone who uses the site's own forms."""

    def __init__(self, arena, name):
        self.arena, self.name, self.session = arena, name, requests.Session()
        self.post("/accounts/login/", username=name, password=PASSWORD)

    def use(self, page):
        """Signs the browser in."""
        cookies = self.session.cookies.items()
        page.context.add_cookies(
            [{"name": name, "value": value, "url": self.arena.url} for name, value in cookies]
        )

    def post(self, path, form_path=None, **fields):
        self.session.get(self.arena.url + (form_path or path)).raise_for_status()
        fields["csrfmiddlewaretoken"] = self.session.cookies["csrftoken"]
        response = self.session.post(self.arena.url + path, fields, allow_redirects=False)
        assert response.status_code == 302, response.text
        return response.headers["Location"]

    def submit(self, code, source, key="PY3"):
        """Gives the site's id of the submission, once it is judged."""
        language = self.arena.python(f"answer = Language.objects.get(key={key!r}).id")
        site_id = int(self.post(f"/problem/{code}/submit", language=language, source=source).split("/")[-1])
        eventually(
            lambda: self.arena.python(f"answer = Submission.objects.get(id={site_id}).is_graded"), True
        )
        return site_id


@pytest.fixture(scope="session")
def arena(tmp_path_factory):
    manage = shlex.split(setting("MANAGE", "a DMOJ site"))
    url = setting("URL", "a DMOJ site").rstrip("/")
    arena = SiteArena([*manage, "codearena"], url, f"{url}/arena/", tmp_path_factory.mktemp("site"))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*manage, "shell", "-c", SHELL], **pipes) as arena.shell:
        yield arena


@contextmanager
def stopped(service, name):
    service("stop", name)
    try:
        yield
    finally:
        service("start", name)


@pytest.fixture
def service():
    """Takes `stop` or `start`, and `bridge`, `celery`, `judge` or `judge2`."""
    command = shlex.split(setting("CONTROL", "a command that stops and starts the site's services"))
    return lambda action, name: subprocess.run([*command, action, name], check=True)
