"""Each page's examples run in order, as a reader would type them after the tutorial."""

import ast
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.docs_pages import PAGES, ROOT, blocks_of, name_of
from tests.provider import fenced, scripted_provider

pytestmark = pytest.mark.slow

TUTORIAL = ROOT / "docs/tutorial.md"
EXTENDING = ROOT / "docs/extending.md"  # its examples change the code, so test_extending.py runs them
# test_docs.py checks these against the real commands and options.
NOT_RUN = re.compile(
    r"^(make|pip|source) "  # they install
    r"|^docker |>> \.env$"  # they need a container engine
    r"|^inspect "  # it has tests of its own
    r"|^django-admin makemigrations"  # it writes to the checkout
    r"|^python manage\.py "  # it needs a DMOJ site
    r"| hf:|^codearena import leetcode "  # they download
    r"|db\.example\.org|^codearena worker"  # they need PostgreSQL and Redis
    r"|^codearena doctor"  # it takes a minute to try every toolchain
    r"|^export \w+=\.\.\.$"  # the reader's own secret, which the fixture supplies
)
SERVER = re.compile(r"codearena serve(-sandbox)?")
RUN = re.compile(r"(CODEARENA_HOME=\w+ )?(codearena|cat|cd|curl|export|mkdir) ")


class Terminal:
    """Keeps its folder and variables from one command to the next."""

    def __init__(self, folder, variables, addresses):
        self.variables = {**variables, "PWD": str(folder)}
        self.addresses = addresses

    @property
    def folder(self):
        return Path(self.variables["PWD"])

    def follow(self, page):
        printed = ""
        for block in blocks_of(page):
            if block.language == "output":
                assert " ".join(block.text.split()) in " ".join(printed.split())
            elif block.path:
                self.save(block)
            elif block.language == "python":
                printed = self.python(block.text)
            else:
                printed = "".join(self.shell(each) for each in block.commands if not NOT_RUN.search(each))

    def save(self, block):
        if (ROOT / block.path).exists():  # an excerpt of the project's own code
            assert block.text.partition("\n")[2] in (ROOT / block.path).read_text()
        else:
            (self.folder / block.path).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / block.path).write_text(self.local(block.text))

    def python(self, source):
        statements = ast.parse(self.local(source)).body
        if missing := [each for each in statements if isinstance(each, ast.ImportFrom) and is_absent(each)]:
            # A trainer and its model are gigabytes, so only what comes before the call to it is run.
            assert {each.module for each in missing} <= {"datasets", "trl"}
            statements = [each for each in statements[:-1] if each not in missing]
        return self.run([sys.executable, "-c", "\n".join(map(ast.unparse, statements))])

    def shell(self, command):
        assert RUN.match(command), f"Add it to RUN or to NOT_RUN: {command}"
        if SERVER.fullmatch(command):
            with self.serving(command):
                return ""
        if command.startswith(("cd ", "export ")):
            listed = self.run(["bash", "-ec", f"{command}\nenv -0"])
            self.variables = dict(each.split("=", 1) for each in listed.split("\0") if each)
            return ""
        return self.run(["bash", "-ec", self.local(command).replace("curl ", "curl --fail-with-body ")])

    def local(self, text):
        """An example reaches only the servers that these tests start."""
        return re.sub(r"https?://[\w.:-]+(/v1)?", lambda found: self.addresses[found[0]], text)

    def run(self, arguments):
        ran = subprocess.run(
            arguments, cwd=self.folder, env=self.variables, capture_output=True, text=True, timeout=300
        )
        assert ran.returncode == 0, f"{arguments[-1]}\n{ran.stdout}{ran.stderr}"
        return ran.stdout

    @contextmanager
    def serving(self, command):
        arguments = [*command.split(), "--port", "0"]
        with subprocess.Popen(
            arguments, cwd=self.folder, env=self.variables, stderr=subprocess.PIPE, text=True
        ) as server:
            try:
                announced = (re.search(r"Serving on (http://[\d.:]+)", line) for line in server.stderr)
                yield next(filter(None, announced))[1]
            finally:
                server.terminate()


def is_absent(statement):
    return not find_spec(statement.module.partition(".")[0])


@pytest.fixture(scope="module")
def tutorial(tmp_path_factory):
    """The terminal of a reader who has finished it."""
    checkout = tmp_path_factory.mktemp("reader") / "checkout"
    checkout.mkdir()
    variables = {
        "HOME": os.environ["HOME"],
        "LANG": "C.UTF-8",
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }
    terminal = Terminal(checkout, variables, {})
    terminal.follow(TUTORIAL)
    return terminal


def copy_of(tutorial, folder, variables, addresses):
    shutil.copytree(tutorial.folder, folder, dirs_exist_ok=True)
    return Terminal(
        folder, {**tutorial.variables, "CODEARENA_HOME": str(folder / "home"), **variables}, addresses
    )


@pytest.fixture(scope="module")
def servers(tutorial, tmp_path_factory):
    """The variables and addresses of an arena and of a model, which stand in for those that the docs name."""
    operator = copy_of(tutorial, tmp_path_factory.mktemp("operator"), {}, {})
    token = re.search(r"token: +(\w+)", operator.shell("codearena account add ada --role curator"))[1]
    with operator.serving("codearena serve") as arena, scripted_provider() as model:
        model.play(fenced("def double(n): return 2 * n"))
        secrets = {"TOKEN": token, "CODEARENA_TOKEN": token, "OPENAI_API_KEY": "key", "LOCAL_API_KEY": "key"}
        yield (
            {**secrets, "OPENAI_BASE_URL": model.url},
            {
                "http://127.0.0.1:8000": arena,
                "https://arena.example.org": arena,
                "http://localhost:11434/v1": model.url,
            },
        )


def test_the_tutorial_prints_what_it_shows(tutorial):
    assert (tutorial.folder / "home").is_dir()


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks_of(page) and page not in (TUTORIAL, EXTENDING)], ids=name_of
)
def test_a_page_s_examples_work(page, tutorial, servers, tmp_path, request):
    terminal = copy_of(tutorial, tmp_path, *servers)
    if "$DATA" in "".join(block.text for block in blocks_of(page)):
        terminal.variables["DATA"] = str(request.getfixturevalue("real_data"))
    terminal.follow(page)
    if (tmp_path / "home/settings.yml").exists():
        terminal.shell("codearena ranking")  # it refuses a wrong setting
