"""An imported problem as a real DMOJ problem."""

import re
import unicodedata
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from judge import models as site

from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.hosts.site.languages import allowed_languages
from codearena_dmoj.models import StoredProblem
from judge_executors.bundle import write_bundle
from judge_executors.problem import Problem

LABEL = "codearena"
PLAIN_PUNCTUATION = str.maketrans("\u2018\u2019\u201c\u201d\u2212", "''\"\"-")
# Code and display mathematics stay as they are. The site has no `$x$`, and reads `~x~` as mathematics.
MARKUP = re.compile(
    r"\${6}(?P<display>[^$]+)\${6}"  # Codeforces triples its dollar signs
    r"|(?P<dollars>\${3}|\$)(?P<inline>[^$\n]+)(?P=dollars)"
    r"|(?P<kept>```.*?```|`[^`\n]*`|\$\$.*?\$\$|\\.)|~",
    re.DOTALL,
)


def problems_folder() -> Path:
    if not settings.DMOJ_PROBLEM_DATA_ROOT:
        raise BadSetUp("Set DMOJ_PROBLEM_DATA_ROOT to the folder in which the site's judges find problems.")
    return Path(settings.DMOJ_PROBLEM_DATA_ROOT)


def our_label(table: Any) -> Any:
    """Our group or our type. The site lists each one that exists, even with no public problem."""
    return table.objects.get_or_create(name=LABEL, defaults={"full_name": "CodeArena"})[0]


def group_while_private() -> site.ProblemGroup:
    """A problem must have a group, and a new one would show."""
    return site.ProblemGroup.objects.order_by("id").first() or our_label(site.ProblemGroup)


def drop_unused_labels() -> None:
    for table in (site.ProblemGroup, site.ProblemType):
        table.objects.filter(name=LABEL, problem=None).delete()


def publish(problem: StoredProblem, bundle: Problem) -> None:
    folder = problems_folder() / problem.code
    problem.title = _allowed_text(problem.title)[: StoredProblem.MAX_TITLE_LENGTH]
    with transaction.atomic():
        problem.site_id = _save_site_problem(problem, bundle).pk
        problem.save()
    # After the commit: a judge announces the folder at once, and the site links it only to a row.
    write_bundle(bundle, folder)


def _save_site_problem(problem: StoredProblem, bundle: Problem) -> site.Problem:
    theirs = site.Problem.objects.filter(id=problem.site_id).first()
    is_new = not theirs
    if not theirs:
        problem.is_unpublished, problem.site_points = True, settings.DMOJ_PROBLEM_MIN_PROBLEM_POINTS
        theirs = site.Problem(code=problem.code, group=group_while_private(), points=problem.site_points)
    elif problem.site_points is None:  # the first release gave the site and the arena the same points
        theirs.points = problem.points
    theirs.name = problem.title
    statement = problem.statement
    for name in bundle.figures:
        statement = statement.replace(
            f"]({name})", f"]({reverse('codearena:figure', args=[problem.code, name])})"
        )
    theirs.description = _allowed_text(MARKUP.sub(_site_markup, statement))
    theirs.time_limit = min(bundle.limits.cpu_seconds, settings.DMOJ_PROBLEM_MAX_TIME_LIMIT)
    theirs.memory_limit = min(bundle.limits.memory_kb, settings.DMOJ_PROBLEM_MAX_MEMORY_LIMIT)
    theirs.is_manually_managed = True  # or the site's test editor would rewrite `init.yml`
    theirs.save()
    if is_new:
        theirs.allowed_languages.set(allowed_languages(bundle))
    return theirs


def _site_markup(match: re.Match[str]) -> str:
    if match["display"]:
        return f"$${match['display']}$$"
    if match["inline"]:
        return f"~{match['inline'].replace('~', ' ')}~"
    return match["kept"] or _plain_tilde()


def _plain_tilde() -> str:
    """VNOI's fork leaves mathematics to the browser, which knows no escape but pairs none across a tag."""
    return r"\~" if find_spec("judge.jinja2.markdown.math") else "<span>&#126;</span>"


def _allowed_text(text: str) -> str:
    """The site's admin cannot save a problem that has curly quotes or ligatures."""
    for character in settings.DMOJ_PROBLEM_STATEMENT_DISALLOWED_CHARACTERS:
        plain = unicodedata.normalize("NFKC", character).translate(PLAIN_PUNCTUATION)
        text = text.replace(character, plain if plain != character else "")
    return text
