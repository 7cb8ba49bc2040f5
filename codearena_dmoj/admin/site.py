from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import include, path, reverse, reverse_lazy

from codearena_dmoj.accounts.authentication import signed_in_account
from codearena_dmoj.admin.accounts import AccountAdmin
from codearena_dmoj.admin.checkpoints import CheckpointAdmin
from codearena_dmoj.admin.problems import ProblemAdmin
from codearena_dmoj.admin.runs import RunAdmin
from codearena_dmoj.admin.submissions import SubmissionAdmin
from codearena_dmoj.core.host import current_host
from codearena_dmoj.models import Account, Checkpoint, Role, Run, StoredProblem, Submission

# `view_on_site` leads to any object of any model, and so would name a site's private problems.
UNWANTED_ROUTES = ("view_on_site", "autocomplete", "password_change_done")


class CuratorSite(AdminSite):
    site_header = site_title = "CodeArena admin"
    index_title = "Curate the arena"
    enable_nav_sidebar = False  # the lists need the room
    site_url = reverse_lazy("codearena:ranking")  # type: ignore[assignment]

    def has_permission(self, request: HttpRequest) -> bool:
        # A site takes an API token for a session, and then asks for no second factor.
        if request.headers.get("Authorization", "").startswith("Bearer "):
            return False
        account = signed_in_account(request)
        return bool(account and account.has_role(Role.CURATOR))

    def get_urls(self) -> list[Any]:
        problems = path("codearena/problem/", include(self._registry[StoredProblem].urls))
        urls = (
            problems if str(url.pattern) == "codearena/storedproblem/" else url for url in super().get_urls()
        )
        return [url for url in urls if getattr(url, "name", None) not in UNWANTED_ROUTES]

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """It checks no password. The host's sign-in does, with its limits and its second factor."""
        index = reverse("arena:index")
        if not request.user.is_authenticated:
            return redirect_to_login(request.GET.get("next", index))
        if self.has_permission(request):
            return redirect(index)
        cause = "The admin needs the role curator, which the operator gives with `codearena account set`."
        body = render_to_string("codearena/refusal.html", {"cause": cause}, request, using="django")
        return current_host().page(request, "For curators only", body, 403)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("password_change")


site = CuratorSite(name="arena")
site.disable_action("delete_selected")
site.register(Account, AccountAdmin)
site.register(Checkpoint, CheckpointAdmin)
site.register(StoredProblem, ProblemAdmin)
site.register(Run, RunAdmin)
site.register(Submission, SubmissionAdmin)
