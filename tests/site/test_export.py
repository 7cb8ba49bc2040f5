from pathlib import Path

from tests.arena import SUM, WRONG, apps_row
from tests.contracts.export import ExportContract, round_trip

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"


class TestSiteExport(ExportContract):
    pass


def test_what_the_site_keeps_private_stays_out_of_an_export(arena, tmp_path):
    dataset = arena.new_dataset(
        apps_row(1, arena.new_name("Add ")), apps_row(2, "SECRET statement"), apps_row(3)
    )
    person, contestant, key = arena.new_person(), arena.new_person(), arena.new_name("cup")
    arena.python(f"""
        from codearena_dmoj import models
        from django.utils.timezone import now, timedelta
        User.objects.filter(username="{person.name}").update(email="SECRET@example.org")
        models.StoredProblem.objects.filter(code="{dataset}3").update(is_enrolled=True)
        times = {{"start_time": now() - timedelta(hours=1), "end_time": now() + timedelta(hours=1)}}
        contest = Contest.objects.create(key="{key}", name="{key}", is_visible=True, **times)
        ContestProblem.objects.create(contest=contest, problem=Problem.objects.get(code="{dataset}1"),
                                      points=1, order=1)
    """)
    for number, source in [(1, WRONG), (1, SUM), (2, SUM), (3, SUM)]:
        person.submit(f"{dataset}{number}", f"{source} # SECRET")
    contestant.post(f"/contest/{key}/join", form_path=f"/contest/{key}")
    contestant.submit(f"{dataset}1", f"{SUM} # SECRET")
    arena.python(f"Problem.objects.filter(code='{dataset}2').update(is_public=False)")

    board, text = round_trip(arena, dataset, tmp_path)
    assert board == {person.name: (2, 2)}
    assert [word for word in ("SECRET", "Hello World", f"{dataset}2", contestant.name) if word in text] == []


def test_a_site_takes_bundles_and_no_export(arena):
    assert "`import bundle`" in arena.run("import", "export", FIXTURES / "parquet", status=2).stderr
    dataset = arena.new_name("set")
    (report,) = arena.json_lines("import", "bundle", FIXTURES / "bundles", "--dataset", dataset)
    arena.remove_dataset(dataset)  # untouched judges cannot grade all of it
    assert report["imported"] == 2
