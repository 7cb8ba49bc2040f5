"""The app in this process, on a real SQLite home, and real `codearena serve` processes."""

import atexit
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager

import django
import pytest
from click.testing import CliRunner
from django.conf import settings

from tests.arena import Arena, eventually

HOME = tempfile.mkdtemp(prefix="codearena-test-")
atexit.register(shutil.rmtree, HOME)
os.environ.update(CODEARENA_HOME=HOME, DJANGO_SETTINGS_MODULE="codearena_dmoj.hosts.standalone.settings")
# Playwright keeps an event loop in this thread, which Django would take for asynchronous code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
os.environ.pop("CODEARENA_DATABASE_URL", None)
if django.VERSION < (5, 1):  # a site's, which scripts/check-matrix tries. It lacks these options of SQLite
    settings.DATABASES["default"]["OPTIONS"] = {}
    settings.USE_TZ = True  # as on a site. Only later ones have it by default
django.setup()
settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # the real one is slow

COMMAND = [sys.executable, "-m", "codearena_dmoj.cli.main"]


@pytest.fixture
def empty_home():
    from django.contrib.contenttypes.models import ContentType
    from django.core.management import call_command

    from codearena_dmoj.hosts.start import installed_host

    installed_host().prepare()
    call_command("flush", interactive=False, inhibit_post_migrate=True)
    ContentType.objects.clear_cache()
    shutil.rmtree(f"{HOME}/problems")
    installed_host().prepare()


@pytest.fixture
def run(empty_home):
    """Runs a command in this process, and checks its exit status."""
    from codearena_dmoj.cli.group import codearena

    def run(*arguments, status=0):
        ran = CliRunner().invoke(codearena, list(map(str, arguments)), catch_exceptions=False)
        assert ran.exit_code == status, ran.output
        return ran

    return run


@pytest.fixture
def client(empty_home):
    from django.test import Client

    return Client(headers={"host": "localhost"})


@pytest.fixture
def prompt_model(provider):
    """The scripted provider, as the model `helper` that answers prompt submissions."""
    from django.test import override_settings

    models = {"helper": {"model": "org/helper", "base_url": provider.url}}
    with override_settings(CODEARENA={"prompt_models": models, "prompts_per_day": 2}):
        yield provider


@contextmanager
def serving(folder):
    """An arena of its own in `folder`, served by a real process."""
    environment = {**os.environ, "CODEARENA_HOME": str(folder / "home")}
    log = folder / "serve.log"
    with log.open("w") as stderr:
        server = subprocess.Popen([*COMMAND, "serve", "--port", "0"], env=environment, stderr=stderr)
    try:
        eventually(lambda: "Serving on" in log.read_text() or server.poll() is not None, True)
        url = re.search(r"Serving on (http://[\d.:]+)", log.read_text())[1]
        yield Arena(COMMAND, url, f"{url}/", folder, environment)
    finally:
        server.terminate()
        server.wait()
    assert "Traceback" not in log.read_text()


@pytest.fixture(scope="module")
def arena(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("arena")) as arena:
        yield arena
