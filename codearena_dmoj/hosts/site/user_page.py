"""The site's own page of a user, with a link to their results in the arena."""

from typing import Any

from django.urls import re_path

from codearena_dmoj.accounts.access import visible_submissions
from codearena_dmoj.hosts.site.stand_ins import SitesView, extended, use_template
from codearena_dmoj.models import Account
from codearena_dmoj.pages.links import address

PAGE = """
{% extends "user/user-about.html" %}
{% block user_content %}
  <p><a href="{{ arena_url }}"><i class="fa fa-trophy fa-fw"></i> Results in the arena</a></p>
  {{ super() }}
{% endblock %}
"""


class WithArenaLink:
    object: Any

    def render_to_response(self, context: dict[str, Any], **options: Any) -> Any:
        response = super().render_to_response(context, **options)
        account = Account.objects.filter(user=self.object.user_id).first()
        if account and visible_submissions().filter(account=account).exists():
            use_template(response, PAGE, arena_url=address("model", name=account.name))
        return response


urlpatterns = [re_path(r"^user(?:/[^/]+)?$", extended(WithArenaLink, SitesView))]
