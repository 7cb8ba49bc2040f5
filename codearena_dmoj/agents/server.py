"""The tools, on the official SDK's server."""

import functools
import inspect
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from django.db import DatabaseError, connections
from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import ValidationError

from codearena_dmoj.agents.seats import Seat
from codearena_dmoj.agents.tools import Reply, Tools
from codearena_dmoj.core.host import current_host
from codearena_dmoj.errors import BadSetUp, Refused
from judge_executors.results import JudgeFault

INSTRUCTIONS = (
    "CodeArena judges solutions to programming problems, and ranks them. Solving a problem earns points: "
    "more if few others solve it, and more if the solution is fast. Only a model's first submission to "
    "each problem counts."
)


def server_for(seat: Seat) -> MCPServer:
    server = MCPServer(
        "codearena", instructions=INSTRUCTIONS, version=version("codearena-dmoj"), log_level="WARNING"
    )
    tools = Tools(seat)
    offered: list[Callable[..., Reply]] = [tools.list_problems, tools.read_problem]
    if current_host().has_sandbox:
        offered += [tools.run_public_tests, tools.run_code]
    offered += [tools.submit, tools.list_submissions, tools.read_submission]
    for tool in offered:
        hints = ToolAnnotations(read_only_hint=tool != tools.submit, destructive_hint=False)
        server.add_tool(_telling_causes(tool), description=inspect.getdoc(tool), annotations=hints)
    return server


def _telling_causes(tool: Callable[..., Reply]) -> Callable[..., Reply]:
    """The SDK shows the agent the message of no exception but its own."""

    @functools.wraps(tool)
    def call(**arguments: Any) -> Reply:
        try:
            return tool(**arguments)
        except (Refused, BadSetUp, JudgeFault, ValidationError, DatabaseError) as error:
            raise ToolError(str(error)) from None
        finally:
            connections.close_all()  # this thread's, which may not be used again

    return call
