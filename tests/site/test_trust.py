from tests.arena import SUM, apps_row
from tests.contracts.trust import TrustContract


class TestSite(TrustContract):
    def test_a_checkpoint_has_nothing_of_a_problem_that_was_just_made_private(self, arena):
        dataset, model = arena.new_dataset(apps_row(1), apps_row(2, "Again.")), arena.new_name("org/Model-")
        arena.evaluate(model, dataset, *({"task_id": number, "solution": SUM} for number in (1, 2)))
        arena.python(f"Problem.objects.filter(code='{dataset}2').update(is_public=False)")  # sends no signal
        (taken,) = arena.json_lines("checkpoint", "take")
        assert [row["attempted"] for row in taken["standings"] if row["account"] == model] == [1]
