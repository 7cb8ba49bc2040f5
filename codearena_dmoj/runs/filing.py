"""Runs and their jobs in this arena's tables."""

from collections.abc import Iterator, Sequence

from django.db.models import Case, Q, QuerySet, When
from django.db.models.functions import Length, StrIndex

from codearena_dmoj.batches import batches
from codearena_dmoj.client import inputs
from codearena_dmoj.errors import Conflict, Refused
from codearena_dmoj.hosts import current_host
from codearena_dmoj.llm.replies import tokens_spent
from codearena_dmoj.models import Account, Run, StoredProblem, Submission
from codearena_dmoj.problems.finding import bundle_of, why_not_answerable
from codearena_dmoj.rewards.examples import public_part
from codearena_dmoj.runs.venues import Filed, OpenedRun, Posed, Slot
from codearena_dmoj.submissions.accepting import check_submission, new_submission
from codearena_dmoj.submissions.jobs import question_for, run_of
from codearena_dmoj.submissions.outcomes import for_outcomes, outcome_of
from judge_executors.problem import Problem
from judge_executors.results import FAULTS


def posed(problem: StoredProblem, languages: Sequence[str]) -> Posed:
    offered = (language for language in languages if not why_not_answerable(problem, language))
    return Posed(problem.code, problem.task_id, [question_for(problem, language) for language in offered])


def public_part_of(problem: StoredProblem) -> Problem:
    """Without a bundle, as for a site's own problem, it has no cases."""
    return public_part(bundle_of(problem) or Problem(problem.task_id, "", ()))


def why_refused(account: Account, problem: StoredProblem, language: str) -> str | None:
    try:
        check_submission(new_submission(account, problem, language, ""), is_bulk=True)
    except Refused as error:
        return str(error)
    return None


def take_up(account: Account, set_up: inputs.RunSetUp) -> Run:
    """A fault of the judge used up nothing, and a command that was stopped may have left some unsent."""
    _keep_turns_apart(account, set_up.settings.get("turns", 1))
    host, run = current_host(), run_of(account, set_up)
    own = submissions_of(run)
    host.catch_up(StoredProblem.objects.filter(id__in=own.filter(verdict=None).values("problem")))
    for ids in batches(own.filter(Q(verdict__in=FAULTS) | Q(verdict=None)).values_list("id", flat=True)):
        host.rejudge(Submission.objects.filter(id__in=ids))
    return run


def _keep_turns_apart(account: Account, turns: object) -> None:
    """Answers that had feedback are no match for first answers, so they never share an entry."""
    counted = account.submissions.filter(not_counted="")
    runs = account.runs.filter(id__in=counted.values("transcript__run"))
    earlier = [settings.get("turns", 1) for settings in runs.values_list("settings", flat=True)]
    if counted.filter(transcript__run=None).exists() and turns != 1:
        earlier.append(1)
    if any(each != turns for each in earlier):
        raise Conflict(f'"{account.name}" has attempts with another number of turns. Use another --account.')


def opened(run: Run) -> OpenedRun:
    return OpenedRun(id=run.pk, created_at=run.created_at.replace(microsecond=0))


def submissions_of(run: Run) -> QuerySet[Submission]:
    """Without any that have been voided, which the run asks for again."""
    return Submission.objects.filter(transcript__run=run).exclude(sample_key=None)


def with_job_facts(submissions: QuerySet[Submission]) -> QuerySet[Submission]:
    """What `filed` reads, in the order of acceptance."""
    apart = Case(
        When(reasoning_at=0, then=Length("transcript__reasoning")), default=0
    )  # else it is in the reply
    length = Length("transcript__prompt") + Length("transcript__reply") + apart
    rows = for_outcomes(submissions).select_related("problem").defer("problem__statement")
    rows = rows.alias(reasoning_at=StrIndex("transcript__reply", "transcript__reasoning"))
    return rows.annotate(characters=length).order_by("id")


def filed(submissions: QuerySet[Submission]) -> Iterator[Filed]:
    for each in submissions:
        tokens = tokens_spent(
            each.transcript.prompt_tokens, each.transcript.completion_tokens, vars(each)["characters"]
        )
        slot = Slot(each.problem.code, each.language, each.transcript.sample)
        yield Filed(slot, each.pk, tokens, outcome_of(each, each.problem))
