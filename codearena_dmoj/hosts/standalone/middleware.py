from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from codearena_dmoj.api import monitoring

Handler = Callable[[HttpRequest], HttpResponse]


def probes_first(get_response: Handler) -> Handler:
    """Probes and scrapers come by IP address and plain HTTP, which later middleware would turn away."""
    return lambda request: monitoring.VIEWS.get(request.path_info.strip("/"), get_response)(request)
