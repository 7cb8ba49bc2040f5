"""The contest format "CodeArena"."""

from collections.abc import Iterator
from contextvars import ContextVar
from functools import cached_property
from typing import Any

from django.apps import apps
from django.db import connection, transaction
from django.db.models.signals import post_migrate, post_save
from django.template.defaultfilters import floatformat
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe
from judge import models as site
from judge.contest_format.default import DefaultContestFormat
from judge.contest_format.registry import choices, register_contest_format

from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.hosts.site.contests import scores
from codearena_dmoj.hosts.site.contests.attempts import users_of_models
from codearena_dmoj.hosts.site.contests.watching import watch, watch_submission
from codearena_dmoj.models import StoredProblem

viewer: ContextVar[Any] = ContextVar("viewer", default=None)  # the user for whom a scoreboard is being drawn


class CodeArenaFormat(DefaultContestFormat):
    name = "CodeArena"

    def update_participation(self, participation: site.ContestParticipation) -> None:
        # The site leaves it to the format to save a disqualification. Saving the whole row, after waiting
        # for our turn, could undo one.
        row = site.ContestParticipation.objects.filter(pk=participation.pk)
        is_new_decision = not row.filter(is_disqualified=participation.is_disqualified).exists()
        with transaction.atomic():
            scores.take_turn(self.contest)
            if is_new_decision:
                row.update(is_disqualified=participation.is_disqualified)
            if not scores.is_counted_in(self.contest, participation.pk):
                scores.rescore(self.contest, [participation.pk])
        participation.refresh_from_db(fields=["score", "cumtime", "tiebreaker", "format_data"])
        watch(self.contest.pk)

    @cached_property
    def _shows_points(self) -> bool:
        """While the scoreboard is hidden, a participant's own points would tell how the others did."""
        user = viewer.get()
        return self.contest.show_scoreboard or bool(user and self.contest.can_see_full_scoreboard(user))

    @cached_property
    def _users_of_models(self) -> set[int]:
        return set(users_of_models())

    def display_user_problem(
        self, participation: site.ContestParticipation, contest_problem: site.ContestProblem
    ) -> str:
        cell = (participation.format_data or {}).get(str(contest_problem.pk))
        if not cell:
            return mark_safe("<td></td>")
        is_pretest = self.contest.run_pretests_only and contest_problem.is_pretested
        state = "pretest-" * is_pretest + ("full-score" if cell["solved"] else "failed-score")
        names = [self.contest.key, participation.user.user.username, contest_problem.problem.code]
        url = reverse("contest_user_submissions", args=names)
        if cell["solved"] and self._shows_points:
            return _cell(state, url, self._figure(cell["points"]), _parts([cell]))
        return _cell(state, url, "Solved" if cell["solved"] else "0")

    def display_participation_result(self, participation: site.ContestParticipation) -> str:
        data = participation.format_data or {}
        # Until the site has rescored a contest that had another format, its cells are that format's.
        solved = [cell for cell in data.values() if isinstance(cell, dict) and cell.get("solved")]
        url = reverse(
            "contest_all_user_submissions", args=[self.contest.key, participation.user.user.username]
        )
        if not self._shows_points:
            return _cell("user-points", url, f"{len(solved)} solved")
        notes = [_parts(solved)]
        if participation.user.user_id in self._users_of_models:
            notes.append("Model")
        if "rank" in data:
            notes.append(f"Would be #{data['rank']}")
        return _cell("user-points", url, self._figure(participation.score), *notes)

    def get_short_form_display(self) -> Iterator[str]:
        is_shared = arena_settings().challenge == "shared"
        share = "divided among its solvers" if is_shared else "times the share of attempters who failed it"
        yield f"A solved problem earns a **Challenge Score** (CS): its points, {share}."
        yield "It also earns an **Efficiency Score** (ES): the share of solvers at least as slow."
        yield "A person's best submission counts, and a model's first. A partial score is a failed attempt."
        yield "Scores change as others submit. Equal scores share a rank."

    def _figure(self, points: float) -> str:
        return floatformat(points, -self.contest.points_precision)


def _cell(state: str, url: str, figure: str, *notes: str) -> str:
    small = format_html_join("", '<div class="solving-time" style="white-space: nowrap">{}</div>', zip(notes))
    return format_html('<td class="{}"><a href="{}">{}{}</a></td>', state, url, figure, small)


def _parts(cells: list[dict[str, Any]]) -> str:
    challenge, efficiency = (sum(cell[part] for cell in cells) for part in ("challenge", "efficiency"))
    return f"CS {floatformat(challenge, 2)} + ES {floatformat(efficiency, 2)}"


def install() -> None:
    register_contest_format(scores.FORMAT)(CodeArenaFormat)
    # The site listed its formats as its models loaded. Its migrations must not see the longer list.
    field = site.Contest._meta.get_field("format_name")
    as_migrated = field.deconstruct()
    field.choices, field.deconstruct = choices(), lambda: as_migrated
    post_save.connect(watch_submission, site.ContestSubmission)
    post_migrate.connect(_hand_back_on_removal, apps.get_app_config("codearena"))


def _hand_back_on_removal(**_: Any) -> None:
    """The site crashes on a format that it lacks. A contest that has ended keeps its scores."""
    tables = connection.introspection.table_names()
    if site.Contest._meta.db_table not in tables or StoredProblem._meta.db_table in tables:
        return
    for contest in site.Contest.objects.filter(format_name=scores.FORMAT):
        contest.format_name = "default"
        contest.save(update_fields=["format_name"])
        if not contest.ended:
            for participation in contest.users.all():
                participation.recompute_results()
