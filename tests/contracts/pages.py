"""What the pages must do on both hosts, in a real browser. Each supplies `arena`."""

from types import SimpleNamespace
from urllib.parse import urlencode

import pytest

from tests.arena import SUM, apps_row

MARKUP = "<img src=x onerror=alert(1)>"
PASSWORD = "only for these tests"
STATEMENT = f"Print $$$a_1 + a_2$$$. {MARKUP} ![](http://127.0.0.1:9/figure.png)"


class PagesContract:
    @pytest.fixture(scope="class")
    @classmethod
    def field(cls, arena):
        dataset = arena.new_dataset(apps_row(1, STATEMENT))
        arena.run("access", "--dataset", dataset, "--open")
        winner, loser = arena.new_name(MARKUP), arena.new_name("org/" + "Long" * 20)
        arena.evaluate(winner, dataset, {"task_id": 1, "solution": SUM})
        arena.evaluate(
            loser, dataset, {"task_id": 1, "response": f"{MARKUP}\n```python\nprint('{MARKUP}')\n```"}
        )
        (checkpoint,) = arena.json_lines("checkpoint", "take")
        return SimpleNamespace(
            dataset=dataset, code=f"{dataset}1", winner=winner, loser=loser, checkpoint=checkpoint["name"]
        )

    @pytest.fixture(params=[1280, 375], ids=["desktop", "phone"])
    def width(self, request, page):
        page.set_viewport_size({"width": request.param, "height": 400})
        return request.param

    def test_every_page_fits_the_window_and_loads_nothing_of_its_own(self, arena, field, page, width):
        problem = f"problems/{field.code}/"
        paths = [
            *(
                "",
                "history/",
                f"history/{field.checkpoint}/",
                "leaks/",
                f"pass-at-k/?dataset={field.dataset}",  # a site has other tests' models, which need more room
                f"slices/?cross=language&dataset={field.dataset}",
            ),
            *("problems/", problem, f"{problem}tests/", f"{problem}references/", "submissions/"),
            *("runs/", "scores/", "separation/", "published/"),
            f"slices/?by=language&cross=model&dataset={field.dataset}",
            f"model/?{urlencode({'name': field.winner})}",
            f"compare/?{urlencode({'first': field.winner, 'second': field.loser})}",
        ]
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        for path in paths:
            assert page.goto(arena.pages_url + path).status == 200
            assert page.evaluate("document.documentElement.scrollWidth") <= width, path
            for chart in page.locator(".scrolls:has(.heat, .abreast, .rates)").all():
                assert chart.evaluate("box => box.scrollWidth <= box.clientWidth"), path
            assert page.locator(".arena :is(img, script, link, iframe)").count() == 0, path
        assert [url for url in asked if not url.startswith(f"{arena.url}/")] == []

    def test_the_keyboard_alone_sorts_the_board_and_opens_a_model(self, arena, field, page):
        def go_to(words):
            for _ in range(80):
                page.keyboard.press("Tab")
                if (
                    page.evaluate("document.activeElement.matches('.arena a') && document.activeElement.text")
                    == words
                ):
                    assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
                    with page.expect_navigation():
                        return page.keyboard.press("Enter")
            pytest.fail(f"Tab never reaches {words}")

        page.goto(f"{arena.pages_url}?dataset={field.dataset}")
        go_to("Rank")
        page.wait_for_function("document.activeElement.text === 'Rank'")
        assert page.locator(".arena tbody th").all_inner_texts() == [field.loser, field.winner]
        go_to(field.winner)
        assert page.get_by_role("heading", name=field.winner).is_visible()
        assert page.locator(".heat tbody td").inner_text().split() == ["100%", "1", "of", "1"]

    def test_names_stay_in_view_and_sorting_keeps_the_place(self, arena, field, page, width):
        place = "[scrollY, document.querySelector('.arena .scrolls').scrollLeft]"
        page.goto(f"{arena.pages_url}?dataset={field.dataset}")
        page.evaluate("document.querySelector('.arena .scrolls').scrollLeft = 9999")
        page.locator("#by-coverage").evaluate("heading => heading.scrollIntoView({block: 'center'})")
        before = page.evaluate(place)
        assert before[0] > 0 and (before[1] > 0 or width > 375)
        assert page.locator(".arena tbody th").first.bounding_box()["x"] >= 0
        with page.expect_navigation():
            page.click("#by-coverage")
        page.wait_for_function("document.activeElement.id === 'by-coverage'")
        assert page.evaluate(place) == pytest.approx(before, abs=2)

    def test_the_filter_follows_between_tabs_and_survives_back(self, arena, field, page, width):
        page.goto(f"{arena.pages_url}?dataset={field.dataset}")
        page.locator(".arena nav").get_by_role("link", name="Runs").click()
        page.select_option("[name=language]", "python")
        with page.expect_navigation():
            page.get_by_role("button", name="Show").click()
        assert page.locator(".chip strong").all_inner_texts() == ["Python", field.dataset]
        page.go_back()
        assert page.locator(".chip strong").all_inner_texts() == [field.dataset]
        assert [page.input_value(f"[name={name}]") for name in ("dataset", "language")] == [field.dataset, ""]

    def test_a_run_leads_to_what_flipped_and_a_score_to_its_formula(self, arena, field, page):
        page.goto(f"{arena.pages_url}runs/?dataset={field.dataset}")
        page.locator(".arena tbody th a").first.click()
        page.get_by_role("link", name="Compare with another").click()
        page.select_option("[name=second]", field.winner)
        page.get_by_role("button", name="Show").click()
        page.locator(".figures .explained").click()
        assert "pass rate" in page.locator(":target .formula").inner_text()
        page.go_back()
        page.locator("#only-2").get_by_role("link", name="Failed").click()
        assert page.locator(".verdict").inner_text() == "Wrong answer"

    def test_a_problem_has_its_mathematics_and_its_worth(self, arena, field, page):
        page.goto(f"{arena.pages_url}problems/?dataset={field.dataset}")
        page.locator(".arena tbody a").click()
        base, index = (page.locator(f"msub >> nth=0 >> {tag}").bounding_box() for tag in ("mi", "mn"))
        assert index["y"] > base["y"] and index["x"] > base["x"]
        assert MARKUP in page.locator(".statement").inner_text()
        assert page.locator(".figures strong").inner_text() == "2.50 of 5.00"

    def test_code_is_shown_after_a_sign_in_and_a_warning_and_that_costs_later_attempts(
        self, arena, field, page
    ):
        (person,) = arena.json_lines(
            "account", "add", arena.new_name("person"), "--human", "--role", "generator"
        )
        arena.run("account", "set", person["name"], "--password", PASSWORD)

        def has_seen_answers():
            return arena.request("GET", f"problem/{field.code}", person["token"]).json()["has_seen_answers"]

        page.goto(f"{arena.pages_url}submissions/?problem={field.code}&verdict=WA")
        page.locator(".arena tbody th a").click()
        page.locator(".notice").get_by_role("link", name="Sign in").click()
        page.fill("[name=username]", person["name"])
        page.fill("[name=password]", PASSWORD)
        page.press("[name=password]", "Enter")
        button = page.get_by_role("button", name="Show this code")
        button.wait_for()
        assert "onerror" not in page.locator(".arena").inner_html()
        assert not has_seen_answers()

        button.click()
        assert page.locator("pre.code").inner_text().strip() == f"print('{MARKUP}')"
        assert page.locator("details[open] mark").all_inner_texts() == ["3", "<img"]
        assert page.locator(".card pre").last.inner_text().startswith(MARKUP)
        assert page.locator(".arena img").count() == 0
        assert has_seen_answers()
        assert arena.submit(person, field.code, SUM)["counted"] is False
