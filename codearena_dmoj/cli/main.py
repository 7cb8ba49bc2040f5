"""The `codearena` command."""

import atexit
import gc
import os
import sys
from importlib.util import find_spec

from codearena_dmoj.cli.group import codearena
from codearena_dmoj.errors import BadSetUp

# They serve pages, check the whole set-up or touch every table.
NEED_WEB_APPS = {"backup", "demo", "doctor", "restore", "serve"}
NEED_NO_DJANGO = (["-h"], ["--help"], ["--version"])


def main() -> None:
    if not all(map(find_spec, ("dj_database_url", "waitress", "whitenoise"))):
        sys.exit(
            'To run alone, CodeArena needs its extra: pip install ".[standalone]"\n'
            "On a DMOJ site, use `manage.py codearena` instead."
        )
    if sys.argv[1:2] == ["evaluate"]:
        from judge_executors.pool import start_ahead

        start_ahead()
    if sys.argv[1:] not in NEED_NO_DJANGO:
        _start_django()
    codearena(prog_name="codearena")


def _start_django() -> None:
    gc.disable()  # loading makes no garbage, and a tenth of its time would go on looking for some
    import django
    from django.core.exceptions import ImproperlyConfigured

    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # or it looks through every package for some
    settings = "settings" if NEED_WEB_APPS.intersection(sys.argv[1:2]) else "command_settings"
    os.environ["DJANGO_SETTINGS_MODULE"] = f"codearena_dmoj.hosts.standalone.{settings}"
    try:
        django.setup()
    except BadSetUp as error:
        sys.exit(f"Error: {error}")
    except ImproperlyConfigured as error:
        sys.exit(
            f"Error: CODEARENA_DATABASE_URL cannot be used: {error}\n"
            'PostgreSQL needs its driver: pip install ".[workers]"'
        )
    atexit.register(gc.freeze)  # or the interpreter takes every object apart as it ends
    gc.freeze()
    gc.set_threshold(20_000)  # scoring makes millions of tuples, and no cycles
    gc.enable()


if __name__ == "__main__":
    main()
