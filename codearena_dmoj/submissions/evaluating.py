"""Judging a file of samples under one account."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Q

from codearena_dmoj.accounts import model_account
from codearena_dmoj.batches import batches
from codearena_dmoj.digests import digest
from codearena_dmoj.errors import Refused
from codearena_dmoj.hosts import current_host
from codearena_dmoj.llm.questions import Question
from codearena_dmoj.models import Account, StoredProblem, Submission
from codearena_dmoj.problems.finding import Found, ProblemIndex, in_dataset
from codearena_dmoj.problems.skips import skips_in
from codearena_dmoj.storable import storable_json
from codearena_dmoj.submissions.accepting import check_submission, new_submission, sample_key
from codearena_dmoj.submissions.jobs import accept_with_jobs, attach_transcript, question_for, transcript_of
from codearena_dmoj.submissions.outcomes import Outcome, for_outcomes, outcome_of
from codearena_dmoj.submissions.samples import PlacedSample, Sample
from codearena_dmoj.submissions.waiting import judge_until_done
from judge_executors.results import FAULTS


@dataclass(frozen=True)
class EvaluationOptions:
    dataset: str | None = None
    language: str = "python"  # of samples that name none
    jobs: int | None = None


def evaluate(samples: Sequence[PlacedSample], model: str, options: EvaluationOptions) -> list[Outcome]:
    """One outcome for each sample, in order. What was judged before is not judged again."""
    problems = problems_of(samples, ProblemIndex(in_dataset(options.dataset).defer("statement")))
    account = model_account(model)
    entries = list(_entries(samples, problems, account, options))
    submissions = [entry for entry in entries if isinstance(entry, Submission)]
    current_host().catch_up(
        StoredProblem.objects.filter(submissions__account=account, submissions__verdict=None)
    )
    for batch in batches(submissions):
        known = accept_with_jobs(batch, is_bulk=True)
        # A fault used up nothing, and a command that was stopped may have left some unsent.
        unfinished = Q(verdict__in=FAULTS) | Q(verdict=None)
        current_host().rejudge(Submission.objects.filter(unfinished, id__in=[each.pk for each in known]))
    # All of the account's: an earlier attempt that a stopped command left waiting would block these.
    judge_until_done(account.submissions.all(), options.jobs)
    return list(_outcomes(entries))


class SampleKeys:
    """Idempotency keys for one file's samples, in order. Equal lines are separate samples."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def next(self, sample: Sample, problem_code: str, language: str) -> str:
        sent = sample.solution, sample.completion, sample.response
        content = digest(problem_code, language, sent, storable_json(sample.metadata))
        self._seen[content] += 1
        return digest(content, self._seen[content])


def not_judged(each: PlacedSample, language: str, cause: str, failure: str = "refused") -> Outcome:
    return Outcome(each.sample.task_id, language, failure=failure, cause=f"{each.place}: {cause}")


def without_problem(each: PlacedSample, language: str, skips: Mapping[str, str]) -> Outcome:
    """`skips` are the reasons why imports left problems out."""
    task_id = each.sample.task_id
    if reason := skips.get(task_id.casefold()):
        return not_judged(each, language, f'the import skipped "{task_id}": {reason}.', "unknown_problem")
    return not_judged(each, language, f'there is no problem with the task id "{task_id}".', "unknown_problem")


def problems_of(samples: Sequence[PlacedSample], index: ProblemIndex[Found]) -> list[Found | None]:
    problems = []
    for each in samples:
        try:
            problems.append(index.find(each.sample.task_id))
        except Refused as error:
            raise Refused(f"{each.place}: {error}") from None
    return problems


def _entries(
    samples: Sequence[PlacedSample],
    problems: Sequence[StoredProblem | None],
    account: Account,
    options: EvaluationOptions,
) -> Iterator[Submission | Outcome]:
    """A submission for each sample, or an outcome that says why there is none."""
    keys = SampleKeys()
    skips = {} if all(problems) else dict(skips_in(options.dataset).values_list("task_id", "reason"))
    for each, problem in zip(samples, problems, strict=True):
        language = each.sample.language or options.language
        if not problem:
            yield without_problem(each, language, skips)
            continue
        try:
            submission = _submission(each.sample, problem, account, language)
        except Refused as error:
            yield not_judged(each, language, str(error))
            continue
        submission.sample_key = sample_key(account, keys.next(each.sample, problem.code, language))
        yield submission


def _submission(sample: Sample, problem: StoredProblem, account: Account, language: str) -> Submission:
    question = question_for(problem, language) if sample.needs_question(language) else Question("", language)
    source = sample.source_for(question)
    submission = new_submission(account, problem, language, source, sample.metadata)
    check_submission(submission, is_bulk=True)
    if reply := sample.reply:
        attach_transcript(submission, transcript_of(reply))
    return submission


def _outcomes(entries: Sequence[Submission | Outcome]) -> Iterator[Outcome]:
    for batch in batches(entries):
        ids = [entry.pk for entry in batch if isinstance(entry, Submission)]
        judged = for_outcomes(Submission.objects.all()).in_bulk(ids)
        for entry in batch:
            yield outcome_of(judged[entry.pk], entry.problem) if isinstance(entry, Submission) else entry
