from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from codearena_dmoj.hosts import current_host


def render_page(
    request: HttpRequest, template: str, title: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    # A site's first engine is Jinja.
    body = render_to_string(f"codearena/{template}.html", context, request, using="django")
    return current_host().page(request, title, body, status)


def csv_download(name: str, text: str) -> HttpResponse:
    # Without the byte order mark, Excel misreads names that are not ASCII.
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return HttpResponse(text.encode("utf-8-sig"), "text/csv; charset=utf-8", headers=headers)
