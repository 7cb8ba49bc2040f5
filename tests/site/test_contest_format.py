"""The contest format "CodeArena", models in contests, and the ranking's contest filter."""

import json
import re
from types import SimpleNamespace

import pytest
import requests

from tests.arena import SUM, WRONG, apps_row, eventually
from tests.provider import fenced, prompt_of, scripted_provider
from tests.site.conftest import setting

ONE_CASE = [("1 2\n", "3\n")]
# Far enough apart that no noise changes their order. The site's own problems compare wall time.
FAST, MEDIUM, SLOW, SLOWEST = (f"sum(range({steps}))\n{SUM}" for steps in (0, 10**6, 5 * 10**6, 25 * 10**6))
WAITING = f"import time\nend = time.time() + 2\nwhile time.time() < end: pass\n{SUM}"


class Contest:
    """It has two imported problems, A of 5 points and B of 3, and the site's own C of 4."""

    def __init__(self, arena, format_name="codearena", **fields):
        self.arena = arena
        rows = (apps_row(number, f"Problem {name}: add.", ONE_CASE) for number, name in ((1, "A"), (2, "B")))
        self.key = self.dataset = arena.unpublished_dataset(*rows)
        self.a, self.b, self.c = self.codes = [f"{self.key}{number}" for number in (1, 2, 3)]
        self.url = f"{arena.url}/contest/{self.key}"
        arena.python(f"""
            from datetime import timedelta
            from pathlib import Path
            from django.conf import settings
            from django.utils.timezone import now
            group, _ = ProblemGroup.objects.get_or_create(name="own")
            own = Problem.objects.create(
                code="{self.c}", name="C", description="Problem C: add.", group=group,
                time_limit=9, memory_limit=65536, points=1,
            )
            own.allowed_languages.set(Language.objects.all())
            (folder := Path(settings.DMOJ_PROBLEM_DATA_ROOT, own.code)).mkdir()
            (folder / "1.in").write_text("1 2"), (folder / "1.out").write_text("3")
            (folder / "init.yml").write_text("test_cases: [{{in: 1.in, out: 1.out, points: 1}}]")
            contest = Contest.objects.create(
                key="{self.key}", name="Cup {self.key}", is_visible=True, format_name={format_name!r},
                start_time=now() - timedelta(hours=1), end_time=now() + timedelta(hours=1), **{fields!r},
            )
            for order, (code, points) in enumerate(zip({self.codes!r}, (5, 3, 4))):
                problem = Problem.objects.get(code=code)
                contest.contest_problems.create(problem=problem, points=points, order=order)
        """)
        arena.wait_for_judges(self.key)

    def python(self, code):
        self.arena.python(f"contest = Contest.objects.get(key='{self.key}')")
        return self.arena.python(code)

    def change(self, fields):
        self.python(f"Contest.objects.filter(pk=contest.pk).update({fields})")

    def end(self):
        self.change("end_time=now()")

    def join(self, person=None):
        person = person or self.arena.new_person()
        person.post(f"/contest/{self.key}/join", f"/contest/{self.key}")
        return person

    def run(self, model, *options, status=0, **answers):
        """The model gives each problem's answers in turn. Gives the command's output."""
        left = {name: list(codes) for name, codes in answers.items()}
        with scripted_provider() as provider:
            provider.answer = lambda request: left[re.search(r"Problem (\w):", prompt_of(request))[1]].pop(0)
            address = "--base-url", provider.url, "--concurrency", 1
            return self.arena.run(
                "run", "--model", model, "--contest", self.key, *address, *options, status=status
            )

    def scores(self):
        """As the site stores them, by username."""
        rows = "contest.users.filter(virtual=0).values_list('user__user__username', 'score')"
        return self.python(f"answer = dict({rows})")

    def ranking(self, token=None, **filters):
        response = self.arena.request("GET", "ranking", token, params={"contest": self.key, **filters})
        if not response.ok:
            return response.status_code
        return {row["account"]: round(row["points"], 3) for row in response.json()["items"]}


def replies(*codes):
    return list(map(fenced, codes))


def placing_in(ran):
    (placing,) = {json.dumps(json.loads(line)["contest"]) for line in ran.stdout.splitlines()}
    return json.loads(placing)


def sign_in(page, person):
    page.context.clear_cookies()
    cookies = person.session.cookies.items()
    page.context.add_cookies(
        [{"name": name, "value": value, "url": person.arena.url} for name, value in cookies]
    )


def new_admin(arena):
    admin = arena.new_person()
    arena.python(f"User.objects.filter(username='{admin.name}').update(is_staff=True, is_superuser=True)")
    return admin


def scoreboard(page, url):
    """Each row's rank, name, cells and total, as they read."""
    page.goto(url)
    cells = "td:first-child, .user-name > span:first-child, .user-name ~ td"
    rows = page.locator(".users-table tbody tr").all()
    return [[" ".join(text.split()) for text in row.locator(cells).all_inner_texts()] for row in rows]


@pytest.fixture(scope="class")
def cup(arena, browser):
    """Three people and two models. A person's best attempt counts, and a model's first.

       points  attempters  solvers, the fastest first  CS               ES
    A  5       all five    ann, one, bob               5 * 2/5 = 2      1, 2/3, 1/3
    B  3       all but cy  bob, two                    3 * 2/4 = 1.5    1, 1/2
    C  4       cy, models  cy                          4 * 2/3 = 2.667  1
    """
    setting("HAS_PACKAGE", "judges that measure CPU time")
    contest, admin = Contest(arena, "default", is_rated=True), new_admin(arena)
    pk = contest.python(
        f"contest.authors.add(Profile.objects.get(user__username='{admin.name}'))\nanswer = contest.pk"
    )
    with browser.new_context() as context:
        sign_in(page := context.new_page(), admin)
        page.goto(f"{arena.url}/admin/judge/contest/{pk}/change/")
        page.select_option("#id_format_name", label="CodeArena", force=True)
        page.locator("[name=_save]").first.click()
        page.wait_for_url("**/admin/judge/contest/")

    ann, bob, cy = (contest.join() for _ in range(3))
    one, two = arena.new_name("one"), arena.new_name("two")
    ann.submit(contest.a, FAST)
    for code, source in ((contest.a, WRONG), (contest.a, SLOW), (contest.b, SLOW), (contest.b, FAST)):
        bob.submit(code, source)
    cy.submit(contest.a, WRONG)
    cy.submit(contest.c, FAST)
    first = contest.run(one, A=replies(MEDIUM), B=replies(WRONG), C=replies(WRONG))
    contest.run(two, "-n", 2, A=replies(WRONG, FAST), B=replies(MEDIUM, FAST), C=["I give up."] * 2)
    ann.submit(contest.b, "def")  # the site tells no format of a compile error
    totals = {bob.name: 4.833, cy.name: 3.667, ann.name: 3, one: 2.667, two: 2}
    eventually(contest.scores, totals, 30)
    return SimpleNamespace(**locals())


class TestThreePeopleAndTwoModels:
    def test_the_scoreboard_equals_the_formula_worked_by_hand(self, cup, page):
        rows = scoreboard(page, f"{cup.contest.url}/ranking/")
        assert [row[:2] for row in rows] == [[str(rank), name] for rank, name in enumerate(cup.totals, 1)]
        assert [row[2:] for row in rows] == [
            ["2.333 CS 2.00 + ES 0.33", "2.500 CS 1.50 + ES 1.00", "", "4.833 CS 3.50 + ES 1.33"],
            ["0", "", "3.667 CS 2.67 + ES 1.00", "3.667 CS 2.67 + ES 1.00"],
            ["3 CS 2.00 + ES 1.00", "0", "", "3 CS 2.00 + ES 1.00"],
            ["2.667 CS 2.00 + ES 0.67", "0", "0", "2.667 CS 2.00 + ES 0.67 Model"],
            ["0", "2 CS 1.50 + ES 0.50", "0", "2 CS 1.50 + ES 0.50 Model"],
        ]
        sign_in(page, cup.ann)  # only a participant sees the unpublished problem
        page.locator(f"#user-{cup.one} .full-score a").click()
        page.wait_for_url(f"**/submissions/{cup.one}/{cup.contest.a}/")
        assert page.locator(".submission-row").count() == 1

    def test_a_running_contest_gives_a_rank_so_far_and_no_rating(self, cup):
        # Then A had three solvers of four, and gave it 5/4 + 2/3.
        assert cup.first.stdout.endswith(
            f"In {cup.contest.key} it scores 1.917, and ranks, so far, #4 against 3 people.\n"
        )
        assert f"now enrolled: {cup.contest.c}." in cup.first.stderr

    def test_the_arenas_ranking_agrees_on_the_page_in_the_api_and_from_the_command(self, arena, cup, page):
        key = cup.contest.key
        assert cup.contest.ranking() == cup.totals
        for remote in ((), ("--url", arena.url)):
            (rows,) = arena.json_lines("ranking", "--contest", f" {key.upper()}", *remote)
            assert {row["account"]: round(row["points"], 3) for row in rows} == cup.totals
        page.goto(arena.pages_url)
        page.select_option("[name=contest]", label=f"Cup {key}")
        page.get_by_role("button", name="Show").click()
        page.wait_for_url(f"**contest={key}*")
        assert page.locator(".board .name").all_inner_texts() == list(cup.totals)
        assert page.locator(".board .points strong").all_inner_texts() == [
            "4.83",
            "3.67",
            "3.00",
            "2.67",
            "2.00",
        ]
        assert page.locator(".arena .notice").count() == 0  # all were posed the same problems
        table = requests.get(
            arena.url + page.get_by_role("link", name="Download CSV").get_attribute("href")
        ).text
        assert [line.split(",")[1] for line in table.splitlines()[1:]] == list(cup.totals)
        page.get_by_role("link", name="The contest's scoreboard").click()
        page.wait_for_url(f"{cup.contest.url}/ranking/")
        # Without C. The public may not know which problems the unpublished data set has.
        (rows,) = arena.json_lines("ranking", "--contest", key, "--dataset", key)
        assert {row["account"]: round(row["points"], 3) for row in rows} == cup.totals | {cup.cy.name: 0}
        assert cup.contest.ranking(dataset=key) == {}
        assert cup.contest.ranking(language="cpp") == {}
        assert cup.contest.ranking(language="python") == cup.totals
        assert arena.json_lines("ranking", "--dataset", key) == [[]]  # the overall board waits for the end

    def test_a_disqualified_participant_moves_nobody(self, cup, page):
        def toggle():
            page.goto(f"{cup.contest.url}/ranking/")
            with page.expect_navigation():
                page.locator(f"#user-{cup.ann.name} .contest-participation-operation form a").click()

        sign_in(page, cup.admin)
        page.on("dialog", lambda dialog: dialog.accept())
        toggle()
        # A: 5 * 2/4, and ES 1 and 1/2. B: 3 * 1/3, and ES 1 and 1/2.
        rest = {cup.bob.name: 5, cup.cy.name: 3.667, cup.one: 3.5, cup.two: 1.5}
        assert cup.contest.scores() == rest | {cup.ann.name: -9999}
        assert cup.contest.ranking() == rest
        toggle()
        assert cup.contest.scores() == cup.totals

    @pytest.mark.parametrize("source", [WRONG, "def"], ids=["wrong", "compile error"])
    def test_a_rejudge_moves_everyone(self, cup, source):
        def rejudge(code):
            cup.contest.python(f"""
                anns = Submission.objects.filter(user__user__username="{cup.ann.name}")
                theirs = anns.get(problem__code="{cup.contest.a}")
                SubmissionSource.objects.filter(submission=theirs).update(source={code!r})
                Submission.objects.get(pk=theirs.pk).judge(rejudge=True)
            """)

        def after_a_look():
            requests.get(f"{cup.contest.url}/ranking/").raise_for_status()
            return cup.contest.scores()

        rejudge(source)
        # A: 5 * 3/5, and ES 1 and 1/2.
        eventually(after_a_look, cup.totals | {cup.ann.name: 0, cup.one: 4, cup.bob.name: 6}, 30)
        rejudge(FAST)
        eventually(cup.contest.scores, cup.totals, 30)

    def test_a_hidden_scoreboard_tells_a_participant_nothing_of_the_others(self, arena, cup, page):
        contest, url = cup.contest, f"{cup.contest.url}/ranking/"
        token_of = "answer = Profile.objects.get(user__username='{}').generate_api_token()".format
        anns, admins = (arena.python(token_of(each.name)) for each in (cup.ann, cup.admin))
        contest.change("scoreboard_visibility='C'")
        try:
            contest.join(cup.ann)  # the disqualification put her out
            sign_in(page, cup.ann)
            assert scoreboard(page, url) == [["???", cup.ann.name, "Solved", "0", "", "1 solved"]]
            assert scoreboard(page, f"{contest.url}/participations")[0][2:] == ["Solved", "0", "", "1 solved"]
            assert page.goto(f"{arena.pages_url}?contest={contest.key}").status == 403
            page.goto(arena.pages_url)
            assert page.locator(f"option[value={contest.key}]", has_text="Cup").count() == 0
            assert [contest.ranking(token) for token in (None, anns, "x", admins)] == [
                403,
                403,
                401,
                cup.totals,
            ]
            assert "is hidden" in arena.run("ranking", "--contest", contest.key, status=2).stderr
            sign_in(page, cup.admin)
            assert scoreboard(page, url)[0][-1] == "4.833 CS 3.50 + ES 1.33"
            assert page.goto(f"{arena.pages_url}?contest={contest.key}").status == 200

            contest.change("scoreboard_visibility='V', is_private=True")
            assert [contest.ranking(token) for token in (None, anns, admins)] == [404, 404, cup.totals]
            assert f"Cup {contest.key}" not in requests.get(arena.pages_url).text
        finally:
            contest.change("scoreboard_visibility='V', is_private=False")

    def test_the_site_rates_its_people_by_their_points(self, cup):
        cup.contest.end()
        ranks = cup.contest.python("""
            contest.rate()
            answer = list(contest.ratings.order_by("-rating").values_list("user__user__username", "rank"))
        """)
        assert ranks == [[cup.bob.name, 1], [cup.cy.name, 2], [cup.ann.name, 3]]

    def test_a_virtual_participant_sees_where_they_would_stand_and_moves_nobody(self, cup, page):
        cup.contest.end()
        late = cup.contest.join()
        late.submit(cup.contest.c, WAITING)
        late.submit(cup.contest.a, WRONG)
        sign_in(page, late)
        # C: 4 * 2/4 + 1/2. With them, A gives 5 * 3/6: bob has 5.333, ann 3.5, one 3.167 and cy 3.
        row = ["-", late.name, "0", "", "2.500 CS 2.00 + ES 0.50", "2.500 CS 2.00 + ES 0.50 Would be #5"]
        eventually(lambda: scoreboard(page, f"{cup.contest.url}/ranking/")[0], row, 30)
        assert cup.contest.scores() == cup.contest.ranking() == cup.totals

    def test_a_past_contest_gives_the_rank_and_rating_of_having_been_there(self, arena, cup):
        contest, model = cup.contest, arena.new_name("late")
        contest.end()
        contest.python(f"""
            earlier = Contest.objects.create(
                key="{contest.key}x", start_time=now() - timedelta(9), end_time=now() - timedelta(8)
            )
            profile = Profile.objects.get(user__username="{cup.cy.name}")
            earlier.ratings.create(
                user=profile, participation=earlier.users.create(user=profile),
                rank=1, rating=2100, mean=2300, performance=2400, last_rated=now(),
            )
        """)
        answers = {"A": replies(SLOWEST), "B": replies(WRONG), "C": replies(WAITING)}
        placing = placing_in(contest.run(model, "--json", **answers))
        assert contest.scores() == cup.totals

        # The site itself, had the model been live.
        rated = contest.python(f"""
            from django.db import transaction
            with transaction.atomic():
                contest.users.filter(user__user__username="{model}").update(virtual=0)
                (entered := contest.users.get(user__user__username="{model}")).recompute_results()
                contest.rate()
                rating = Rating.objects.get(participation=entered)
                answer = rating.rank, round(rating.performance), rating.rating
                transaction.set_rollback(True)
        """)
        # A: 5 * 2/6 + 1/4. C: 4 * 2/4 + 1/2. Only bob, with 5/3 + 1/2 + 9/5 + 1, is ahead.
        assert placing == {
            **{"key": contest.key, "virtual": True, "ended": True, "score": 4.417, "rank": 2, "people": 3},
            **{"performance": rated[1], "first_rating": rated[2]},
        }
        assert rated[0] == 2
        again = contest.run(model).stdout  # it asks nothing
        assert "would have ranked #2 against 3 people." in again
        assert f"worth a rating of {rated[1]}." in again
        assert contest.python(f"answer = contest.users.filter(user__user__username='{model}').count()") == 1

    def test_deleting_a_participant_rescores_the_rest_and_the_contest_can_go(self, arena, cup):
        arena.run("remove", "model", cup.two, "--yes")
        # A: 5 * 1/4. B: 3 * 2/3 + 1. C: 4 * 1/2 + 1.
        rest = {cup.bob.name: 4.583, cup.cy.name: 3, cup.ann.name: 2.25, cup.one: 1.917}
        assert cup.contest.scores() == rest
        cup.contest.python("contest.delete()")
        assert cup.contest.ranking() == 404


def test_a_model_is_held_to_the_rules_of_a_contest_in_any_format(arena):
    contest, model = Contest(arena, "icpc"), arena.new_name("model")

    def refusal(*options, name=model):
        return contest.run(name, *options, status=2).stderr

    contest.change("start_time=now() + timedelta(minutes=9)")
    assert "starts at" in refusal()
    contest.change("start_time=now() - timedelta(hours=1), time_limit=timedelta(minutes=30)")
    contest.python("contest.contest_problems.update(max_submissions=1)")
    assert "would make 2" in refusal("-n", 2)
    assert "no data set" in refusal("--dataset", contest.dataset)
    assert "no --url" in refusal("--url", arena.url)
    assert "3 samples" in contest.run(model, "--dry-run").stdout
    assert (contest.scores(), "no contest" in refusal("--contest", "missing")) == ({}, True)

    contest.join().submit(contest.b, SUM)
    ran = contest.run(model, "--json", A=replies(SUM), B=replies(WRONG), C=replies(WRONG))
    wanted = {"score": 5, "rank": 1, "people": 1, "virtual": False, "performance": None}
    assert placing_in(ran).items() >= wanted.items()
    assert "no more submissions" in refusal("--temperature", 0)
    contest.python("contest.contest_problems.update(max_submissions=None)")
    contest.python("contest.users.update(real_start=now() - timedelta(minutes=31))")
    assert "is over" in refusal("--temperature", 0)
    contest.python(f"contest.users.get(user__user__username='{model}').set_disqualified(True)")
    assert "disqualified" in refusal()


def test_the_format_is_no_change_to_the_sites_migrations(arena):
    choices = arena.python("""
        field = Contest._meta.get_field("format_name")
        answer = ["codearena" in dict(each.choices) for each in (field, field.clone())]
    """)
    assert choices == [True, False]
