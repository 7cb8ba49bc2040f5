"""Copying the site's problems and submissions into our tables. The site's rows are the truth."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone
from judge import models as site

from codearena_dmoj.accounts.seen_answers import discount_informed
from codearena_dmoj.board.changes import mark_origins_changed
from codearena_dmoj.common.batches import batches
from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.hosts.site import lost
from codearena_dmoj.hosts.site.people import accounts_of
from codearena_dmoj.models import BoardColumn, StoredProblem, Submission
from codearena_dmoj.problems.copies import fingerprints_of, store_fingerprints
from codearena_dmoj.problems.lookup import bundle_of
from codearena_dmoj.submissions.results import NO_RESULT, failure_columns, result_columns
from judge_executors.groups import partial_score
from judge_executors.languages import board_name_of_site_key
from judge_executors.problem import Problem
from judge_executors.results import FAULTS, CaseResult, Result, Verdict
from judge_executors.site_notes import Note

# Some forks of the site cannot archive a submission.
HIDING_FLAGS = [name for name in ("is_pretested", "is_archived") if hasattr(site.Submission, name)]
# The site keeps no time of last change, so we watch all that a judging or an admin can touch.
WATCHED = (
    "problem",
    "user",
    "language",
    "status",
    "result",
    "time",
    "case_points",
    "judged_date",
    "rejudged_date",
)
FACTS = ("code", "title", "points", "site_points", "is_unpublished")
SITE_FACTS = ("code", "name", "points", "is_public", "is_organization_private")


class State(NamedTuple):
    digest: str
    is_hidden: bool


def mark_outdated(problems: QuerySet[StoredProblem]) -> None:
    """Notes a change for each problem whose copy differs from the site. It locks nothing."""
    for batch in batches(list(problems.only("origin", "site_id", *FACTS)), 200):
        theirs = site.Problem.objects.filter(id__in=[problem.site_id for problem in batch])
        rows = {row.id: row for row in theirs.values_list("id", *SITE_FACTS, named=True)}
        site_states, copied_states = _site_states(rows), _copied_states(batch)
        rescoped = _with_changed_visibility(batch)
        mark_origins_changed(
            problem.origin
            for problem in batch
            if problem.site_id not in rows
            or _differs(problem, _facts(problem, rows[problem.site_id]))
            or site_states[problem.site_id] != copied_states[problem.pk]
            or problem.pk in rescoped
        )


def _with_changed_visibility(problems: Sequence[StoredProblem]) -> set[int]:
    """A private problem has no column. Even with no submissions, it may set the points of its copies."""
    ranked = StoredProblem.objects.filter(id__in=[problem.pk for problem in problems], held_out="")
    public = ranked.filter(_is_on_a_board())
    scored = BoardColumn.objects.filter(problem__in=ranked, language="")
    return set(public.values_list("id", flat=True)) ^ set(scored.values_list("problem", flat=True))


def _is_on_a_board() -> Q:
    """On everyone's, or on the operator's."""
    return Q(site_id__in=site.Problem.get_public_problems().values("id")) | Q(is_unpublished=True)


def pull(problems: Sequence[StoredProblem]) -> None:
    theirs = site.Problem.objects.in_bulk([problem.site_id for problem in problems])
    # Ours first: one that our API adds in between must not look like one that the site has deleted.
    copied_states = _copied_states(problems)
    site_states = _site_states(theirs)
    for problem in problems:
        if problem.site_id not in theirs:
            problem.delete()
            continue
        _pull_facts(problem, theirs[problem.site_id])
        wanted, copied = site_states[problem.site_id], copied_states[problem.pk]
        for gone in batches(copied.keys() - wanted.keys()):
            problem.submissions.filter(site_id__in=gone).delete()
        for changed in batches(sorted(pk for pk in wanted if wanted[pk] != copied.get(pk)), 200):
            _pull_submissions(problem, {pk: wanted[pk] for pk in changed})


def _facts(problem: StoredProblem, theirs: Any) -> dict[str, Any]:
    facts = {"code": theirs.code, "title": theirs.name}
    if theirs.points != problem.site_points:
        facts["points"] = theirs.points
    if theirs.is_public and not theirs.is_organization_private:  # an admin may publish it by hand
        facts["is_unpublished"] = False
    return facts


def _differs(problem: StoredProblem, facts: dict[str, Any]) -> bool:
    return any(getattr(problem, name) != value for name, value in facts.items())


def _pull_facts(problem: StoredProblem, theirs: site.Problem) -> None:
    facts = _facts(problem, theirs)
    if problem.is_enrolled:
        facts |= {"task_id": theirs.code, "statement": theirs.description}
    if _differs(problem, facts):
        StoredProblem.objects.filter(pk=problem.pk).update(**facts)
        if problem.is_enrolled:
            problem.statement = theirs.description
            store_fingerprints(problem, fingerprints_of(problem.statement))


def _copied_states(problems: Sequence[StoredProblem]) -> dict[int, dict[Any, State]]:
    states: dict[int, dict[Any, State]] = defaultdict(dict)
    rows = Submission.objects.filter(problem__in=problems).values_list(
        "problem", "site_id", "site_state", "is_hidden"
    )
    for problem_id, site_id, digest, is_hidden in rows:
        states[problem_id][site_id] = State(digest, is_hidden)
    return states


def _site_states(site_problem_ids: Collection[int]) -> dict[Any, dict[int, State]]:
    ours = StoredProblem.objects.filter(_is_on_a_board(), site_id__in=site_problem_ids)
    public = set(ours.values_list("site_id", flat=True))
    # Nothing shows while a contest runs, nor ever if its scoreboard stays hidden.
    is_closed = Q(end_time__gte=timezone.now()) | Q(scoreboard_visibility="H")
    if hasattr(site.Contest, "frozen_last_minutes"):  # on VNOI's fork, a freeze outlasts its contest
        is_closed |= Q(frozen_last_minutes__gt=0)
    closed = set(site.Contest.objects.filter(is_closed).values_list("id", flat=True))
    states: dict[Any, dict[int, State]] = defaultdict(dict)
    rows = site.Submission.objects.filter(problem__in=site_problem_ids)
    for row in rows.values("id", "contest_object", *WATCHED, *HIDING_FLAGS):
        is_flagged = any(row[flag] for flag in HIDING_FLAGS)
        is_hidden = is_flagged or row["problem"] not in public or row["contest_object"] in closed
        digest = hashlib.sha256(repr([row[name] for name in WATCHED]).encode()).hexdigest()[:32]
        states[row["problem"]][row["id"]] = State(digest, is_hidden)
    return states


def _pull_submissions(problem: StoredProblem, states: dict[int, State]) -> None:
    related = "user", "language", "source", "judged_on"
    rows = list(site.Submission.objects.filter(id__in=states).select_related(*related))
    accounts = accounts_of({row.user.user_id for row in rows})
    cases = defaultdict(list)
    for case in site.SubmissionTestCase.objects.filter(submission__in=list(states)).order_by("case"):
        cases[case.submission_id].append(case)
    known = dict(Submission.objects.filter(site_id__in=states).values_list("site_id", "id"))
    bundle = _readable_bundle(problem) if any(row.result for row in rows) else None

    new = []
    for row in sorted(rows, key=lambda row: row.pk):
        name, account = board_name_of_site_key(row.language.key), accounts[row.user.user_id]
        copy = Submission(
            pk=known.get(row.pk), account=account, problem=problem, language=name, source=_source_of(row)
        )
        columns = {
            "problem": problem,
            "account": account,
            "language": name,
            "site_state": states[row.pk].digest,
            "is_hidden": states[row.pk].is_hidden,
            **_result_columns(row, cases[row.pk], copy, bundle),
        }
        if row.pk in known:
            Submission.objects.filter(site_id=row.pk).update(**columns)
        else:
            new.append(Submission(site_id=row.pk, created_at=row.date, source=_source_of(row), **columns))
    discount_informed(new)
    Submission.objects.bulk_create(new, 50)


def _readable_bundle(problem: StoredProblem) -> Problem | None:
    """Results are copied even where the tests are out of reach."""
    try:
        return bundle_of(problem)
    except BadSetUp:
        return None


def _source_of(row: site.Submission) -> str:
    return row.source.source if hasattr(row, "source") else ""


def _result_columns(
    row: site.Submission, cases: list[site.SubmissionTestCase], copy: Submission, bundle: Problem | None
) -> dict[str, Any]:
    problem = copy.problem
    if row.status in site.Submission.IN_PROGRESS_GRADING_STATUS or lost.is_lost(row, copy.account):
        return NO_RESULT
    verdict = Verdict.IE if row.result in (None, "SC") else Verdict(row.result)  # SC: not one case ran
    if verdict not in (*FAULTS, Verdict.AC) and not _source_of(row).strip():
        verdict, cases = Verdict.NC, []
    # The checker of a site's own problem might echo a submission's output into a note.
    notes = [Note() if problem.is_enrolled else Note.read(case.extended_feedback) for case in cases]
    results = tuple(map(_case_result, cases, notes))
    if bundle and verdict is Verdict.AC and any(each.share for each in results):
        verdict = Verdict.WA
    result = Result(
        verdict,
        results,
        row.error or "",
        timing=notes[-1].timing if notes else None,
        partial_score=partial_score(bundle, results)
        if bundle and results and verdict not in FAULTS
        else None,
        examples=tuple(example for note in notes for example in note.examples),
        runtime=notes[0].runtime if notes else "",
    )
    return {
        **result_columns(result, problem.case_count, row.judged_on.name if row.judged_on else ""),
        **failure_columns(result, copy, bundle),
        "is_solved": verdict is Verdict.AC and row.case_points >= row.case_total,
        "wall_ms": None if row.time is None else round(row.time * 1000, 3),
    }


def _case_result(case: site.SubmissionTestCase, note: Note) -> CaseResult:
    """To DMOJ, a part of a case's points is an AC."""
    is_partial = case.status == "AC" and 0 < case.points < case.total
    return CaseResult(
        verdict=Verdict.WA if is_partial else Verdict(case.status),
        share=round(case.points / case.total, 6) if is_partial else 0,
        cpu_ms=note.cpu_ms,
        wall_ms=round((case.time or 0) * 1000, 3),
        memory_kb=int(case.memory or 0),
        feedback=case.feedback,
        output=case.output,
        stderr=note.stderr,
    )
