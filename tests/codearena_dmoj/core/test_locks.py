from django.apps import apps
from django.db.models import QuerySet

from codearena_dmoj.accounts import add_account
from codearena_dmoj.board.scores import rescore_changed
from codearena_dmoj.submissions.intake import receive_one
from codearena_dmoj.wire.inputs import NewSubmission
from tests.arena import SUM
from tests.codearena_dmoj.helpers import add_problem


def test_submitting_and_rescoring_lock_no_row_that_an_insert_waits_for(empty_home, monkeypatch):
    """Else they deadlock on MariaDB and PostgreSQL."""
    locked, lock = set(), QuerySet.select_for_update
    monkeypatch.setattr(QuerySet, "select_for_update", lambda rows: locked.add(rows.model) or lock(rows))
    receive_one(
        NewSubmission(problem=add_problem(1).code, language="python", source=SUM), add_account("m"), None
    )
    rescore_changed()

    fields = [
        field for model in apps.get_app_config("codearena").get_models() for field in model._meta.fields
    ]
    assert len(locked) == 2
    assert not locked & {field.related_model for field in fields if field.is_relation and field.db_constraint}
