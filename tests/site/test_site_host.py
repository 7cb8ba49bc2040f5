import pytest
import requests

from tests.arena import SUM, WRONG, apps_row, eventually, write_lines
from tests.contracts.host import HostContract


class TestSiteHost(HostContract):
    pass


@pytest.fixture
def dataset(arena):
    return arena.new_dataset(apps_row(1))


def test_an_import_makes_a_problem_that_the_site_can_show_and_edit(arena):
    dataset = arena.new_dataset(
        apps_row(1, "Print \u201cthe sum\u201d of $a_1$ and $$$a_2$$$, ~5 or ~6 `$x$`.")
    )
    arena.python(f"Problem.objects.get(code='{dataset}1').full_clean(['deleted_at'])")  # VNOI's, never valid
    page = requests.get(f"{arena.url}/problem/{dataset}1").text
    stock = r'Print "the sum" of \(a_1\) and \(a_2\), ~5 or ~6 <code>$x$</code>.'
    vnoi = 'Print "the sum" of ~a_1~ and ~a_2~, <span>~</span>5 or <span>~</span>6 <code>$x$</code>.'
    assert (vnoi if "/vnoj/" in page else stock) in page


def test_the_page_wears_the_sites_theme_and_is_in_its_menu(arena, page):
    page.goto(arena.url)
    page.locator("#nav-list").get_by_role("link", name="Arena").click()
    page.wait_for_url("**/arena/")
    assert page.locator("#nav-list a.active").inner_text().strip().lower() == "arena"
    assert page.locator("#content h2").inner_text() == "Arena ranking"


def test_the_sites_own_routes_and_error_pages_stay(arena):
    if arena.python("from codearena_dmoj.core.host import current_host; answer = current_host().has_api_v2"):
        assert requests.get(f"{arena.url}/api/v2/languages").json()["api_version"] == "2.0"
    missing = requests.get(f"{arena.url}/no-such-page")
    assert (missing.status_code, 'id="nav-list"' in missing.text) == (404, True)


def test_form_submissions_compile_errors_rejudges_and_deletions_end_in_the_right_board(arena, dataset):
    code, solver, other = f"{dataset}1", arena.new_person(), arena.new_person()
    solved = solver.submit(code, SUM)
    failed = other.submit(code, "int main( {", "CPP20")
    eventually(lambda: arena.board(dataset), {solver.name: (2.5, 1, 1), other.name: (0, 0, 1)})

    # A rejudge that ends in a compile error sends no signal at all.
    arena.python(f"SubmissionSource.objects.filter(submission={solved}).update(source='def')")
    arena.python(f"Submission.objects.get(id={solved}).judge(rejudge=True)")
    eventually(lambda: arena.board(dataset), {solver.name: (0, 0, 1), other.name: (0, 0, 1)})

    arena.python(f"Submission.objects.get(id={failed}).delete()")
    eventually(lambda: arena.board(dataset), {solver.name: (0, 0, 1)})
    arena.python(f"User.objects.get(username='{solver.name}').delete()")
    eventually(lambda: arena.board(dataset), {})


def test_the_board_catches_up_after_the_worker_was_down(arena, dataset, service):
    person = arena.new_person()
    service("stop", "celery")
    try:
        person.submit(f"{dataset}1", SUM)
        assert arena.board(dataset) == {}
    finally:
        service("start", "celery")
    eventually(lambda: arena.board(dataset), {person.name: (0, 1, 1)})


def test_a_private_problem_shows_nothing(arena, dataset):
    model, reader = arena.new_account(), arena.new_account(role="reader")
    submission = arena.submit(model, f"{dataset}1", SUM)
    arena.python(f"Problem.objects.filter(code='{dataset}1').update(is_public=False)")  # as the admin does
    assert arena.board(dataset) == {}
    assert dataset not in requests.get(arena.pages_url).text
    for route in (f"problem/{dataset}1", f"submission/{submission['id']}"):
        assert arena.request("GET", route, reader["token"]).status_code == 404
    body = {"problem": f"{dataset}1", "language": "python", "source": SUM}
    assert arena.request("POST", "submission", model["token"], json=body).status_code == 404

    arena.python(f"Problem.objects.filter(code='{dataset}1').update(is_public=True)")
    eventually(lambda: arena.board(dataset), {model["name"]: (0, 1, 1)})


def test_a_running_contest_shows_nothing_until_it_ends(arena, dataset):
    person, key = arena.new_person(), arena.new_name("cup")
    arena.python(f"""
        from django.utils.timezone import now, timedelta
        times = {{"start_time": now() - timedelta(hours=1), "end_time": now() + timedelta(hours=1)}}
        contest = Contest.objects.create(key="{key}", name="{key}", is_visible=True, **times)
        ContestProblem.objects.create(contest=contest, problem=Problem.objects.get(code="{dataset}1"),
                                      points=1, order=1)
    """)
    person.post(f"/contest/{key}/join", form_path=f"/contest/{key}")
    person.submit(f"{dataset}1", SUM)
    assert arena.json_lines("ranking", "--dataset", dataset) == [[]]
    reader = arena.new_account(role="reader")
    arena.run("access", f"{dataset}1", "--open")
    assert arena.request("GET", f"problem/{dataset}1/case", reader["token"]).status_code == 403

    arena.python(f"Contest.objects.filter(key='{key}').update(end_time=now())")
    assert arena.request("GET", f"problem/{dataset}1/case", reader["token"]).status_code == 200
    eventually(lambda: arena.board(dataset), {person.name: (0, 1, 1)})


def test_an_enrolled_problem_brings_its_past_submissions(arena, dataset):
    arena.run("publish", dataset, "--points", 5)
    # To the arena, a problem that it has forgotten is one that the site always had.
    arena.python(f"""
        from codearena_dmoj import models
        models.StoredProblem.objects.filter(dataset="{dataset}").delete()
    """)
    code, solver, other = f"{dataset}1", arena.new_person(), arena.new_person()
    solver.submit(code, SUM)
    other.submit(code, WRONG)
    assert arena.board(dataset) == {}

    assert arena.run("enrol", code, "--dataset", dataset).stdout == "Enrolled 1.\n"
    assert arena.board(dataset) == {solver.name: (2.5, 1, 1), other.name: (0, 0, 1)}

    arena.python(f"Profile.objects.filter(user__username='{other.name}').update(is_unlisted=True)")
    eventually(lambda: arena.board(dataset), {solver.name: (0, 1, 1)})

    arena.run("enrol", "--remove", code)
    assert arena.board(dataset) == {}
    assert arena.python(f"answer = Submission.objects.filter(problem__code='{code}').count()") == 2


def test_a_model_never_becomes_one_of_the_sites_users(arena, dataset):
    person = arena.new_person()
    person.submit(f"{dataset}1", SUM)
    eventually(lambda: list(arena.board(dataset)), [person.name])
    samples = write_lines(arena.scratch / "samples.jsonl", [{"task_id": 1, "solution": WRONG}])
    refused = arena.run("evaluate", samples, "--model", person.name, "--dataset", dataset, status=2)
    assert "is a user of this site" in refused.stderr


def test_the_sites_bans_and_languages_hold_for_the_api(arena, dataset):
    model = arena.new_account()

    def status_in(language):
        body = {"problem": f"{dataset}1", "language": language, "source": SUM}
        return arena.request("POST", "submission", model["token"], json=body).status_code

    arena.python(f"problem = Problem.objects.get(code='{dataset}1')")
    arena.python("problem.allowed_languages.set(Language.objects.filter(key='PY3'))")
    assert status_in("cpp") == 400
    arena.python(f"problem.banned_users.add(Profile.objects.get(user__username='{model['username']}'))")
    assert status_in("python") == 403


def test_a_scoreboard_that_stays_frozen_after_its_contest_shows_nothing(arena, dataset):
    if not arena.python("answer = hasattr(Contest, 'frozen_last_minutes')"):
        pytest.skip("needs VNOI's fork")
    model, key = arena.new_account(), arena.new_name("cup")
    arena.submit(model, f"{dataset}1", SUM)
    arena.python(f"""
        from django.utils.timezone import now, timedelta
        times = {{"start_time": now() - timedelta(hours=2), "end_time": now() - timedelta(hours=1)}}
        contest = Contest.objects.create(key="{key}", name="{key}", frozen_last_minutes=30, **times)
        Submission.objects.filter(problem__code="{dataset}1").update(contest_object=contest)
    """)
    eventually(lambda: arena.board(dataset), {})
    arena.python(f"Contest.objects.filter(key='{key}').update(frozen_last_minutes=0)")
    eventually(lambda: arena.board(dataset), {model["name"]: (0, 1, 1)})
