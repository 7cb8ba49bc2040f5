"""Problems that give away each other's answers. The board merges fewer: only those of one origin."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q, QuerySet

from codearena_dmoj.batches import batches
from codearena_dmoj.models import Fingerprint, StoredProblem


def with_copies(problems: QuerySet[StoredProblem]) -> QuerySet[StoredProblem]:
    digests = Fingerprint.objects.filter(problem__in=problems).values("digest")
    alike = Fingerprint.objects.filter(digest__in=digests).values("problem")
    return StoredProblem.objects.filter(Q(origin__in=problems.values("origin")) | Q(pk__in=alike))


def copies_of(problem: StoredProblem) -> QuerySet[StoredProblem]:
    """With itself."""
    return with_copies(StoredProblem.objects.filter(pk=problem.pk))


def marks_of(problem_ids: Collection[int]) -> dict[int, set[str]]:
    """For comparing many at once: two problems are copies if they share a mark."""
    marks: dict[int, set[str]] = defaultdict(set)
    for ids in batches(problem_ids):
        rows = StoredProblem.objects.filter(pk__in=ids).values_list("pk", "origin", "fingerprints__digest")
        for pk, origin, digest in rows:
            marks[pk] |= {origin, digest or origin}
    return marks
