import requests

from tests.arena import SUM, apps_row
from tests.contracts.pages import PagesContract


class TestSite(PagesContract):
    def test_the_sites_own_problem_page_has_the_challenge_score_and_a_link(self, arena, field, page):
        page.goto(f"{arena.url}/problem/{field.code}")
        assert page.locator("#arena-worth .pi-value").inner_text() == "2.50"
        assert page.get_by_role("link", name="Submit solution").is_visible()
        page.get_by_role("link", name="See it in the arena").click()
        page.wait_for_url(f"**/arena/problems/{field.code}/")
        tabs, title = (page.locator(each).first.bounding_box() for each in (".arena nav", "#content h2"))
        assert tabs["y"] > title["y"]  # the site pins its own `nav` to the top
        page.get_by_role("link", name="Open on the site").click()
        page.wait_for_url(f"**/problem/{field.code}")

    def test_a_running_contest_closes_answers_and_a_private_problem_has_no_pages(self, arena):
        dataset, person = arena.new_dataset(apps_row(1)), arena.new_person()
        code = f"{dataset}1"
        number = arena.submit(arena.new_account(), code, SUM)["id"]
        paths = [f"submissions/{number}/", f"problems/{code}/tests/", f"problems/{code}/references/"]
        arena.python(f"""
            from datetime import timedelta
            from django.utils.timezone import now
            contest = Contest.objects.create(key="{dataset}", start_time=now(), end_time=now() + timedelta(1))
            contest.contest_problems.create(problem=Problem.objects.get(code="{code}"), points=1, order=1)
        """)
        token = {"csrfmiddlewaretoken": person.session.cookies["csrftoken"]}
        for path in paths:
            assert "until its contest ends" in person.session.get(arena.pages_url + path).text
            refusal = person.session.post(arena.pages_url + path, token)
            assert (refusal.status_code, "count as before" in refusal.text) == (403, True)

        arena.python(f"Contest.objects.get(key='{dataset}').delete()")
        arena.python(f"Problem.objects.filter(code='{code}').update(is_public=False)")
        for visitor in (requests, person.session):
            assert {visitor.get(arena.pages_url + path).status_code for path in paths} == {404}
            for path in ("problems/", "submissions/", "slices/?by=dataset"):
                assert dataset not in visitor.get(arena.pages_url + path).text
