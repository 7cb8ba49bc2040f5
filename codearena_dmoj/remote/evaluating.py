"""Judging a file of samples in a remote arena. Code is taken from replies here."""

from collections.abc import Iterator, Sequence

from codearena_dmoj.batches import batches
from codearena_dmoj.client import Arena, NewSubmission
from codearena_dmoj.client.replies import Page, ProblemSummary, SubmissionSummary
from codearena_dmoj.errors import Refused
from codearena_dmoj.llm.questions import Question
from codearena_dmoj.problems.finding import ProblemIndex
from codearena_dmoj.progress import progress_bar
from codearena_dmoj.remote.finding import remote_problems
from codearena_dmoj.runs.venues import Posed
from codearena_dmoj.submissions.evaluating import (
    EvaluationOptions,
    SampleKeys,
    not_judged,
    problems_of,
    without_problem,
)
from codearena_dmoj.submissions.jobs import transcript_of
from codearena_dmoj.submissions.outcomes import Outcome
from codearena_dmoj.submissions.samples import PlacedSample
from judge_executors.results import FAULTS, Verdict
from scoring.beyond import beyond


def evaluate_remotely(
    arena: Arena, samples: Sequence[PlacedSample], model: str, options: EvaluationOptions
) -> list[Outcome]:
    """As `submissions.evaluating.evaluate`, and with the same keys."""
    problems = problems_of(samples, ProblemIndex(remote_problems(arena, options.dataset)))
    skips = {} if all(problems) else {each.task_id: each.reason for each in arena.skips(options.dataset)}
    questions, keys = dict(_questions(arena, samples, problems, options)), SampleKeys()
    outcomes: dict[int, Outcome] = {}  # these three are by a sample's place in the file
    new: dict[int, tuple[NewSubmission, ProblemSummary]] = {}
    ids: dict[int, int] = {}
    for number, (each, problem) in enumerate(zip(samples, problems, strict=True)):
        sample, language = each.sample, each.sample.language or options.language
        if not problem:
            outcomes[number] = without_problem(each, language, skips)
            continue
        try:
            submission = NewSubmission(
                problem=problem.id,
                language=language,
                # With no question, the arena refuses the language and says why.
                source=sample.source_for(questions.get((problem.id, language), Question("", language))),
                metadata=sample.metadata,
                job=transcript_of(sample.reply) if sample.reply else None,
                idempotency_key=keys.next(sample, problem.id, language),
            )
            new[number] = submission, problem
        except Refused as error:
            outcomes[number] = not_judged(each, language, str(error))

    receipts = arena.submit_many((submission for submission, _ in new.values()), model)
    for number, receipt in zip(new, receipts, strict=True):
        if receipt.submission:
            ids[number] = receipt.submission.id
        elif receipt.error:
            outcomes[number] = not_judged(samples[number], new[number][0].language, receipt.error.message)
    with progress_bar("Judging", len(ids)) as show:
        judged = arena.wait_for_all(list(ids.values()), show=show)
    for number, result in zip(ids, judged, strict=True):
        outcomes[number] = _outcome(arena, result, *new[number])
    return [outcomes[number] for number in range(len(samples))]


def _questions(
    arena: Arena,
    samples: Sequence[PlacedSample],
    problems: Sequence[ProblemSummary | None],
    options: EvaluationOptions,
) -> Iterator[tuple[tuple[str, str], Question]]:
    """By problem and language, for the samples whose code must be completed or extracted."""
    wanted = [
        (problem.id, each.sample.language or options.language)
        for each, problem in zip(samples, problems, strict=True)
        if problem and each.sample.needs_question(each.sample.language or options.language)
    ]
    languages = sorted({language for _, language in wanted})
    for codes in batches(sorted({code for code, _ in wanted}), 50):
        for posed in arena._all(Page[Posed], "question", {"problem": codes, "language": languages}):
            yield from (((posed.problem, question.language), question) for question in posed.questions)


def _outcome(
    arena: Arena, result: SubmissionSummary, sent: NewSubmission, problem: ProblemSummary
) -> Outcome:
    is_fault = result.verdict in FAULTS
    solved_in_ms = None
    if result.verdict == Verdict.AC and problem.reference_times_ms and result.cpu_ms is not None:
        # As the references were timed: by one run, uncalibrated.
        solved_in_ms = sum(case.cpu_ms or 0 for case in arena.submission(result.id).cases)
    return Outcome(
        **result.model_dump(
            include={"task_id", "language", "verdict", "passed", "total", "time_ms", "failure"}
        ),
        cause=(arena.submission(result.id).message or "The judge failed.") if is_fault else None,
        beyond=None if is_fault else beyond(solved_in_ms, problem.reference_times_ms),
        truncated=sent.job.is_truncated if sent.job else None,
        held_out=problem.held_out or None,
        task=arena.submission(result.id).task if problem.kind == "task" else None,
    )
