"""Installing, upgrading and removing the app. These leave the arena empty."""

import json
import os
import subprocess

import pytest
import requests

from tests.arena import SUM, WRONG, Arena, apps_row, eventually
from tests.site.conftest import setting
from tests.site.test_contest_format import Contest, replies

pytestmark = pytest.mark.slow

STATE = """
    import os
    from django.conf import settings
    from django.db import connection
    skipped = "django_session", "judge_judge_problems", "judge_judge_runtimes", "judge_runtimeversion"
    with connection.cursor() as cursor:
        answer = {"files": sorted(os.listdir(settings.DMOJ_PROBLEM_DATA_ROOT))}
        for table in set(connection.introspection.table_names()) - set(skipped):
            cursor.execute(f"SELECT COUNT(*) FROM {table}")
            answer[table] = cursor.fetchone()[0]
    answer["points"] = list(Profile.objects.order_by("id").values_list("points", "performance_points"))
"""


def migrate(arena):
    subprocess.run([*arena.command[:-1], "migrate", "-v0", "--skip-checks"], check=True)


@pytest.fixture
def release():
    return setting("RELEASE", "a checkout of the first release")


@pytest.fixture
def uninstalled(arena, service):
    arena.run("uninstall", "--yes")
    yield
    migrate(arena)
    service("stop", "judge")  # it is linked to the arena's languages only as it connects
    service("start", "judge")


def test_uninstalling_leaves_the_site_as_it_was(arena, uninstalled):
    member = arena.new_person()
    before = arena.python(STATE)
    arena.python("from django.core.cache import cache; cache.delete('codearena.hot')")
    for path in (
        "",
        "problems/",
        "submissions/",
        "sitemap.xml",
        "stats/language/data/all/",
        f"user/{member.name}",
    ):
        assert requests.get(f"{arena.url}/{path}").status_code == 200, path

    migrate(arena)
    dataset = arena.new_dataset(apps_row(1))
    arena.run("publish", dataset, "--points", 4)
    arena.evaluate(arena.new_name("model"), dataset, {"task_id": 1, "solution": SUM})
    member.submit(f"{dataset}1", SUM)
    arena.run("doctor")
    said = arena.run("uninstall", "--dry-run").stdout
    assert ("problems: 1 (0 more stay)" in said, "submissions to those: 1\n" in said) == (True, True)
    assert "Add --yes" in arena.run("uninstall", status=2).stderr
    assert arena.python(STATE) != before

    arena.run("uninstall", "--yes")
    assert arena.python(STATE) == before


def test_the_site_may_keep_the_published_problems(arena, uninstalled):
    migrate(arena)
    public, private = arena.new_dataset(apps_row(1)), arena.unpublished_dataset(apps_row(1))
    arena.run("uninstall", "--yes", "--keep-problems")
    site_id = arena.new_person().submit(f"{public}1", SUM)
    assert arena.python(f"answer = Submission.objects.get(id={site_id}).result") == "AC"
    assert not arena.python(f"answer = Problem.objects.filter(code='{private}1').exists()")


def test_contests_outlive_their_format(arena, uninstalled):
    migrate(arena)
    past, running, model = Contest(arena), Contest(arena), arena.new_name("model")
    for contest in (past, running):
        contest.run(model, A=replies(SUM), B=replies(WRONG), C=replies(WRONG))
    past.end()
    assert 'to "Default": ' in arena.run("uninstall", "--yes").stdout
    # The only solver has an ES of 1. The default format gives it the problem's 5 points.
    assert (past.scores(), running.scores()) == ({model: 1}, {model: 5})
    for contest in (past, running):
        assert contest.python("answer = contest.format_name") == "default"
        page = requests.get(f"{contest.url}/ranking/")
        assert (page.status_code, f'id="user-{model}"' in page.text, "<td>???" in page.text) == (
            200,
            True,
            False,
        )


def test_a_site_of_the_first_release_upgrades_with_nothing_hidden(arena, release, uninstalled):
    python, folder, path = arena.python("""
        import os, sys
        from django.conf import settings
        answer = sys.executable, str(settings.BASE_DIR), os.environ.get("PYTHONPATH", "")
    """)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([release, path])}
    command = [
        "env",
        "-C",
        release,
        python,
        f"{folder}/manage.py",
        "codearena",
    ]  # it imports from there first
    old = Arena(command, arena.url, "", arena.scratch, environment)
    subprocess.run([*old.command[:-1], "migrate", "-v0", "--skip-checks"], env=environment, check=True)
    dataset, member, model = old.new_dataset(apps_row(1)), arena.new_person(), arena.new_name("model")
    arena.wait_for_judges(dataset)
    member.submit(f"{dataset}1", SUM)
    old.evaluate(model, dataset, {"task_id": 1, "solution": WRONG})
    (board,) = old.json_lines("ranking", "--dataset", dataset)
    assert [(row["account"], row["challenge"]) for row in board] == [(member.name, 2.5), (model, 0)]

    def public():
        routes = f"problem/{dataset}1", "problems", f"user/{member.name}", f"submissions?user={model}"
        return [requests.get(f"{arena.url}/api/v2/{route}").json()["data"] for route in routes]

    before = public()
    assert (before[0]["object"]["points"], before[2]["object"]["points"], len(before[3]["objects"])) == (
        5,
        5,
        1,
    )
    migrate(arena)
    arena.run("rescore")
    assert public() == before
    eventually(lambda: arena.board(dataset), {member.name: (2.5, 1, 1), model: (0, 0, 1)})
    assert f"/problem/{dataset}1" in requests.get(arena.url).text
    assert requests.get(f"{arena.pages_url}problems/{dataset}1/").status_code == 200

    rows = arena.scratch / "rows.jsonl"
    rows.write_text(json.dumps(apps_row(1, difficulty="hard")))
    assert arena.json_lines("import", "apps", rows, "--dataset", dataset)[0]["updated"] == 1
    assert [public()[0]["object"][name] for name in ("is_public", "points")] == [True, 5]
    eventually(lambda: public()[2], before[2])  # its harness's rules have it judged again
