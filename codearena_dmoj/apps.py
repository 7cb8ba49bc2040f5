import os

from django.apps import AppConfig

# NumPy reads it when it loads. Its threads spin while they wait, which on a machine that is busy judging
# makes a board several times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


class CodeArenaConfig(AppConfig):
    name = "codearena_dmoj"
    label = "codearena"
    verbose_name = "CodeArena"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        # These need the models, which exist only now.
        from codearena_dmoj.core.host import use_host
        from codearena_dmoj.hosts import checks  # noqa: F401
        from codearena_dmoj.hosts.start import installed_host

        use_host(installed_host())
        installed_host().install()
