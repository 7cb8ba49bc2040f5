"""Setting models' counted solutions against the references."""

from collections import defaultdict
from functools import lru_cache

from codearena_dmoj.access.rules import unsealed_problems
from codearena_dmoj.models import Score, StoredProblem, Submission
from codearena_dmoj.problems.finding import bundle_of
from scoring.copies import Trial, trials

MAX_REFERENCES = 25  # of one problem and language; APPS has hundreds
REMEMBERED_PROBLEMS = 4096


def copy_trials() -> dict[int, list[tuple[str, Trial]]]:
    """By account, each with its problem's origin. A flag would betray an embargoed reference."""
    solved = Score.objects.filter(is_solved=True, account__is_human=False, problem__in=unsealed_problems())
    by_problem = defaultdict(list)
    rows = solved.order_by("pk").values_list("problem", "problem__source_hash", "problem__origin", "pk")
    for problem, version, origin, submission in rows:
        by_problem[problem, version, origin].append(submission)
    found: dict[int, list[tuple[str, Trial]]] = defaultdict(list)
    for (problem, version, origin), submissions in by_problem.items():
        for account, own in _trials_of(problem, version, tuple(submissions)).items():
            found[account] += [(origin, trial) for trial in own]
    return found


@lru_cache(REMEMBERED_PROBLEMS)
def _trials_of(problem: int, version: str, submissions: tuple[int, ...]) -> dict[int, list[Trial]]:
    """`version` only keys the cache. A new verdict then costs one problem's comparisons, not all."""
    bundle = bundle_of(StoredProblem.objects.get(pk=problem))
    if not bundle:
        return {}
    found: dict[int, list[Trial]] = {}
    for language in {reference.language for reference in bundle.references}:
        references = [each.source for each in bundle.references if each.language == language]
        sources = Submission.objects.filter(id__in=submissions, language=language)
        solutions = dict(sources.values_list("account", "source"))
        found |= trials(solutions, references[:MAX_REFERENCES], language, bundle.starter_code)
    return found
