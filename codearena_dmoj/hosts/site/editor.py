"""Starter code in the site's own editor, for problems whose answer is not a whole program."""

from contextlib import suppress
from typing import Any

from django.urls import re_path
from django.utils.html import json_script

from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.hosts.site.stand_ins import SitesView, extended, use_template
from codearena_dmoj.models import StoredProblem
from codearena_dmoj.pages.submit import starter_code
from codearena_dmoj.problems.lookup import bundle_of
from judge_executors.drivers import why_not_offered
from judge_executors.languages import language_of_site_key

# Ours listens first. The site's script then finds the editor filled, and leaves it alone.
PAGE = """
{% extends "problem/submit.html" %}
{% block js_media %}
  {{ arena_starters }}
  <script>
    $(function () {
      var starters = JSON.parse($("#arena-starters").text()), source = $("#id_source"), shown = "";
      function fill() {
        var typed = source.val().trim();
        if (typed && typed !== shown.trim()) return;
        shown = starters[$("#id_language").val()] || "";
        source.val(shown);
        if (window.ace_source && window.ace_source.getSession) window.ace_source.getSession().setValue(shown);
      }
      $("#id_language").change(fill);
      fill();
    });
  </script>
  {{ super() }}
{% endblock %}
"""


class WithStarterCode:
    object: Any

    def render_to_response(self, context: dict[str, Any], **options: Any) -> Any:
        response = super().render_to_response(context, **options)
        if starters := _starters(self.object):
            use_template(response, PAGE, arena_starters=json_script(starters, "arena-starters"))
        return response


def _starters(theirs: Any) -> dict[int, str]:
    """By the site's id of each language."""
    ours = StoredProblem.objects.filter(site_id=theirs.pk).exclude(kind="stdio").defer("statement").first()
    with suppress(BadSetUp):  # its tests are out of this machine's reach
        if ours and (bundle := bundle_of(ours)):
            languages = {row.pk: language_of_site_key(row.key) for row in theirs.usable_languages}
            return {
                pk: starter_code(bundle, language.name)
                for pk, language in languages.items()
                if language and not why_not_offered(bundle, language.name)
            }
    return {}


urlpatterns = [re_path(r"^problem/[^/]+/(?:submit|resubmit/\d+)$", extended(WithStarterCode, SitesView))]
