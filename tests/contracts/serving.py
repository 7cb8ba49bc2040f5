"""What the admin, the health route and the metrics must do on both hosts."""

import requests
from prometheus_client.parser import text_string_to_metric_families

from tests.arena import SUM, WRONG, apps_row, eventually

PASSWORD = "only for these tests"


def samples_in(text):
    samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
    return {
        " ".join([each.name.removeprefix("codearena_"), *each.labels.values()]): each.value
        for each in samples
    }


def sign_in(page, username):
    page.fill("[name=username]", username)
    page.fill("[name=password]", PASSWORD)
    with page.expect_navigation():
        page.press("[name=password]", "Enter")


def choose(page, action):
    page.check(".action-select")
    page.locator("[name=action]").first.select_option(action)
    page.locator("[name=index]").first.click()


class ServingContract:
    def test_a_curator_holds_out_and_rejudges_in_the_admin(self, arena, page):
        dataset, curator = arena.new_dataset(apps_row(1)), arena.new_account(role="curator")
        arena.run("account", "set", curator["name"], "--password", PASSWORD)
        arena.submit(curator, f"{dataset}1", SUM)
        assert arena.board(dataset)

        page.goto(f"{arena.pages_url}admin/codearena/problem/?q={dataset}")
        sign_in(page, curator["username"])
        choose(page, "hold_out")
        page.fill("[name=reason]", "<i>Leaked</i>")
        page.press("[name=reason]", "Enter")
        assert page.inner_text(".messagelist").strip() == "1 problem: Held out. <i>Leaked</i>"
        eventually(lambda: arena.board(dataset), {})

        page.goto(f"{arena.pages_url}admin/codearena/submission/?q={dataset}1")
        choose(page, "rejudge")
        page.click("[name=confirmed]")
        assert page.inner_text(".messagelist").strip() == "Submissions queued for a rejudge: 1."

        for table in ("account", "checkpoint", "run"):
            assert page.goto(f"{arena.pages_url}admin/codearena/{table}/").status == 200
        by_token = {"Authorization": f"Bearer {curator['token']}"}
        assert requests.get(f"{arena.pages_url}admin/", headers=by_token, allow_redirects=False).is_redirect

    def test_a_verdict_reaches_the_metrics(self, arena):
        url, token = f"{arena.pages_url}metrics", arena.new_account(role="curator")["token"]

        def wrong_answers():
            return samples_in(requests.get(url, headers={"Authorization": f"Bearer {token}"}).text)[
                "verdicts WA"
            ]

        assert requests.get(url).status_code == 401
        assert requests.get(f"{arena.pages_url}health").json() == {"status": "ok"}
        before = wrong_answers()
        arena.submit(arena.new_account(), f"{arena.new_dataset(apps_row(1))}1", WRONG)
        assert wrong_answers() == before + 1
