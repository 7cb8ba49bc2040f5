"""The site's own page of a problem, with its Challenge Score. The site's files stay as they are."""

from typing import Any

from django.template import engines
from django.urls import reverse
from judge.views.problem import ProblemDetail

from codearena_dmoj.board.problem_scores import worths
from codearena_dmoj.models import StoredProblem

PAGE = """
{% extends "problem/problem.html" %}
{% block info_float %}
  {{ super() }}
  <hr style="padding-top: 0.7em">
  <div id="arena-worth" class="problem-info-entry">
    <i class="fa fa-trophy fa-fw"></i><span class="pi-name">Challenge:</span>
    <span class="pi-value">{{ arena_challenge }}</span>
  </div>
  <div><a href="{{ arena_url }}">See it in the arena</a></div>
{% endblock %}
"""


class ProblemWithWorth(ProblemDetail):
    def render_to_response(self, context: dict[str, Any], **options: Any) -> Any:
        response = super().render_to_response(context, **options)
        ours = StoredProblem.objects.filter(site_id=self.object.pk).defer("statement").first()
        # In a contest, the score would hint at how hard the problem is.
        if (
            ours
            and not ours.is_unpublished
            and not context.get("contest_problem")
            and (worth := worths([ours])[0])
        ):
            response.template_name = engines.all()[0].from_string(PAGE)  # Jinja
            response.context_data["arena_challenge"] = f"{worth.challenge:.2f}"
            response.context_data["arena_url"] = reverse("codearena:problem", args=[ours.code])
        return response
