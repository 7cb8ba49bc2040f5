"""Our languages among the site's."""

from typing import Any

from django.db import connection
from judge import models as site

from judge_executors.drivers import why_not_offered
from judge_executors.languages import LANGUAGES, language_of_site_key
from judge_executors.problem import Problem

# The stock site has no rows for these.
EXTRA_LANGUAGES = {
    "NODEJS": {"name": "Node.js", "common_name": "JavaScript", "pygments": "js", "extension": "js"},
    "TS": {"name": "TypeScript", "common_name": "TypeScript", "pygments": "ts", "extension": "ts"},
}


def add_languages_on_install(plan: list[tuple[Any, bool]] | None = None, **_: Any) -> None:
    """The site links a judge to a language only as the judge connects, so the first import is too late."""
    steps = (step for step, is_undone in plan or [] if not is_undone)
    if any(step.app_label == "codearena" and step.initial for step in steps):
        has_table = site.Language._meta.db_table in connection.introspection.table_names()
        if has_table and site.Language.objects.exists():  # else the site's own are still to be loaded
            _add_extra_languages()


def _add_extra_languages() -> None:
    for key, fields in EXTRA_LANGUAGES.items():
        site.Language.objects.get_or_create(
            key=key, defaults={**fields, "ace": fields["common_name"].lower()}
        )


def drop_extra_languages() -> None:
    """Unless the site has come to use them. Deleting a language deletes its submissions and its users."""
    for key, fields in EXTRA_LANGUAGES.items():
        site.Language.objects.filter(key=key, **fields, submission=None, profile=None, problem=None).delete()


def allowed_languages(bundle: Problem) -> list[site.Language]:
    """A whole program may be in any of the site's languages. The other kinds need one of our drivers."""
    _add_extra_languages()
    offered = {name for name in LANGUAGES if not why_not_offered(bundle, name)}
    return [
        row
        for row in site.Language.objects.all()
        if bundle.kind == "stdio" or ((ours := language_of_site_key(row.key)) and ours.name in offered)
    ]


def usable_language(problem: site.Problem, language: str) -> site.Language | None:
    """The best of the site's languages that stand for ours, among those that a judge offers right now."""
    keys = LANGUAGES[language].site_keys
    usable = {row.key: row for row in problem.usable_languages.filter(key__in=keys)}
    return next((usable[key] for key in keys if key in usable), None)
