import pytest

from tests.contracts.pages import PagesContract
from tests.contracts.serving import PASSWORD, sign_in


@pytest.mark.slow
class TestStandalone(PagesContract):
    def test_a_solver_sees_what_went_wrong_on_an_example_and_the_mended_code_counts(self, arena, page):
        page.set_viewport_size({"width": 375, "height": 700})
        prompt = 'def double(x):\n    """\n    >>> double(3)\n    6\n    """\n'
        test = "def check(candidate):\n    assert candidate(50) == 100"
        row = {"task_id": "1", "prompt": prompt, "entry_point": "double", "test": test}
        dataset, person = arena.new_dataset(row, form="humaneval"), arena.new_account("--human")
        arena.run("account", "set", person["name"], "--password", PASSWORD)
        page.goto(f"{arena.pages_url}submit/{dataset}1/")
        sign_in(page, person["name"])
        page.fill("#source", wrong := "def double(x):\n    return x * x")
        page.click("#send")
        page.wait_for_selector("#verdict details[open]")
        assert page.locator("#verdict pre").all_inner_texts() == ["double(3)", "6", "9"]

        page.click("#verdict h2 a")
        assert page.locator("details[open] pre").all_inner_texts() == ["double(3)", "6", "9"]
        assert "2500" not in page.content()
        page.get_by_role("link", name="Edit and submit again").click()
        assert page.input_value("#source") == wrong
        page.fill("#source", wrong.replace("*", "+"))
        page.click("#send")
        page.wait_for_selector("#verdict >> text=earns 1.00 points")
