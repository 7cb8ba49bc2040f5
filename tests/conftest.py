import os
import shutil
import signal
from pathlib import Path

import pytest
from hypothesis import settings

from judge_executors import judge_python
from judge_executors.jobs import Job
from judge_executors.pool import Pool
from tests.provider import scripted_provider

pytest.register_assert_rewrite("tests.contracts")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")
# A background job ignores Ctrl-C, and the commands that tests stop with it would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--without-judge", action="store_true", help="Skip the tests that would run code.")


def pytest_configure(config):
    if config.getoption("--without-judge"):
        Pool.submit = judge_python.prepare = lambda *_: pytest.skip("needs the embedded judge")
    elif not config.getoption("--help"):
        judge_python.judge_python()  # before any test gives its commands another home


@pytest.fixture(scope="session")
def real_data():
    """Samples of the public data sets. See docs/development.md."""
    folder = os.environ.get("CODEARENA_TEST_DATA")
    if not folder or not os.path.isdir(folder):
        pytest.skip("needs samples of the public data sets, in the folder that CODEARENA_TEST_DATA names")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def pool():
    with Pool() as pool:
        yield pool


@pytest.fixture(scope="session")
def judge(pool):
    """Judges code in the real sandbox."""

    def judge(problem, source, language="python", **options):
        return pool.submit(Job(problem, language, source, **options)).result()

    return judge


@pytest.fixture(scope="class")
def browser():
    """A headless Chromium that can reach only this machine."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=chromium, args=[only_loopback])


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture
def provider():
    with scripted_provider() as provider:
        yield provider
