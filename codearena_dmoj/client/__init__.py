"""A client for an arena's HTTP API. It needs no Django."""

from codearena_dmoj.client.arena import Arena
from codearena_dmoj.wire.inputs import NewProblem, NewSubmission

__all__ = ["Arena", "NewProblem", "NewSubmission"]
