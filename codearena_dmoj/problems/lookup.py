"""From a name that a user gave to a problem, and from a problem to its tests."""

import threading
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Generic, Protocol, TypeVar

from cachetools import LRUCache, cached
from django.db.models import QuerySet

from codearena_dmoj.common.storable import MAX_SOUGHT_LENGTH, storable_text
from codearena_dmoj.core.host import current_host
from codearena_dmoj.errors import BadSetUp, Conflict, NotFound, Refused
from codearena_dmoj.llm.questions import Question, question_of
from codearena_dmoj.models import Account, StoredProblem
from codearena_dmoj.wire.replies import ProblemSummary
from codearena_dmoj.wire.runs import Posed
from judge_executors.drivers import why_not_offered
from judge_executors.examples import public_part
from judge_executors.languages import LANGUAGES
from judge_executors.problem import Problem

CACHE_BYTES = 8 << 20  # of bundles


def visible_problems(viewer: Account | None = None) -> QuerySet[StoredProblem]:
    """To the account, or else to everyone."""
    return current_host().community.visible_problems(viewer)


def in_dataset(dataset: str | None) -> QuerySet[StoredProblem]:
    """All problems, if no data set is named."""
    if not dataset:
        return StoredProblem.objects.all()
    problems = StoredProblem.objects.filter(dataset__iexact=storable_text(dataset).strip())
    if not problems.exists():
        known = (
            ", ".join(sorted(StoredProblem.objects.values_list("dataset", flat=True).distinct()))
            or "none yet"
        )
        raise NotFound(f'There is no data set named "{dataset}". The data sets are: {known}.')
    return problems


def checked_dataset_name(name: str) -> str:
    name = name.strip()
    if not name or len(name) > StoredProblem.MAX_DATASET_LENGTH or not name.isprintable():
        raise Refused(
            f"A data set's name must be 1 to {StoredProblem.MAX_DATASET_LENGTH} printable characters."
        )
    return name


def dataset_named(name: str, is_enrolled: bool = False) -> str:
    """The name under which to add problems, spelt as it is if the data set exists."""
    name = checked_dataset_name(name)
    existing = StoredProblem.objects.filter(dataset__iexact=name).first()
    if existing and existing.is_enrolled != is_enrolled:
        raise Conflict(f'"{name}" cannot mix imported and enrolled problems. Choose another with --dataset.')
    return existing.dataset if existing else name


class Named(Protocol):
    @property
    def dataset(self) -> str: ...

    @property
    def task_id(self) -> str: ...


Found = TypeVar("Found", bound=Named)


class ProblemIndex(Generic[Found]):
    """Finds many problems by their task ids, in any letter case."""

    def __init__(self, problems: Iterable[Found]) -> None:
        self._by_task_id = defaultdict(list)
        for problem in problems:
            self._by_task_id[_plain(problem.task_id)].append(problem)

    def find(self, task_id: str) -> Found | None:
        """`Mbpp/11` also finds the problem `11` of a data set that has "mbpp" in its name."""
        prefix, _, number = _plain(task_id).rpartition("/")
        found = self._by_task_id.get(_plain(task_id)) or [
            each for each in self._by_task_id.get(number, []) if prefix in _plain(each.dataset)
        ]
        if len(found) > 1:
            datasets = " and ".join(sorted(problem.dataset for problem in found))
            raise Refused(
                f'the task id "{task_id}" is ambiguous: it is in {datasets}. Choose with --dataset.'
            )
        return found[0] if found else None


def _plain(task_id: str) -> str:
    """A folder's name from macOS has its accents as characters of their own."""
    return unicodedata.normalize("NFC", task_id).casefold()


def problem_named(name: str, among: QuerySet[StoredProblem]) -> StoredProblem:
    """By its id, or else by its task id."""
    name = storable_text(name)[:MAX_SOUGHT_LENGTH]
    found = list(among.filter(code=name) or among.filter(task_id__iexact=name))
    if len(found) > 1:
        raise Refused(f'"{name}" is ambiguous. Use one of the ids {", ".join(each.code for each in found)}.')
    if not found:
        raise NotFound(f'There is no problem "{name[:200]}".')
    return found[0]


def bundle_of(problem: StoredProblem) -> Problem | None:
    """None if the arena lacks its tests, as for a site's own problem."""
    version = problem.source_hash, problem.tests_hash
    read = _read.__wrapped__ if StoredProblem.UNFINISHED in version else _read  # that names no one version
    return read(problem.code, *version) if problem.has_bundle else None


def required_bundle(problem: StoredProblem) -> Problem:
    if bundle := bundle_of(problem):
        return bundle
    cause = "it is the site's own problem" if problem.is_enrolled else "an export withheld its tests"
    raise Conflict(f"{problem.code} has no bundle: {cause}.")


def offered_languages(bundle: Problem | None) -> list[str]:
    return [name for name in LANGUAGES if not (bundle and why_not_offered(bundle, name))]


def why_not_answerable(problem: StoredProblem, language: str) -> str | None:
    """Why the problem is not offered in this language, or None if it is."""
    if problem.kind == "stdio" or language == "python":  # spares reading the bundle
        return None
    bundle = bundle_of(problem)
    return why_not_offered(bundle, language) if bundle else None


def _weight(bundle: Problem) -> int:
    """Roughly its bytes, but so that a few of the largest fit."""
    cases = sum(400 + case.size for case in bundle.all_cases)
    texts = len(bundle.statement) + sum(len(each.source) for each in bundle.references)
    return min(4000 + cases + texts, CACHE_BYTES // 8)


@cached(LRUCache(CACHE_BYTES, _weight), lock=threading.Lock())
def _read(code: str, *version: str) -> Problem:
    try:
        return current_host().read_bundle(code)
    except ValueError as error:
        raise BadSetUp(f"The tests of {code} cannot be read: {error}. Import the problem again.") from None


def forget_bundles() -> None:
    """For after a change that gave none of them a new version."""
    _read.cache_clear()


def summary_of(problem: StoredProblem) -> ProblemSummary:
    columns = {name: getattr(problem, name) for name in ProblemSummary.model_fields}
    return ProblemSummary.model_validate(columns | {"id": problem.code})


def question_for(problem: StoredProblem, language: str) -> Question:
    """Raises `Refused` if the language is not offered for the problem."""
    if cause := why_not_answerable(problem, language):
        raise Refused(cause)
    bundle = None if problem.kind == "stdio" else bundle_of(problem)  # its tests may be huge
    return question_of(bundle, language) if bundle else Question(problem.statement, language)


def posed(problem: StoredProblem, languages: Sequence[str]) -> Posed:
    refusals = {language: cause for language in languages if (cause := why_not_answerable(problem, language))}
    questions = [question_for(problem, language) for language in languages if language not in refusals]
    return Posed(problem.code, problem.task_id, questions, refusals)


def public_part_of(problem: StoredProblem) -> Problem:
    """Without a bundle, as for a site's own problem, it has no cases."""
    return public_part(bundle_of(problem) or Problem(problem.task_id, "", ()))
