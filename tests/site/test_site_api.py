import pytest

from codearena_dmoj import client
from codearena_dmoj.errors import Forbidden
from tests.arena import SUM, WRONG, apps_row, eventually
from tests.contracts.api import CASES, ApiContract
from tests.site.conftest import PASSWORD


def signed_in(arena, person):
    caller = client.Arena(arena.url)
    caller.sign_in(person.name, PASSWORD)
    return caller


def submission_of(caller, code, person):
    def found():
        return list(caller.submissions(problem=code, account=person.name))

    eventually(lambda: len(found()), 1)
    return found()[0]


class TestSiteApi(ApiContract):
    def test_two_factor_accounts_cannot_sign_in(self, arena):
        person = arena.new_person()
        arena.python(f"Profile.objects.filter(user__username='{person.name}').update(is_totp_enabled=True)")
        with pytest.raises(Forbidden, match="two-factor"):
            signed_in(arena, person)

    def test_peoples_code_is_as_private_as_the_site_has_it(self, arena, model, curator, problem):
        person = arena.new_person()
        person.submit(problem.id, WRONG)
        theirs = submission_of(model, problem.id, person).id
        assert [each.submission(theirs, reveal=True).source for each in (model, curator)] == [None, None]
        model.wait(model.submit(problem.id, "python", SUM).id, 120)  # the site shows code to solvers
        assert [each.submission(theirs, reveal=True).source for each in (model, curator)] == [WRONG, None]
        curator.change_problem(problem.id, is_opened=True)
        assert curator.submission(theirs, reveal=True).source == WRONG

    def test_the_sites_form_does_not_get_round_a_showing(self, arena, curator, problem):
        curator.change_problem(problem.id, is_opened=True)
        person = arena.new_person()
        caller = signed_in(arena, person)
        list(caller.cases(problem.id))
        person.submit(problem.id, SUM)
        judged = caller.wait(submission_of(caller, problem.id, person).id, 120)
        assert (judged.verdict, judged.counted, "shown" in judged.not_counted) == ("AC", False, True)

    def test_people_keep_the_sites_limit_in_a_batch(self, arena, problem):
        token = client.Arena(arena.url).sign_in(arena.new_person().name, PASSWORD)
        items = [{"problem": problem.id, "language": "python", "source": SUM}] * 3
        receipts = arena.request("POST", "submission/batch", token, json={"items": items}).json()["items"]
        assert [each["error"] and each["error"]["code"] for each in receipts] == [None, None, 429]

    def test_the_sites_own_tests_are_closed_until_opened(self, arena, model):
        dataset = arena.new_dataset(apps_row(1, arena.new_name("Add ")))
        arena.python(f"""
            from codearena_dmoj import models
            models.StoredProblem.objects.filter(dataset="{dataset}").delete()
        """)
        arena.run("enrol", f"{dataset}1", "--dataset", dataset)
        with pytest.raises(Forbidden, match="closed"):
            list(model.cases(f"{dataset}1"))
        arena.run("access", "--dataset", dataset, "--open")
        assert tuple(model.cases(f"{dataset}1")) == CASES
