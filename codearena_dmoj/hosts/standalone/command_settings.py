"""The settings of commands that serve nothing. They start sooner without the apps that pages need."""

from codearena_dmoj.hosts.standalone import settings
from codearena_dmoj.hosts.standalone.settings import *  # noqa: F403

INSTALLED_APPS = [app for app in settings.INSTALLED_APPS if app not in settings.WEB_APPS]
