"""The SDK's own client, talking to `codearena mcp` over its pipes."""

import os
from contextlib import contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from codearena_dmoj.accounts import account_named, add_account, change_account, new_token
from codearena_dmoj.models import Role
from judge_executors.problem import Case
from tests.arena import SUM, WRONG
from tests.codearena_dmoj.conftest import COMMAND, HOME, serving
from tests.codearena_dmoj.helpers import add_problem, add_result, board

SECRET = "918273645918"
ECHO = "import sys\nsys.exit(print(line := input()) or line)"


class Agent:
    def __init__(self, portal, client):
        self._portal, self._client, self.seen = portal, client, ""

    def reply(self, tool, **arguments):
        reply = self._portal.call(self._client.call_tool, tool, arguments)
        self.seen += reply.model_dump_json()
        return reply

    def __call__(self, tool, **arguments):
        reply = self.reply(tool, **arguments)
        assert not reply.is_error, reply.content
        return reply.structured_content

    def refusal(self, tool, **arguments):
        reply = self.reply(tool, **arguments)
        assert reply.is_error
        return reply.content[0].text


@contextmanager
def connected(*options, **variables):
    arguments = [*COMMAND[1:], "mcp", "--account", "org/Agent", *options]
    server = StdioServerParameters(command=COMMAND[0], args=arguments, env={**os.environ, **variables})
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as client:
        yield Agent(portal, client)


@pytest.fixture(params=["local", "remote"])
def agent(request, empty_home, tmp_path):
    for name in ("sum", "total"):
        add_problem(name, cases=(Case("1 2\n", "3\n"), Case(f"{SECRET} 0\n", SECRET)), example_count=1)
    if request.param == "local":
        with connected() as agent:
            yield agent
        return
    token = new_token(add_account("org/Agent"))
    url = request.getfixturevalue("served_home")
    with connected("--url", url, CODEARENA_TOKEN=token, CODEARENA_HOME=str(tmp_path / "unused")) as agent:
        yield agent
    assert not (tmp_path / "unused").exists()


@pytest.fixture
def served_home(empty_home, tmp_path):
    (tmp_path / "home").symlink_to(HOME)
    with serving(tmp_path) as arena:
        yield arena.url


def test_an_agent_solves_a_problem_within_the_rules(run, agent):
    """One test, since starting the server is most of its time."""
    found = agent("list_problems", search="SUM")
    assert (found["count"], found["items"][0]["task_id"]) == (1, "sum")
    posed = agent("read_problem", problem="sum")
    assert (posed["statement"], posed["examples"]) == (
        "Print the sum.",
        [{"input": "1 2\n", "output": "3\n"}],
    )

    tried = agent("run_public_tests", problem="sum", language="Python 3", source=WRONG)
    assert (tried["passed"], tried["total"], "Hello World" in tried["text"]) == (0, 1, True)
    assert agent("run_code", language="python", source=SUM, stdin="20 30")["stdout"] == "50\n"
    solved = agent("submit", problem="sum", language="python", source=SUM)
    assert (solved["verdict"], solved["passed"], solved["counted"]) == ("AC", 2, True)
    assert board(run)["org/Agent"]["solved"] == 1

    change_account(account_named("org/Agent"), role=Role.CURATOR)  # who may see the most
    first, second = (agent("submit", problem="total", language="py", source=each) for each in (ECHO, SUM))
    assert [(each["verdict"], each["counted"]) for each in (first, second)] == [("IR", True), ("AC", False)]
    assert agent("read_submission", id=first["id"])["source"] == ECHO
    assert SECRET not in agent.seen

    others = add_result("rival", add_problem("other"), source="rival's code")
    assert [each["id"] for each in agent("list_submissions")["items"]] == [
        each["id"] for each in (solved, first, second)
    ]
    assert "You have no submission" in agent.refusal("read_submission", id=others.pk)
    assert 'no problem "absent"' in agent.refusal("submit", problem="absent", language="python", source=SUM)
    assert "cobol" in agent.refusal("run_code", language="cobol", source="")

    change_account(account_named("org/Agent"), role=Role.READER)
    assert "needs the role generator" in agent.refusal(
        "submit", problem="other", language="python", source=SUM
    )
    assert agent("list_problems")["count"] == 3
    assert (board(run)["org/Agent"]["solved"], board(run)["org/Agent"]["attempted"]) == (1, 2)


def test_without_the_extra_it_says_what_to_install(run, monkeypatch):
    monkeypatch.setattr("codearena_dmoj.cli.mcp.find_spec", lambda name: None)
    assert ".[agents]" in run("mcp", "--account", "a", status=1).output
