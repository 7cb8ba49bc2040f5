"""The arena shows nobody what the site would refuse them, and closes the site's own pages with its own."""

import json
from types import SimpleNamespace

import pytest

from tests.arena import SUM, WRONG, apps_row, eventually
from tests.site.conftest import PASSWORD

SECRET_SUM = f"{SUM} # SECRET"
HIDDEN_INPUT = "31337000 42"


@pytest.fixture
def row(arena):
    """A problem that no other test has."""
    names = " ".join(arena.new_name("shelf") for _ in range(12))
    cases = [("1 2\n", "3\n"), (f"{HIDDEN_INPUT}\n", "31337042\n")]
    return apps_row(1, f"Print the sum for $n$ shelves: {names}.", cases, solutions=json.dumps([SECRET_SUM]))


@pytest.fixture
def member(arena):
    person = arena.new_person()
    body = {"username": person.name, "password": PASSWORD}
    person.token = arena.request("POST", "authentication", json=body).json()["token"]
    return person


def solved_by_a_model(arena, row):
    code = f"{arena.new_dataset(row)}1"
    number = arena.submit(arena.new_account(), code, SECRET_SUM)["id"]
    site_id = arena.python(f"answer = Submission.objects.get(problem__code='{code}').id")
    return SimpleNamespace(code=code, number=number, site_id=site_id)


def shown_by_the_arena(arena, member, solved):
    """By the API, and by the pages after asking for it. The two must agree."""
    problem, submission = f"problem/{solved.code}", f"submission/{solved.number}?reveal=true"
    ways = {
        "code": ("SECRET", submission, f"submissions/{solved.number}/"),
        "references": ("SECRET", f"{problem}/reference", f"problems/{solved.code}/references/"),
        "tests": (HIDDEN_INPUT, f"{problem}/case", f"problems/{solved.code}/tests/"),
    }
    shown = set()
    for name, (secret, route, path) in ways.items():
        form = {"csrfmiddlewaretoken": member.session.cookies["csrftoken"]}
        is_on_page = secret in member.session.post(arena.pages_url + path, form).text
        assert (secret in arena.request("GET", route, member.token).text) == is_on_page, name
        shown |= {name} if is_on_page else set()
    assert arena.request("GET", f"{problem}/bundle", member.token).ok == ("tests" in shown)
    return shown


def statuses_on_the_site(arena, member, solved):
    paths = "src/{}", "src/{}/raw", "submission/{}", "widgets/submission_testcases?id=0{}"
    return {member.session.get(f"{arena.url}/{path.format(solved.site_id)}").status_code for path in paths}


def start_contest(arena, code):
    arena.python(f"""
        from django.utils.timezone import now, timedelta
        contest = Contest.objects.create(key="{code}", start_time=now(), end_time=now() + timedelta(1))
        contest.contest_problems.create(problem=Problem.objects.get(code="{code}"), points=1, order=1)
    """)


def test_a_member_gets_what_the_site_would_give_until_a_curator_opens_more(arena, row, member, tmp_path):
    solved = solved_by_a_model(arena, row)
    assert statuses_on_the_site(arena, member, solved) == {403}
    assert shown_by_the_arena(arena, member, solved) == set()
    assert not arena.request("GET", f"problem/{solved.code}", member.token).json()["has_seen_answers"]
    arena.run("export", tmp_path / "out", "--dataset", solved.code[:-1], "--format", "jsonl")
    exported = "".join(path.read_text() for path in (tmp_path / "out").iterdir())
    assert ("SECRET" in exported, HIDDEN_INPUT in exported) == (False, False)

    member.submit(solved.code, SUM)
    assert statuses_on_the_site(arena, member, solved) == {200}
    assert shown_by_the_arena(arena, member, solved) == {"code"}
    arena.run("access", solved.code, "--open")
    assert shown_by_the_arena(arena, member, solved) == {"code", "references", "tests"}


def test_a_problems_editor_gets_all_that_the_site_gives_them(arena, row, member):
    solved = solved_by_a_model(arena, row)
    arena.python(f"""
        user = User.objects.get(username="{member.name}")
        user.user_permissions.add(Permission.objects.get(codename="edit_own_problem"))
        Problem.objects.get(code="{solved.code}").authors.add(user.profile)
    """)
    assert shown_by_the_arena(arena, member, solved) == {"code", "references", "tests"}
    arena.run("access", solved.code, "--embargo-until", "2999-01-01")
    assert statuses_on_the_site(arena, member, solved) == {200}


@pytest.mark.parametrize("closer", ["embargo", "contest", "contest with the site's own clone"])
def test_every_copy_is_closed_on_the_sites_own_pages_too(arena, row, member, closer):
    first, copy = f"{arena.new_dataset(row)}1", solved_by_a_model(arena, row)
    arena.run("access", copy.code, "--open")
    member.submit(copy.code, SUM)
    echo = f"{arena.url}/submission/{member.submit(copy.code, 'print(input())')}"
    editorial = f"{arena.url}/problem/{copy.code}/editorial"
    arena.python(f"""
        from django.utils.timezone import now
        problem = Problem.objects.get(code="{copy.code}")
        Solution.objects.create(problem=problem, is_public=True, publish_on=now(), content="SECRET")
    """)

    def seen():
        return (
            shown_by_the_arena(arena, member, copy),
            statuses_on_the_site(arena, member, copy),
            (HIDDEN_INPUT in (own := member.session.get(echo)).text, own.status_code),
            "SECRET" in member.session.get(editorial).text,
        )

    all_open = ({"code", "references", "tests"}, {200}, (True, 200), True)
    assert seen() == all_open
    if "clone" in closer:
        arena.python(f"""
            from codearena_dmoj import models
            models.StoredProblem.objects.filter(code="{first}").delete()
        """)
    if closer == "embargo":
        arena.run("access", first, "--embargo-until", "2999-01-01")
    else:
        start_contest(arena, first)
    assert seen() == (set(), {403}, (False, 200), False)

    if closer == "embargo":
        arena.run("access", first, "--lift-embargo")
    arena.python(f"Contest.objects.filter(key='{first}').update(end_time=now())")
    assert seen() == all_open


def test_a_private_first_copy_sets_no_points(arena):
    url = f"https://leetcode.com/problems/{arena.new_name('sum')}/"
    first, public = (f"{arena.new_dataset(apps_row(1, url=url))}1" for _ in range(2))
    arena.python(f"Problem.objects.filter(code='{first}').update(points=100)")
    solver = arena.new_account()
    number = arena.submit(solver, public, SUM)["id"]
    arena.submit(arena.new_account(), public, WRONG)

    def challenges():
        board = arena.request("GET", "ranking").json()["items"]
        stored = arena.python(f"""
            from codearena_dmoj.models import Score
            answer = Score.objects.get(submission={number}).challenge
        """)
        return stored, *(row["challenge"] for row in board if row["account"] == solver["name"])

    eventually(challenges, (50, 50))
    arena.python(f"Problem.objects.filter(code='{first}').update(is_public=False)")  # it sends no signal
    eventually(challenges, (2.5, 2.5))
    arena.python(f"Problem.objects.filter(code='{first}').update(is_public=True)")
    eventually(challenges, (50, 50))
