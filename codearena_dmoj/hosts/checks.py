"""The checks of a set-up. `doctor` and Django's system checks both report these."""

import os
from collections.abc import Iterable, Iterator

from django.apps import apps
from django.core import checks
from django.db import Error as DatabaseFailure

from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.hosts.diagnosis import Diagnosis, fault, some_of, sound
from codearena_dmoj.hosts.start import installed_host, prepare_arena
from codearena_dmoj.models import StoredProblem

TAG = "codearena"
SEVERITIES = {"E": checks.ERROR, "W": checks.WARNING, "I": checks.INFO}


@checks.register(TAG)
def check_at_every_start(**_: object) -> list[checks.CheckMessage]:
    return _messages(quick_diagnoses())


@checks.register(TAG, deploy=True)
def check_for_deployment(**_: object) -> list[checks.CheckMessage]:
    return _messages(slow_diagnoses(tests_languages=False))


def _messages(findings: Iterable[Diagnosis]) -> list[checks.CheckMessage]:
    return [
        checks.CheckMessage(SEVERITIES[each.id.partition(".")[2][0]], each.message, each.hint, id=each.id)
        for each in findings
        if each.id
    ]


def quick_diagnoses() -> Iterator[Diagnosis]:
    """Every `manage.py` command waits for these, so they ask no database and no server."""
    try:
        arena_settings()
    except BadSetUp as error:
        yield fault("E001", str(error), "Mend CODEARENA in local_settings.py, or the home's settings.yml.")
    if apps.is_installed("judge") and _has_judge_package():
        yield fault(
            "W001",
            "The judge package is installed beside the site, and may hide it: both own the name `dmoj`.",
            "Run `pip uninstall dmoj` in the site's environment. Give the judge an environment of its own.",
        )


def _has_judge_package() -> bool:
    from importlib.metadata import distributions  # a standalone command should not wait for it

    return any(distributions(name="dmoj"))


def slow_diagnoses(tests_languages: bool) -> Iterator[Diagnosis]:
    host = installed_host()
    try:
        prepare_arena()
    except BadSetUp as error:  # its message has the cure
        yield fault("E002", str(error), "Then check again: the other checks need the arena's data.")
        return
    except OSError as error:
        yield fault("E002", f"The home cannot be used: {error}", "Give it to the user that runs the arena.")
        return
    except DatabaseFailure as error:
        hint = "Start the database, or mend its address. If it is damaged, restore a backup."
        yield fault("E002", f"The database failed: {str(error).strip()}", hint)
        return
    yield from _problem_folder()
    yield from host.diagnose(tests_languages)


def _problem_folder() -> Iterator[Diagnosis]:
    host = installed_host()
    try:
        folder = host.bundle_folder("")
    except BadSetUp as error:
        yield fault("W002", "There is no problem folder, so nothing can be imported.", str(error))
        return
    if os.path.isdir(folder) and os.access(folder, os.W_OK | os.X_OK):
        yield sound(f"The problems are in {folder}.")
    else:
        message = f"{folder} is not a folder that this user may write to, so nothing can be imported."
        yield fault("W002", message, "Make the folder, and give it to the user that runs the arena.")
    problems = StoredProblem.objects.only("code", "tests_hash", "is_enrolled").order_by("id")
    if lost := [each.code for each in problems if each.has_bundle and not host.has_tests(each.code)]:
        yield fault(
            "E003",
            f"Problems whose tests are missing from {folder}, or unreadable: {some_of(lost)}.",
            "Bring their folders back from a backup, or import their data set again.",
        )
