"""The settings of an arena inside another program, whose logging is its own."""

from codearena_dmoj.hosts.standalone.command_settings import *  # noqa: F403

LOGGING_CONFIG = None
