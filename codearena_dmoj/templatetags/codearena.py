"""What the pages' templates call."""

from typing import Any

from django import template
from django.urls import reverse

register = template.Library()

# Each has the names of its routes. The first is where its link leads.
SECTIONS = {"Ranking": ("ranking",)}


@register.inclusion_tag("codearena/navigation.html", takes_context=True)
def navigation(context: Any) -> dict[str, Any]:
    current = getattr(context.request.resolver_match, "url_name", None)
    links = [(label, reverse(f"codearena:{names[0]}"), current in names) for label, names in SECTIONS.items()]
    return {"links": links}
