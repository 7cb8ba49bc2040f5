"""Runs and their submissions in this arena's tables."""

from collections import Counter
from collections.abc import Iterator

from django.db import transaction
from django.db.models import Case, QuerySet, When
from django.db.models.functions import Length, StrIndex

from codearena_dmoj.board.attempts import ORDER, attempts
from codearena_dmoj.common.digests import digest
from codearena_dmoj.common.storable import storable_json
from codearena_dmoj.core.locks import lock_accounts
from codearena_dmoj.errors import Conflict
from codearena_dmoj.llm.replies import tokens_spent
from codearena_dmoj.models import Account, Run, Submission
from codearena_dmoj.submissions.outcomes import for_outcomes, outcome_of
from codearena_dmoj.submissions.queue import requeue_unfinished
from codearena_dmoj.submissions.run_names import free_name
from codearena_dmoj.wire import inputs
from codearena_dmoj.wire.runs import Filed, OpenedRun, Overshadowed, Slot


def take_up(account: Account, set_up: inputs.RunSetUp, contents: str | None = None) -> OpenedRun:
    """Starts the run, or goes on with the one that has this set-up."""
    _keep_turns_apart(account, set_up.settings.get("turns", 1))
    with transaction.atomic():
        lock_accounts([account])
        if contents and set_up.key and not account.runs.filter(key=set_up.key).exists():
            account.runs.filter(key=contents).update(key=set_up.key)
        run = Runs().of(account, set_up)
    requeue_unfinished(submissions_of(run))
    return OpenedRun(id=run.pk, label=str(run), created_at=run.created_at.replace(microsecond=0))


def _keep_turns_apart(account: Account, turns: object) -> None:
    """Answers that had feedback are no match for first answers, so they never share an entry."""
    counted = account.submissions.filter(not_counted="")
    runs = account.runs.filter(id__in=counted.values("run"))
    earlier = [settings.get("turns", 1) for settings in runs.values_list("settings", flat=True)]
    if counted.filter(run=None).exists() and turns != 1:
        earlier.append(1)
    if any(each != turns for each in earlier):
        raise Conflict(f'"{account.name}" has attempts with another number of turns. Use another --account.')


def overshadowed(run: Run) -> Overshadowed:
    own = attempts(run.account)
    if run.account.is_human or not own.exclude(run=run).exists():
        return Overshadowed(problems=0, by=[])
    rows = own.filter(problem__held_out="").order_by(ORDER.desc()).values_list("problem__origin", "run")
    first_runs = dict(rows)
    earlier = Counter(first_runs[origin] for origin in {origin for origin, pk in rows if pk == run.pk})
    del earlier[run.pk]
    return Overshadowed(problems=earlier.total(), by=list(map(str, run.account.runs.filter(pk__in=earlier))))


def submissions_of(run: Run) -> QuerySet[Submission]:
    """Without any that have been voided, which the run asks for again."""
    return run.submissions.exclude(sample_key=None)


def with_token_counts(submissions: QuerySet[Submission]) -> QuerySet[Submission]:
    """What `filed` reads, in the order of acceptance."""
    # Reasoning that is part of the reply must not count twice.
    apart = Case(When(reasoning_at=0, then=Length("transcript__reasoning")), default=0)
    length = Length("transcript__prompt") + Length("transcript__reply") + apart
    rows = for_outcomes(submissions.exclude(transcript=None)).alias(
        reasoning_at=StrIndex("transcript__reply", "transcript__reasoning")
    )
    return rows.annotate(characters=length).order_by("id")


def filed(submissions: QuerySet[Submission]) -> Iterator[Filed]:
    for each in submissions:
        tokens = tokens_spent(
            each.transcript.prompt_tokens, each.transcript.completion_tokens, vars(each)["characters"]
        )
        slot = Slot(each.problem.code, each.language, each.transcript.sample)
        yield Filed(slot, each.pk, tokens, outcome_of(each))


class Runs:
    """Finds or makes runs, each once. Their accounts must be locked."""

    def __init__(self) -> None:
        self._found: dict[tuple[int, str], Run] = {}

    def of(self, account: Account, set_up: inputs.RunSetUp) -> Run:
        columns = storable_json(set_up.model_dump(exclude={"key", "name"}))
        key = set_up.key or digest(columns)
        if (account.pk, key) not in self._found:
            self._found[account.pk, key] = account.runs.filter(key=key).first() or account.runs.create(
                key=key, name=free_name(account, set_up.name), **columns
            )
        return self._found[account.pk, key]
