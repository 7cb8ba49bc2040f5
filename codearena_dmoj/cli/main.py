"""The `codearena` command."""

import gc
import os
import sys
from importlib.util import find_spec

import django
from django.core.exceptions import ImproperlyConfigured

from codearena_dmoj.errors import BadSetUp

# They serve pages, check the whole set-up or touch every table.
NEED_WEB_APPS = {"backup", "demo", "doctor", "restore", "serve"}


def main() -> None:
    if sys.version_info >= (3, 12) and not find_spec("dmoj"):
        sys.exit(
            "To run alone, CodeArena needs Python 3.10 or 3.11, as its judge compiles on no later one.\n"
            'Make an environment with one of those, and there: pip install ".[standalone]"\n'
            "In a checkout, `rm -rf .venv && make demo` does both. On a DMOJ site, use `manage.py codearena`."
        )
    if not all(map(find_spec, ("dmoj", "dj_database_url", "waitress", "whitenoise"))):
        sys.exit(
            'To run alone, CodeArena needs its extra: pip install ".[standalone]"\n'
            "On a DMOJ site, use `manage.py codearena` instead."
        )
    settings = "settings" if NEED_WEB_APPS.intersection(sys.argv[1:2]) else "command_settings"
    os.environ["DJANGO_SETTINGS_MODULE"] = f"codearena_dmoj.hosts.standalone.{settings}"
    gc.disable()  # loading makes no garbage, and a tenth of its time would go on looking for some
    try:
        django.setup()
    except BadSetUp as error:
        sys.exit(f"Error: {error}")
    except ImproperlyConfigured as error:
        sys.exit(
            f"Error: CODEARENA_DATABASE_URL cannot be used: {error}\n"
            'PostgreSQL needs its driver: pip install ".[workers]"'
        )
    from codearena_dmoj.cli.group import codearena  # it needs the models

    gc.freeze()
    gc.set_threshold(20_000)  # scoring makes millions of tuples, and no cycles
    gc.enable()
    codearena(prog_name="codearena")


if __name__ == "__main__":
    main()
