"""Which of the site's judges lack this package, and so cannot grade every problem that they announce.

A judge tells the site nothing of the kind. So each is asked once after it connects, by a submission to a
private problem whose grader answers with a compile error. That submission is the only record.
"""

import datetime
import time
from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from judge import models as site

from codearena_dmoj.common.batches import batches
from codearena_dmoj.hosts.diagnosis import some_of
from codearena_dmoj.hosts.site.problems import group_while_private, problems_folder
from codearena_dmoj.models import StoredProblem
from judge_executors.dmoj_files import folder_needs_package

PROBE = "codearenaprobe"  # the problem's code
ASKER = "codearena-probe"  # with a dash, so that nobody can sign up as it
PRESENT, ABSENT = "CodeArena is installed beside this judge.", "CodeArena is not installed beside this judge."
PROBE_FILES = {
    "grader.py": f"""\
from importlib.util import find_spec

from dmoj.error import CompileError


def Grader(*_):
    raise CompileError({PRESENT!r} if find_spec("judge_executors") else {ABSENT!r})
""",
    "init.yml": "custom_judge: grader.py\ntest_cases: [{points: 1}]\n",
}
CURE = 'Run `pip install ".[judge]"` in the environment of each judge, and restart it.'
WAIT_SECONDS, POLL_SECONDS = 10, 0.2
WATCH_FOR = datetime.timedelta(minutes=10)


def online() -> QuerySet[site.Judge]:
    return site.Judge.objects.filter(online=True, is_disabled=False)


def answer_of(judge: site.Judge) -> str | None:
    answer = _questions(judge).filter(status="CE").values_list("error", flat=True).first()
    return answer and answer.strip()


def lacking_package() -> list[site.Judge]:
    return [judge for judge in online() if answer_of(judge) == ABSENT]


def what_they_lack(lacking: Iterable[site.Judge]) -> str:
    return (
        f"Judges that lack CodeArena: {some_of([judge.name for judge in lacking])}. "
        "They grade only stdio problems with no checker of their own, and offer no others."
    )


def needing_package(site_ids: Iterable[int | None]) -> list[StoredProblem]:
    ours = StoredProblem.objects.filter(is_enrolled=False).only("code", "site_id").order_by("id")
    found = (problem for ids in batches(site_ids) for problem in ours.filter(site_id__in=ids))
    return [problem for problem in found if folder_needs_package(problems_folder() / problem.code)]


def is_package_needed() -> bool:
    ours = StoredProblem.objects.filter(is_enrolled=False)
    if ours.exclude(kind="stdio").exists() or site.Problem.objects.filter(code=PROBE).exists():
        return True
    return any(folder_needs_package(problems_folder() / code) for code in ours.values_list("code", flat=True))


def withhold(judge: site.Judge, site_ids: Iterable[int]) -> None:
    """The site takes no submission to a problem that is linked to no judge."""
    if answer_of(judge) == ABSENT:
        for problems in batches(needing_package(site_ids)):
            judge.problems.remove(*(problem.site_id for problem in problems))


def ask() -> bool:
    """Asks the judges that were not asked yet, and acts on the answers. Says whether any is still due."""
    is_due = False
    for judge in online().filter(problems__code=PROBE):
        if not _questions(judge).exists():
            _send_question(judge)
        waiting = _questions(judge).exclude(status="CE")
        is_due |= waiting.filter(date__gt=timezone.now() - WATCH_FOR).exists()
        withhold(judge, judge.problems.values_list("id", flat=True))
    return is_due


def ask_and_wait() -> None:
    """For a moment only. An answer that comes later is acted on by Celery."""
    is_new, deadline = add_probe(), time.monotonic() + WAIT_SECONDS
    while time.monotonic() < deadline:
        is_unseen = is_new and online().exclude(problems__code=PROBE).exists()
        if not ask() and not is_unseen:
            return
        time.sleep(POLL_SECONDS)


def add_probe() -> bool:
    """Says whether it is new. The row comes first, as the site links a judge's folder only to a row."""
    _, is_new = private_problem(PROBE)
    folder = problems_folder() / PROBE
    if not is_new and (folder / "init.yml").exists():
        return False
    folder.mkdir(exist_ok=True)
    for name, text in PROBE_FILES.items():
        (folder / name).write_text(text)
    return True


def private_problem(code: str) -> tuple[site.Problem, bool]:
    """And whether it is new."""
    fields = {
        "name": "CodeArena's check of the judges",
        "points": 0,
        "time_limit": 10,
        "memory_limit": 524288,
    }
    fields |= {"description": "The arena uses this private problem to learn what each judge can grade."}
    return site.Problem.objects.get_or_create(
        code=code, defaults={**fields, "group": group_while_private, "is_manually_managed": True}
    )


def new_submission(problem: site.Problem, language: site.Language, source: str) -> site.Submission:
    user, _ = User.objects.get_or_create(username=ASKER, defaults={"is_active": False, "password": "!"})
    profile, _ = site.Profile.objects.get_or_create(user=user, defaults={"is_unlisted": True})
    submission = site.Submission.objects.create(user=profile, problem=problem, language=language)
    site.SubmissionSource.objects.create(submission=submission, source=source)
    return submission


def _questions(judge: site.Judge) -> QuerySet[site.Submission]:
    """Since it connected, and without those that were lost."""
    own = site.Submission.objects.filter(problem__code=PROBE, source__source=judge.name)
    return own.filter(date__gte=judge.start_time).exclude(status__in=["IE", "AB"])


def _send_question(judge: site.Judge) -> None:
    if not (language := judge.runtimes.first()):
        return
    with transaction.atomic():
        problem = site.Problem.objects.select_for_update().get(code=PROBE)
        if _questions(judge).exists():  # another process was quicker
            return
        problem.submission_set.filter(source__source=judge.name).delete()
        question = new_submission(problem, language, judge.name)
    question.judge(judge_id=judge.name)
