"""The menus around our admin, in wpadmin's theme. Only wpadmin loads this."""

from typing import Any

from django.urls import reverse
from wpadmin.menu.items import MenuItem
from wpadmin.menu.menus import Menu

from codearena_dmoj.admin.site import site

# On a narrow screen the menu shows nothing else.
ICONS = {
    "Account": "fa-user",
    "BackgroundCommand": "fa-tasks",
    "Checkpoint": "fa-flag",
    "StoredProblem": "fa-question-circle",
    "Run": "fa-play",
    "Submission": "fa-check-square-o",
}


class TopMenu(Menu):
    def init_with_context(self, context: Any) -> None:
        self.children += [
            MenuItem(title=site.site_header, url=reverse("arena:index"), icon="fa-tachometer"),
            MenuItem(title="Back to the arena", url=reverse("codearena:ranking"), icon="fa-trophy"),
        ]


class LeftMenu(Menu):
    def init_with_context(self, context: Any) -> None:
        for app in site.get_app_list(context["request"]):
            for table in app["models"]:
                icon = ICONS.get(table["object_name"])
                self.children.append(MenuItem(title=table["name"], url=table["admin_url"], icon=icon))
