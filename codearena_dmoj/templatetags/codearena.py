"""What the pages' templates call. Numbers are formatted here, since CSS cannot read a locale's commas."""

import datetime
from typing import Any
from urllib.parse import urlencode

from django import template
from django.conf import settings
from django.shortcuts import resolve_url
from django.utils.html import format_html

from codearena_dmoj.accounts.authentication import signed_in_account
from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.models import PublishedProblem, Role, Score
from codearena_dmoj.pages import marks
from codearena_dmoj.pages.figures import DIMENSIONS, VERDICTS
from codearena_dmoj.pages.filter_menus import LABELS as FILTER_LABELS
from codearena_dmoj.pages.leak_chart import leak_chart
from codearena_dmoj.pages.links import address, filters_in_force
from codearena_dmoj.submissions.failures import LABELS
from judge_executors.languages import LANGUAGES

register = template.Library()

# Each has the names of its routes. The first is where its link leads.
SECTIONS = {
    "Ranking": ("ranking", "model"),
    "pass@k": ("sampling",),
    "Runs": ("runs", "run"),
    "Compare": ("comparison",),
    "Slices": ("slices",),
    "History": ("history", "checkpoint"),
    "Leaks": ("leaks",),
    "Problems": ("problems", "problem", "tests", "references", "submit", "separation"),
    "Submissions": ("submissions", "submission"),
}
NEUTRAL_VERDICTS = (None, "IE", "AB", "SC")
MISSING = "\N{EN DASH}"
MAX_SHOWN_LENGTH = 2000


@register.inclusion_tag("codearena/navigation.html", takes_context=True)
def navigation(context: Any) -> dict[str, Any]:
    current = getattr(context.request.resolver_match, "url_name", None)
    is_published = str(current).startswith("published")
    filters = {} if is_published else filters_in_force(context.request)  # each field has its own data sets
    links = [(label, address(names[0], **filters), current in names) for label, names in SECTIONS.items()]
    if is_published or PublishedProblem.objects.exists():
        links.append(("Published", address("published"), is_published))
    viewer = signed_in_account(context.request)
    return {"links": links, "is_curator": viewer and viewer.has_role(Role.CURATOR)}


@register.simple_tag(takes_context=True)
def changed_query(context: Any, **changes: object) -> str:
    """This page's query string, with changes. It leads to the first page unless they name another."""
    kept = {name: value for name, value in context.request.GET.items() if value and name != "page"}
    return f"?{urlencode({name: value for name, value in (kept | changes).items() if value})}"


@register.simple_tag(takes_context=True)
def page_url(context: Any, route: str, *arguments: object, **query: object) -> str:
    """It keeps the page's filters."""
    return address(
        route,
        *arguments,
        **query,
        **{name: value for name, value in context.get("in_force", {}).items() if name not in query},
    )


@register.inclusion_tag("codearena/parts/in_force.html", takes_context=True)
def named_filters(context: Any, unused: str = "") -> dict[str, Any]:
    """`unused` has the names of those that do not narrow this page, or is "all"."""
    named = [
        {
            "label": FILTER_LABELS[name],
            "value": language(value) if name == "language" else value,
            "is_used": unused != "all" and name not in unused.split(),
            "without": "" if context.get("is_file") else changed_query(context, **{name: "", "before": ""}),
        }
        for name, value in context.get("in_force", {}).items()
    ]
    return {"named": named}


@register.simple_tag(takes_context=True)
def explained(context: Any, score: str) -> str:
    """A question mark that leads to the score's place in `parts/scores.html`."""
    if context.get("is_file"):
        return ""
    link = '<a class="explained" href="{0}#{1}" aria-label="{2}" title="{2}"></a>'
    return format_html(link, page_url(context, "scores"), score, "How this is worked out")


@register.simple_tag(takes_context=True)
def sign_in_url(context: Any) -> str:
    return f"{resolve_url(settings.LOGIN_URL)}?{urlencode({'next': context.request.get_full_path()})}"


@register.simple_tag(takes_context=True)
def account_link(context: Any, name: str) -> str:
    return _link(context, page_url(context, "model", name=name), name, name)


@register.simple_tag(takes_context=True)
def run_link(context: Any, number: int | None, label: object, account: str) -> str:
    """What an account sent outside any run leads to the account."""
    if not number:
        return account_link(context, account)
    return _link(context, page_url(context, "run", number), str(label), account)


def _link(context: Any, url: str, words: str, account: str) -> str:
    link = words if context.get("is_file") else format_html('<a href="{}">{}</a>', url, words)
    if not is_suspected(context, account):
        return link
    if context.get("is_file"):
        return format_html('{} <span class="badge warning">Suspected leak</span>', link)
    return format_html(
        '{} <a class="badge warning" href="{}">Suspected leak</a>', link, page_url(context, "leaks")
    )


@register.simple_tag(takes_context=True)
def is_suspected(context: Any, account: str) -> bool:
    """Never for a visitor to whom the page on leaks is closed."""
    once_a_page = context.render_context.dicts[0]
    if "suspects" not in once_a_page:
        is_open = (
            context.get("is_file") or arena_settings().public_pages or signed_in_account(context.request)
        )
        once_a_page["suspects"] = marks.suspects() if is_open else set()
    return account in once_a_page["suspects"]


@register.simple_tag(takes_context=True)
def slice_name(context: Any, dimension: str, value: str) -> str:
    if dimension == "model":
        return account_link(context, value)
    return language(value) if dimension == "language" else value or "(none)"


@register.simple_tag
def points_bar(row: Any, scale: float) -> str:
    """The Challenge and Efficiency Scores end to end, under the interval of their sum."""
    parts = row.challenge, row.efficiency, row.points_low, row.points_high - row.points_low
    return format_html(
        '<span class="bar" aria-hidden="true"><i style="width:{}"></i><i class="second" style="width:{}"></i>'
        '<b style="left:{};width:{}"></b></span>',
        *(percent(part / scale) for part in parts),
    )


@register.simple_tag
def rate_bar(rate: float, low: float | None = None, high: float = 0) -> str:
    whisker = (
        ""
        if low is None
        else format_html('<b style="left:{};width:{}"></b>', percent(low), percent(high - low))
    )
    return format_html(
        '<span class="bar track" aria-hidden="true"><i style="width:{}"></i>{}</span>', percent(rate), whisker
    )


@register.inclusion_tag("codearena/parts/leak_chart.html")
def chart_of(evidence: Any) -> dict[str, Any]:
    return {"evidence": evidence, "chart": leak_chart(evidence)}


register.filter(marks.why_unranked)
register.filter(marks.why_not_counted)


@register.filter
def verdict(code: str | None) -> str:
    tone = "good" if code == "AC" else "" if code in NEUTRAL_VERDICTS else "bad"
    return format_html(
        '<span class="badge {}">{}</span>', tone, VERDICTS.get(code, code) if code else "Waiting"
    )


@register.filter
def points(value: float | None, digits: int = 2) -> str:
    return MISSING if value is None else f"{value:,.{digits}f}"


@register.filter
def whole(value: float) -> str:
    return f"{value:.0f}"


@register.filter
def percent(share: float | None, digits: int = 1) -> str:
    return MISSING if share is None else f"{share:.{digits}%}"


@register.filter
def signed_points(share: float) -> str:
    """Percentage points."""
    return f"{share * 100:+.1f}".replace("-", "\N{MINUS SIGN}")


@register.filter
def p_value(chance: float) -> str:
    return "p < 0.001" if chance < 0.001 else f"p = {chance:.3f}"


@register.filter
def duration(ms: float | None) -> str:
    if ms is None:
        return MISSING
    return f"{ms / 1000:.2f} s" if ms >= 1000 else f"{ms:.0f} ms" if ms >= 100 else f"{ms:.1f} ms"


@register.filter
def moment(when: datetime.datetime) -> str:
    return f"{when.astimezone(datetime.timezone.utc):%Y-%m-%d %H:%M} UTC"


@register.filter
def earned(score: Score) -> float:
    return score.challenge + score.efficiency


@register.filter
def memory(kb: int | None) -> str:
    return f"{kb / 1024:,.1f} MB".replace(".0 ", " ") if kb else MISSING


@register.filter
def language(name: str) -> str:
    return LANGUAGES[name].label if name in LANGUAGES else name


@register.filter
def failure(name: str) -> str:
    return LABELS.get(name, "")


@register.filter
def dimension(name: str) -> str:
    return DIMENSIONS[name]


@register.filter
def clipped(text: str) -> str:
    """A test may have megabytes."""
    rest = len(text) - MAX_SHOWN_LENGTH
    return f"{text[:MAX_SHOWN_LENGTH]}… ({rest:,} more characters)" if rest > 0 else text
