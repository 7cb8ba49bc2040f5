"""The arena's entry in the site's top menu."""

from typing import Any

from django.db import connection
from django.db.models import Max
from judge import models as site

from codearena_dmoj.models import StoredProblem

KEY = "codearena"


def update_navigation(plan: list[tuple[Any, bool]] | None = None, **_: Any) -> None:
    """Added when our tables are made, and only then, so that an operator may move or delete it."""
    tables = connection.introspection.table_names()
    if site.NavigationBar._meta.db_table not in tables:
        return
    entry = site.NavigationBar.objects.filter(key=KEY)
    is_first_install = any(step.app_label == "codearena" and step.initial for step, _ in plan or [])
    if StoredProblem._meta.db_table not in tables:
        for old in entry:
            old.delete()  # one by one, which keeps the menu's tree in order
    elif is_first_install and not entry.exists():
        last = site.NavigationBar.objects.aggregate(last=Max("order"))["last"] or 0
        site.NavigationBar.objects.create(
            key=KEY, label="Arena", path="/arena/", regex="^/arena/", order=last + 1
        )
