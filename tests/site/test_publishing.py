"""The arena changes nothing that members see or score, until the operator publishes a data set."""

import re

import pytest
import requests

from tests.arena import SUM, WRONG, apps_row, eventually, write_lines
from tests.provider import fenced
from tests.site.conftest import PASSWORD

CHARTS = [f"/stats/language/data/{name}/" for name in ("all", "ac", "status", "ac_rate")]
FEEDS = ["/feed/problems/rss/", "/feed/problems/atom/", "/sitemap.xml", "/submissions/?results"]
API_LISTS = [f"/api/v2/{name}" for name in ("problems", "users", "submissions")]
PAGES = ["/", "/problems/?show_types=1", "/submissions/", "/users/"]
COUNTS = "{{ user_count }} users, {{ problem_count }} problems, {{ submission_count }} submissions"


@pytest.fixture(autouse=True)
def home_page_with_counts(arena):
    arena.python(f"MiscConfig.objects.update_or_create(key='home_page_top', defaults=dict(value={COUNTS!r}))")


def what_members_see(arena, page, *more_pages):
    """The site's own pages as a browser has them, and its feeds and charts, less the time of day."""
    arena.python("""
        from django.core.cache import cache
        cache.clear()
    """)
    seen = {}
    for path in [*PAGES, *more_pages]:
        assert page.goto(arena.url + path).status == 200
        page.evaluate("document.querySelectorAll('.time-with-rel, .time-remaining').forEach(e => e.remove())")
        seen[path] = page.locator("#content-body").inner_text(), page.locator("option").all_text_contents()
    for path in CHARTS + FEEDS + API_LISTS:
        reply = requests.get(arena.url + path)
        assert reply.status_code == 200, path
        seen[path] = re.sub(r'"fetched": "[^"]*"|<(updated|lastBuildDate)>[^<]*', "", reply.text)
    return seen


def site_points(arena, person):
    profile = f"Profile.objects.get(user__username='{person.name}')"
    return tuple(arena.python(f"answer = {profile}.points, {profile}.problem_count"))


def run_a_model(arena, provider, dataset):
    model = arena.new_name("model")
    provider.answer = lambda _: fenced(SUM)
    lines = arena.json_lines("run", "--model", model, "--base-url", provider.url, "--dataset", dataset)
    assert {line["verdict"] for line in lines} == {"AC"}
    return model


def test_an_import_and_a_run_change_nothing_that_members_see(arena, provider, page):
    own, members = arena.new_dataset(apps_row(1)), [arena.new_person(), arena.new_person()]
    arena.run("publish", own, "--points", 24)  # as the site's own problem might be, and a hot one
    for member in members:
        member.submit(f"{own}1", SUM)
    lists = f"/problem/{own}1/submissions/", f"/problem/{own}1/rank/", f"/problem/{own}1/submissions/?results"
    before = what_members_see(arena, page, *lists[:2]), requests.get(arena.url + lists[2]).json()
    assert all(members[0].name in before[0][path][0] for path in ("/submissions/", "/users/", *lists[:2]))
    assert re.search(r"\d+ users, \d+ problems, \d+ submissions", before[0]["/"][0])

    dataset = arena.unpublished_dataset(apps_row(1), apps_row(2, "Add them."))
    model = run_a_model(arena, provider, dataset)
    run_a_model(arena, provider, own)
    arena.evaluate(arena.new_name("model"), own, {"task_id": 1, "solution": "int main( {", "language": "c"})

    assert (what_members_see(arena, page, *lists[:2]), requests.get(arena.url + lists[2]).json()) == before
    assert members[0].session.get(f"{arena.url}/problem/{dataset}1").status_code == 404
    assert [row["account"] for row in arena.json_lines("ranking", "--dataset", dataset)[0]] == [model]


def test_hot_problems_are_those_that_the_site_finds_without_models(arena):
    dataset = arena.new_dataset(*(apps_row(number, f"Add {number}.") for number in range(1, 4)))
    arena.run("publish", dataset, "--points", 7)
    for solved in ([1, 2], [1, 2], [1]):
        member = arena.new_person()
        for number in solved:
            member.submit(f"{dataset}{number}", SUM)
    for _ in range(2):
        arena.evaluate(arena.new_name("model"), dataset, {"task_id": 3, "solution": SUM})
    with_models, without, ours = arena.python("""
        from django.core.cache import cache
        from django.db import transaction
        from django.test import Client
        from django.utils.timezone import timedelta
        from judge.utils.problems import hot_problems
        from codearena_dmoj.hosts.site import feeds, statistics

        def the_sites():
            cache.clear()
            return [problem.id for problem in hot_problems(timedelta(days=1), 1000)]

        answer = [the_sites()]
        with transaction.atomic():
            Submission.objects.filter(user__in=feeds.model_profiles()).update(date="2000-01-01T00:00Z")
            answer.append(the_sites())
            transaction.set_rollback(True)
        answer.append(statistics.hot_problems(1000))
    """)
    ids = arena.python(f"answer = [Problem.objects.get(code=f'{dataset}{{n}}').id for n in (1, 2, 3)]")
    assert (set(ours), ids[2] in with_models) == (set(without), True)
    assert [pk for pk in ours if pk in ids] == [pk for pk in without if pk in ids] == ids[:2]


def test_a_list_that_is_open_takes_no_live_news_of_a_model(arena, page):
    model, member = arena.new_account(), arena.new_person()
    profiles = [
        arena.python(f"answer = Profile.objects.get(user__username='{name}').id")
        for name in (model["username"], member.name)
    ]
    page.route(
        "**/event.js",
        lambda route: route.fulfill(body="function EventReceiver(a, b, c, d, e) { window.tell = e }"),
    )
    page.goto(f"{arena.url}/submissions/")
    passed_on = page.evaluate(
        """users => {
            const heard = [];
            new EventReceiver("", "", [], 0, message => heard.push(message.user));
            users.forEach(user => tell({user}));
            return heard;
        }""",
        [*profiles, profiles[1] + 1],
    )
    assert passed_on == [profiles[1]]


def test_only_the_operator_and_the_models_have_an_unpublished_data_set(arena, provider):
    dataset, member = arena.unpublished_dataset(apps_row(1, "SECRET: print the sum.")), arena.new_person()
    runner, model, curator = (
        run_a_model(arena, provider, dataset),
        arena.new_account(),
        arena.new_account(role="curator"),
    )
    code = f"{dataset}1"
    sent = arena.submit(model, code, WRONG)
    assert (sent["verdict"], sent["counted"]) == ("WA", True)
    assert arena.request("GET", "submission", curator["token"], params={"problem": code}).json()["count"] == 2
    (board,) = arena.json_lines("ranking", "--dataset", dataset)
    assert [(row["account"], row["challenge"]) for row in board] == [(runner, 2.5), (model["name"], 0)]
    assert runner in arena.run("pass-at-k", "--dataset", dataset).stdout

    arena.submit(model, f"{arena.new_dataset(apps_row(1))}1", SUM)  # so that it has a public page
    assert (
        runner not in arena.run("checkpoint", "take").stdout + requests.get(f"{arena.pages_url}history/").text
    )
    exported = arena.run("export", out := arena.scratch / dataset, "--format", "jsonl", "--dataset", dataset)
    assert "until you `publish`" in exported.stderr
    assert not any(word in path.read_text() for path in out.iterdir() for word in ("SECRET", runner))
    token = arena.request(
        "POST", "authentication", json={"username": member.name, "password": PASSWORD}
    ).json()["token"]
    lists = (
        "",
        "problems/",
        "submissions/",
        "runs/",
        "pass-at-k/",
        "slices/?by=dataset",
        "leaks/",
        "separation/",
    )
    shown = [member.session.get(arena.pages_url + path).text for path in (*lists, "compare/", "ranking.csv")]
    shown.append(member.session.get(f"{arena.pages_url}model/", params={"name": model["name"]}).text)
    shown += [
        arena.request("GET", route, token).text for route in ("ranking", "problem", "submission", "report")
    ]
    assert [text[:200] for text in shown if dataset in text or runner in text] == []
    for route in (f"problem/{code}", f"submission/{sent['id']}"):
        assert arena.request("GET", route, token).status_code == 404

    arena.python(f"""
        from django.utils.timezone import now, timedelta
        times = dict(start_time=now() + timedelta(1), end_time=now() + timedelta(2))
        contest = Contest.objects.create(key="{code}", **times)
        contest.contest_problems.create(problem=Problem.objects.get(code="{code}"), points=1, order=1)
    """)
    assert [
        arena.request("GET", f"problem/{code}", each["token"]).status_code for each in (model, curator)
    ] == [404, 200]
    arena.python(f"Contest.objects.get(key='{code}').delete()")


def test_a_dry_run_of_an_import_changes_nothing(arena):
    dataset = arena.unpublished_dataset(apps_row(1), apps_row(2, "Add."))
    rows = (
        apps_row(1),
        apps_row(2, "Add.", cases=[("1 1\n", "2\n")]),
        apps_row(3, "Sum."),
        apps_row(4, cases=[]),
    )
    command = "import", "apps", write_lines(arena.scratch / "rows.jsonl", rows), "--dataset", dataset
    (forecast,) = arena.json_lines(*command, "--dry-run")
    assert arena.python(f"answer = Problem.objects.filter(code__startswith='{dataset}').count()") == 2
    assert [forecast[name] for name in ("imported", "updated", "unchanged")] == [1, 1, 1]
    assert arena.json_lines(*command) == [forecast]


def test_site_points_and_the_group_are_the_operators_choice_and_move_no_dynamic_points(arena, page):
    dataset, solver, other = arena.unpublished_dataset(apps_row(1)), arena.new_person(), arena.new_person()
    arena.python(f"ProblemGroup.objects.create(name='{dataset}', full_name='Drills {dataset}')")
    choice = "--points", 7, "--group", f"drills {dataset}"
    said = arena.run("publish", dataset, *choice, "--dry-run").stdout
    assert (
        said == f"Would publish 1 of 1 problems.\nFor: everyone.\nSite points: 7.\nGroup: Drills {dataset}.\n"
    )
    assert page.goto(f"{arena.url}/problem/{dataset}1").status == 404

    assert "Site points: 0.\nGroup: CodeArena." in arena.run("publish", dataset).stdout
    solver.submit(f"{dataset}1", SUM)
    other.submit(f"{dataset}1", WRONG)
    eventually(lambda: site_points(arena, solver), (0, 1))
    board = {solver.name: (2.5, 1, 1), other.name: (0, 0, 1)}
    eventually(lambda: arena.board(dataset), board)

    assert "were redone: 1." in arena.run("publish", dataset, *choice).stdout
    assert (site_points(arena, solver), site_points(arena, other), arena.board(dataset)) == (
        (7, 1),
        (0, 0),
        board,
    )
    page.goto(arena.url)
    assert page.locator(f"a[href='/problem/{dataset}1']").count() == 1

    rows = write_lines(arena.scratch / "rows.jsonl", [apps_row(1, difficulty="hard"), apps_row(2, "Add.")])
    assert "until you run" in arena.run("import", "apps", rows, "--dataset", dataset).stderr
    facts = f"Problem.objects.filter(code__startswith='{dataset}').order_by('code')"
    facts = f"answer = [(each.is_public, each.points, each.group.name == '{dataset}') for each in {facts}]"
    assert arena.python(facts) == [[True, 7, True], [False, 0, False]]
    arena.run("publish", dataset)
    assert arena.python(facts) == [[True, 7, True]] * 2


def test_an_organisations_data_set_stays_its_own(arena):
    dataset, inside, outside = arena.unpublished_dataset(apps_row(1)), arena.new_person(), arena.new_person()
    arena.python(f"""
        club = Organization.objects.create(name="Club {dataset}", slug="{dataset}")
        club.members.add(Profile.objects.get(user__username="{inside.name}"))
    """)

    def statuses(number):
        paths = f"{arena.url}/problem/{dataset}{number}", f"{arena.pages_url}problems/{dataset}{number}/"
        return [{each.session.get(path).status_code for path in paths} for each in (inside, outside)]

    assert f"For: Club {dataset}." in arena.run("publish", dataset, "--organisation", dataset).stdout
    assert statuses(1) == [{200}, {404}]
    inside.submit(f"{dataset}1", SUM)
    assert [row["account"] for row in arena.json_lines("ranking", "--dataset", dataset)[0]] == [inside.name]
    assert arena.board(dataset) == {}

    rows = write_lines(arena.scratch / "rows.jsonl", [apps_row(2, "Add.")])
    arena.run("import", "apps", rows, "--dataset", dataset)
    arena.run("publish", dataset)
    assert statuses(2) == [{200}, {404}]
    arena.run("publish", dataset, "--everyone")
    assert (statuses(2), arena.board(dataset)) == ([{200}, {200}], {inside.name: (0, 1, 1)})


def test_an_admin_may_publish_or_hide_a_problem_by_hand(arena):
    dataset, model = arena.unpublished_dataset(apps_row(1), apps_row(2, "Add.")), arena.new_name("model")
    arena.evaluate(model, dataset, *({"task_id": number, "solution": SUM} for number in (1, 2)))
    arena.python(f"Problem.objects.filter(code='{dataset}1').update(is_public=True)")
    arena.run("ranking")
    assert arena.board(dataset) == {model: (0, 1, 1)}
    arena.python(f"Problem.objects.filter(code='{dataset}1').update(is_public=False)")
    assert "Published 1 of 2" in arena.run("publish", dataset).stdout
    assert requests.get(f"{arena.url}/problem/{dataset}1").status_code == 404


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--points", "nan"], "must be a number"),
        (["--points", "-1"], "must be a number"),
        (["--group", "absent"], 'no problem group "absent"'),
        (["--organisation", "absent"], 'no organisation "absent"'),
    ],
)
def test_a_bad_choice_publishes_nothing(arena, options, cause):
    dataset = arena.unpublished_dataset(apps_row(1))
    assert cause in arena.run("publish", dataset, *options, status=2).stderr
    assert requests.get(f"{arena.url}/problem/{dataset}1").status_code == 404


def test_withdrawing_or_removing_a_data_set_leaves_the_site_as_it_was(arena, provider, page):
    member = arena.new_person()

    def seen():  # the site counts the submissions that it keeps, even those to a private problem
        counted = "/", "/submissions/", "/submissions/?results", *CHARTS
        return {path: text for path, text in what_members_see(arena, page).items() if path not in counted}

    before, listed = what_members_see(arena, page), seen()
    dataset = arena.unpublished_dataset(apps_row(1))
    arena.run("publish", dataset, "--points", 9)
    model = run_a_model(arena, provider, dataset)
    member.submit(f"{dataset}1", SUM)
    eventually(lambda: site_points(arena, member), (9, 1))
    assert arena.run("withdraw", dataset, "--dry-run").stdout.startswith("Would withdraw 1 of 1")
    assert seen() != listed

    arena.run("withdraw", dataset)
    assert (seen(), site_points(arena, member), arena.board(dataset)) == (listed, (0, 0), {})
    arena.run("publish", dataset, "--points", 2)
    assert (site_points(arena, member), set(arena.board(dataset))) == ((2, 1), {model, member.name})

    arena.run("remove", "dataset", dataset, "--yes")
    assert (what_members_see(arena, page), site_points(arena, member)) == (before, (0, 0))
