"""A real server, in a real browser."""

import pytest

from tests.arena import SUM, apps_row
from tests.contracts.serving import PASSWORD, ServingContract, sign_in


@pytest.mark.slow
class TestStandalone(ServingContract):
    def test_a_person_submits_sees_the_verdict_and_gets_a_token(self, arena, page):
        dataset, person = arena.new_dataset(apps_row(1)), arena.new_account("--human")
        arena.run("account", "set", person["name"], "--password", PASSWORD)
        page.goto(f"{arena.pages_url}problems/{dataset}1/")
        page.click("text=Submit a solution")
        sign_in(page, person["name"])

        page.select_option("[name=language]", "c")
        assert "scanf" in page.input_value("#source")
        page.fill("#source", slow := f"import time; time.sleep(1); {SUM}")
        page.select_option("[name=language]", "python")
        assert page.input_value("#source") == slow
        page.press("#source", "Control+Enter")
        page.wait_for_selector("#verdict >> text=Waiting")
        page.fill("#source", "# typed meanwhile")
        page.wait_for_selector("#verdict >> text=Accepted", timeout=120_000)
        assert page.input_value("#source") == "# typed meanwhile"

        page.click(f"header >> text={person['name']}")
        page.click("text=Make a new token")
        tokens = person["token"], page.input_value("input[readonly]")
        assert [arena.request("GET", "problem", token).status_code for token in tokens] == [401, 200]

    def test_the_verdict_comes_in_a_browser_with_no_javascript(self, arena, page):
        dataset, person = arena.new_dataset(apps_row(1)), arena.new_account("--human")
        arena.run("account", "set", person["name"], "--password", PASSWORD)
        page = page.context.browser.new_page(java_script_enabled=False)
        page.goto(f"{arena.pages_url}submit/{dataset}1/")
        sign_in(page, person["name"])
        page.fill("#source", f"import time; time.sleep(1); {SUM}")
        page.click("#send")
        page.wait_for_selector("#verdict >> text=Waiting")
        page.wait_for_selector("#verdict >> text=Accepted", timeout=120_000)
