"""The types of what the client's methods return."""

from codearena_dmoj.wire.replies import *  # noqa: F403
