"""Problems that wait for their first case: the paper's API sends the two apart."""

import datetime

from pydantic import TypeAdapter

from codearena_dmoj.models import Draft, StoredProblem
from codearena_dmoj.problems.storing import describe, free_code
from codearena_dmoj.storable import storable_text
from judge_executors.problem import Problem

_BUNDLE = TypeAdapter(Problem)


def save_draft(
    dataset: str, bundle: Problem, embargo_until: datetime.date | None
) -> tuple[StoredProblem, Problem]:
    draft = Draft.objects.filter(dataset__iexact=dataset, task_id__iexact=bundle.task_id).first()
    draft = draft or Draft(code=free_code(dataset, bundle.task_id), dataset=dataset, task_id=bundle.task_id)
    draft.embargo_until, draft.definition = embargo_until, _BUNDLE.dump_json(bundle).decode()
    draft.save()
    return _opened(draft)


def draft_named(code: str) -> tuple[StoredProblem, Problem] | None:
    """The problem is unsaved."""
    draft = Draft.objects.filter(code=storable_text(code)).first()
    return _opened(draft) if draft else None


def _opened(draft: Draft) -> tuple[StoredProblem, Problem]:
    problem = StoredProblem(code=draft.code, dataset=draft.dataset, embargo_until=draft.embargo_until)
    bundle = _BUNDLE.validate_json(draft.definition)
    describe(problem, bundle)
    return problem, bundle
