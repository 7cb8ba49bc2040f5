"""Which host this is, and getting it ready."""

from functools import cache

from django.apps import apps
from django.utils.module_loading import import_string

from codearena_dmoj.hosts.base import InstalledHost
from codearena_dmoj.models import StoredProblem


@cache
def installed_host() -> InstalledHost:
    # Importing `dmoj` would tell nothing: the site and the judge both own that name.
    if apps.is_installed("judge"):
        return import_string("codearena_dmoj.hosts.site.host.SiteHost")()
    return import_string("codearena_dmoj.hosts.standalone.host.StandaloneHost")()


def prepare_arena() -> None:
    """Before a command touches the database."""
    installed_host().prepare()
    if StoredProblem.objects.filter(is_reviewed=False).exists():
        from codearena_dmoj.imports.upgrade import review_stored  # it loads the importers' rules

        review_stored(waits_for_verdicts=installed_host().judges_here())
