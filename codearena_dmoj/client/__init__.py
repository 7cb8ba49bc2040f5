"""A client for an arena's HTTP API, and results for a notebook. They need no Django."""

from codearena_dmoj.client.arena import Arena
from codearena_dmoj.client.notebook import table
from codearena_dmoj.wire.inputs import NewProblem, NewSubmission

__all__ = ["Arena", "NewProblem", "NewSubmission", "table"]
