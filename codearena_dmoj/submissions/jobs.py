"""Submissions that come from a model's reply, and keep it as their job."""

from collections.abc import Sequence

from django.db import transaction

from codearena_dmoj.client import inputs
from codearena_dmoj.digests import digest
from codearena_dmoj.errors import Refused
from codearena_dmoj.llm.markup import parts_of
from codearena_dmoj.llm.questions import Question, question_of
from codearena_dmoj.llm.replies import Reply
from codearena_dmoj.models import Account, Run, StoredProblem, Submission, Transcript
from codearena_dmoj.problems.finding import bundle_of, why_not_answerable
from codearena_dmoj.storable import storable_json
from codearena_dmoj.submissions.accepting import accept, refuse_filtered

MAX_KEPT_REPLY_LENGTH = 1_000_000  # so that a runaway reply still fits in a request to a site


def question_for(problem: StoredProblem, language: str) -> Question:
    """Raises `Refused` if the language is not offered for the problem."""
    if cause := why_not_answerable(problem, language):
        raise Refused(cause)
    bundle = None if problem.kind == "stdio" else bundle_of(problem)  # its tests may be huge
    return question_of(bundle, language) if bundle else Question(problem.statement, language)


def transcript_of(reply: Reply) -> inputs.SentTranscript:
    parts = parts_of(reply.text)
    derived = {
        "reply": reply.text[:MAX_KEPT_REPLY_LENGTH],
        "reasoning": reply.reasoning or parts.reasoning,
        # A model may also just forget its closing fence, so the provider's word comes first.
        "is_truncated": reply.finish_reason == "length" if reply.finish_reason else parts.is_cut_off,
    }
    return inputs.SentTranscript.model_validate(storable_json(reply.model_dump() | derived))


def run_of(account: Account, set_up: inputs.RunSetUp) -> Run:
    """It is made if need be."""
    columns = storable_json(set_up.model_dump(exclude={"key"}))
    return Run.objects.get_or_create(account=account, key=set_up.key or digest(columns), defaults=columns)[0]


def attach_transcript(submission: Submission, job: inputs.SentTranscript) -> None:
    """To an unsaved submission. `accept_with_jobs` saves both."""
    refuse_filtered(job.finish_reason)
    columns = storable_json(job.model_dump(exclude={"run"}))
    Transcript(submission=submission, run=run_of(submission.account, job.run) if job.run else None, **columns)


@transaction.atomic
def accept_with_jobs(submissions: Sequence[Submission], is_bulk: bool = False) -> list[Submission]:
    """As `accept`. One that is known already keeps its first job."""
    jobs = [submission.transcript for submission in submissions if hasattr(submission, "transcript")]
    known = accept(submissions, is_bulk)
    known_ids = {submission.pk for submission in known}
    Transcript.objects.bulk_create([job for job in jobs if job.submission.pk not in known_ids], 50)
    return known
