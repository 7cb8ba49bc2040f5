"""Copies: problems that give away each other's answers, whatever their data set, id and format.

The board merges fewer: only those of one origin. A short text may well be in two unrelated problems, so a
part of a problem is a fingerprint only if it says enough.
"""

import hashlib
import re
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Collection
from itertools import islice, pairwise

from django.db import transaction
from django.db.models import Q, QuerySet

from codearena_dmoj.common.batches import batches
from codearena_dmoj.models import Fingerprint, StoredProblem
from judge_executors.problem import Case, Problem

MIN_PACKED_BYTES = 80  # about two lines of prose, or forty small numbers
SAMPLED_CHARACTERS = 4000
PAIRS_OF_CASES = 6
COMMON_NAMES = {"", "f", "func", "function", "main", "run", "solve", "solution", "answer", "check"}
# Formats differ in these. Operators stay, since one of them may be all that tells two problems apart.
MARKUP = re.compile(r"""-{3,}|[\s$~`*_#\\{}:'"\u2018\u2019\u201c\u201d]+""")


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


@transaction.atomic
def store_fingerprints(problem: StoredProblem, digests: set[str]) -> None:
    problem.fingerprints.all().delete()
    Fingerprint.objects.bulk_create(Fingerprint(problem=problem, digest=digest) for digest in digests)


def fingerprints_of(statement: str, bundle: Problem | None = None) -> set[str]:
    statement = MARKUP.sub("", unicodedata.normalize("NFKC", statement).replace("\u2212", "-").casefold())
    if not bundle:
        return {_digest(statement)} if _says_enough(statement) else set()
    # A task's cases are only the names of its tests.
    cases = (
        list(bundle.task.hidden.values()) if bundle.task else list(dict.fromkeys(map(_text, bundle.cases)))
    )
    tests = "\n".join(sorted(cases))
    # Another data set often has more or fewer of the source's cases, but keeps their order.
    pairs = filter(_says_enough, map("\n".join, pairwise(cases)))
    parts = [statement, tests, *islice(pairs, PAIRS_OF_CASES)]
    telling = [f"{statement}\n{tests}", *filter(_says_enough, parts)]
    # EvalPlus rewords a problem and rewrites its tests, but keeps its number and the name of its function.
    if (name := _function_name(bundle)) not in COMMON_NAMES:
        telling.append(f"{bundle.task_id.rpartition('/')[2]} {name}")
    return set(map(_digest, telling))


def _function_name(bundle: Problem) -> str:
    if bundle.signature:
        return bundle.signature.function.name.casefold()
    return bundle.script.entry_point.casefold() if bundle.script else ""


def _text(case: Case) -> str:
    return "\t".join(" ".join(text[:SAMPLED_CHARACTERS].split()) for text in (case.input, case.output))


def _says_enough(text: str) -> bool:
    return len(zlib.compress(text[:SAMPLED_CHARACTERS].encode(errors="replace"))) >= MIN_PACKED_BYTES


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[: Fingerprint.LENGTH]
