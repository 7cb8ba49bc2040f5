"""Checks that the site can judge and work for the arena."""

import os
from collections.abc import Iterator

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from judge import models as site

from codearena_dmoj.hosts.diagnosis import Diagnosis, fault, some_of, sound
from codearena_dmoj.hosts.site import bridge, judges, trial
from codearena_dmoj.hosts.site.task_queue import QUEUE, broker_connection, site_celery
from codearena_dmoj.models import StoredProblem
from judge_executors.languages import LANGUAGES

WAIT_SECONDS = 3


def diagnose(judges_code: bool) -> Iterator[Diagnosis]:
    yield _celery()
    if not staticfiles_storage.exists("codearena/submit.js"):
        message = "The arena's static files are not in STATIC_ROOT, so some pages lack their scripts."
        yield fault("W006", message, "Run `manage.py collectstatic`.")
    if cause := bridge.why_unreachable():
        yield fault("E006", cause, "Start it with `manage.py runbridged`, or mend BRIDGED_DJANGO_ADDRESS.")
        return
    yield from _judges()
    if judges_code and judges.online().exists() and os.access(settings.DMOJ_PROBLEM_DATA_ROOT or "", os.W_OK):
        yield from trial.judge_each_kind()


def _celery() -> Diagnosis:
    try:
        with broker_connection() as broker:
            broker.connect()
            workers = site_celery().control.inspect(timeout=WAIT_SECONDS, connection=broker).active_queues()
    except Exception as error:  # each kind of broker has errors of its own
        return fault(
            "E005", f"Celery's broker cannot be reached: {error}", "Start it, or mend CELERY_BROKER_URL."
        )
    ours = [name for name, queues in (workers or {}).items() if any(each["name"] == QUEUE for each in queues)]
    if ours:
        return sound(f'Celery workers that take the queue "{QUEUE}": {some_of(ours)}.')
    return fault(
        "W004",
        f'No Celery worker takes the queue "{QUEUE}", so the board falls behind.',
        "Start the site's worker, or restart it if it is older than the installation.",
    )


def _ungradable() -> list[str]:
    """The codes of the problems that some judge cannot grade."""
    if not settings.DMOJ_PROBLEM_DATA_ROOT:
        return []
    needing = judges.needing_package(StoredProblem.objects.values_list("site_id", flat=True))
    if needing:
        judges.ask_and_wait()
    return [problem.code for problem in needing] if judges.lacking_package() else []


def _judges() -> Iterator[Diagnosis]:
    online = judges.online()
    if not (names := list(online.values_list("name", flat=True))):
        yield fault(
            "E007", "No judge is online.", "Start a judge, and see that the admin has not disabled it."
        )
        return
    yield sound(f"Judges online: {some_of(names)}.")
    ungradable = _ungradable()
    if ungradable:
        message = f"{judges.what_they_lack(judges.lacking_package())} These are: {some_of(ungradable)}."
        yield fault("E008", message, judges.CURE)
    ours = site.Problem.objects.filter(id__in=StoredProblem.objects.values("site_id"))
    unlinked = ours.exclude(judges__in=online).order_by("id").values_list("code", flat=True)
    if unseen := sorted(set(unlinked) - set(ungradable)):
        yield fault(
            "W005",
            f"Problems that no judge offers: {some_of(unseen)}.",
            "Let the judges' problem_storage_globs cover DMOJ_PROBLEM_DATA_ROOT, and send them SIGUSR2.",
        )
    # A judge offers a language only after it has passed its self-test there.
    offered = set(online.values_list("runtimes__key", flat=True))
    for name, language in LANGUAGES.items():
        if offered.intersection(language.site_keys):
            yield sound(f"{language.label} is offered by a judge.", name)
        else:
            message = f"No judge offers {language.label} ({language.site_keys[0]})."
            hint = "Install it beside a judge, run by `codearena-judge` with no -e or -x against it."
            yield fault("I001", message, hint, name)
