"""Every page of the arena is one of the site's, and the two link to each other."""

import re
from urllib.parse import urlencode

import pytest

from tests.arena import SUM, WRONG, apps_row, eventually, write_lines

LOOK = "['backgroundColor', 'color', 'fontFamily'].map(name => getComputedStyle(document.body)[name])"
LINKS = "links => links.map(link => link.href.split('#')[0])"


@pytest.fixture(scope="module")
def paths(arena):
    """An address for each route of the arena's pages."""
    dataset, first, second = arena.new_dataset(apps_row(1)), arena.new_name("model"), arena.new_name("model")
    arena.evaluate(first, dataset, {"task_id": 1, "solution": SUM})
    arena.evaluate(second, dataset, {"task_id": 1, "solution": WRONG})
    results = [
        {"model": f"{dataset}-{model}", "task_id": task, "pass_rate": (model + task) % 2}
        for model in range(2)
        for task in range(3)
    ]
    arena.run(
        "import", "results", write_lines(arena.scratch / "results.jsonl", results), "--dataset", dataset
    )
    routes, submission, run = arena.python(f"""
        from codearena_dmoj import models
        from codearena_dmoj.pages.urls import urlpatterns
        own = models.Submission.objects.get(account__name="{first}")
        answer = {{each.name: str(each.pattern) for each in urlpatterns}}, own.pk, own.run_id
    """)
    values = {"code": f"{dataset}1", "name": arena.json_lines("checkpoint", "take")[0]["name"]}
    queries = {
        "model": {"name": first},
        "comparison": {"first": first, "second": second},
        "published-comparison": {"first": f"{dataset}-0", "second": f"{dataset}-1"},
    }

    def path_of(name, route):
        known = values | {"number": run if name == "run" else submission}
        path = re.sub(r"<.+?:(.+?)>", lambda match: str(known[match[1]]), route)
        return f"{path}?{urlencode(queries.get(name, {}))}"

    return [path_of(name, route) for name, route in routes.items() if not name.endswith(("csv", "figure"))]


def test_every_page_has_the_sites_frame_and_its_dark_theme_and_no_dead_link(arena, paths, page):
    member = arena.new_person()
    arena.python(f"""
        user = User.objects.get(username="{member.name}")
        user.user_permissions.add(Permission.objects.get(codename="test_site"))  # only such users have themes
        Profile.objects.filter(user=user).update(site_theme="dark")
    """)
    member.use(page)
    page.goto(f"{arena.url}/problems/")
    sites_look, links = page.evaluate(LOOK), {}
    for path in paths:
        assert page.goto(arena.pages_url + path).status == 200, path
        assert page.evaluate(LOOK) == sites_look, path
        assert page.locator(".arena").evaluate("arena => getComputedStyle(arena).colorScheme") == "dark", path
        assert page.locator("#nav-list a.active").inner_text().strip().lower() == "arena", path
        assert page.locator("#nav-list a[href='/problems/']").count(), path
        for link in page.locator(".arena a[href]").evaluate_all(LINKS):
            # One of each shape, since the site has all that other tests made.
            links.setdefault(re.sub(r"=[^&]*|\w*\d[\w.-]*", "", link), link)
    assert len(links) > len(paths)
    statuses = {
        link: member.session.get(link).status_code for link in links.values() if link.startswith(arena.url)
    }
    assert {link: status for link, status in statuses.items() if status != 200} == {}


def test_a_users_two_pages_lead_to_each_other(arena, page):
    dataset, member = arena.new_dataset(apps_row(1)), arena.new_person()
    page.goto(f"{arena.url}/user/{member.name}")
    assert page.get_by_role("link", name="Results in the arena").count() == 0
    member.submit(f"{dataset}1", SUM)
    eventually(lambda: list(arena.board(dataset)), [member.name])
    page.reload()
    page.get_by_role("link", name="Results in the arena").click()
    page.wait_for_url(f"**/arena/model/?name={member.name}")
    page.get_by_role("link", name="Open on the site").click()
    page.wait_for_url(f"**/user/{member.name}")
