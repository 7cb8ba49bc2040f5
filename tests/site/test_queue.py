"""Models wait behind people, and a run outlasts its judges."""

import json
import subprocess
from contextlib import contextmanager

from tests.arena import SUM, apps_row, eventually, write_lines
from tests.site.conftest import stopped

# A stock judge forbids sleeping.
SLOW_SUM = f"import time\nend = time.time() + 1.5\nwhile time.time() < end: pass\n{SUM}"


@contextmanager
def evaluating(arena, dataset, sources):
    samples = write_lines(
        arena.scratch / "many.jsonl", [{"task_id": 1, "solution": each} for each in sources]
    )
    options = "--model", arena.new_name("model"), "--dataset", dataset, "--json"
    with subprocess.Popen([*arena.command, "evaluate", samples, *options], stdout=subprocess.PIPE) as command:
        try:
            yield lambda: [
                json.loads(line)["verdict"] for line in command.communicate(timeout=180)[0].splitlines()
            ]
        finally:
            command.kill()


def count(arena, dataset, *statuses):
    return arena.python(
        f"answer = Submission.objects.filter(problem__code='{dataset}1', status__in={statuses}).count()"
    )


def test_a_member_passes_500_submissions_of_a_model(arena):
    dataset, own, member = (
        arena.unpublished_dataset(apps_row(1)),
        arena.new_dataset(apps_row(1)),
        arena.new_person(),
    )
    with evaluating(arena, dataset, [f"{SUM} # {number}" for number in range(800)]) as verdicts:
        at_the_bridge = f"Submission.objects.filter(problem__code='{dataset}1').exclude(rejudged_date=None)"
        eventually(lambda: arena.python(f"answer = {at_the_bridge}.count()"), 800)
        site_id = member.submit(f"{own}1", SUM)
        seconds, overtakers, waiting = arena.python(f"""
            from django.utils.timezone import now
            own = Submission.objects.get(id={site_id})
            models = Submission.objects.filter(problem__code="{dataset}1")
            answer = (
                (now() - own.date).total_seconds(),
                models.filter(judged_date__range=(own.date, own.judged_date)).count(),
                models.filter(status="QU").count(),
            )
        """)
        # The bridge must not come upon those that are deleted, or it would drop the judge.
        arena.run("remove", "dataset", dataset, "--yes")
        assert verdicts() == []
    print(f"The member had a verdict after {seconds:.1f} s, while {waiting} of the model's waited.")
    # One may have left the queue between the member's row and its message to the bridge.
    assert (overtakers <= 2, waiting >= 500) == (True, True)
    member.submit(f"{own}1", SUM)


def test_a_run_outlasts_a_judge_that_stops(arena, service):
    dataset = arena.unpublished_dataset(apps_row(1))
    with evaluating(arena, dataset, [SLOW_SUM, SUM]) as verdicts:
        eventually(lambda: count(arena, dataset, "G"), 1, every=0.05)
        with stopped(service, "judge"):
            assert count(arena, dataset, "D") == 0
        assert verdicts() == ["AC", "AC"]


def test_with_no_command_waiting_a_restart_of_the_bridge_loses_nothing(arena, service):
    code, model = f"{arena.new_dataset(apps_row(1))}1", arena.new_account()
    body = {"problem": code, "language": "python", "source": SLOW_SUM}
    sent = [arena.request("POST", "submission", model["token"], json=body).json()["id"] for _ in range(2)]
    with stopped(service, "judge"), stopped(service, "bridge"):
        assert count(arena, code[:-1], "D") < 2
    eventually(lambda: count(arena, code[:-1], "D"), 2)
    assert [arena.request("GET", f"submission/{pk}", model["token"]).json()["verdict"] for pk in sent] == [
        "AC"
    ] * 2


def test_a_submission_that_stops_its_judge_three_times_is_given_up(arena):
    code, model = f"{arena.new_dataset(apps_row(1))}1", arena.new_account()
    route = f"submission/{arena.submit(model, code, SUM)['id']}"
    verdicts = []
    for _ in range(3):
        arena.python(f"""
            from codearena_dmoj.hosts.site import lost
            Submission.objects.filter(problem__code="{code}").update(status="IE", result="IE", error="")
            lost.send_again()
        """)
        eventually(lambda: count(arena, code[:-1], "D", "IE"), 1)
        verdicts.append(arena.request("GET", route, model["token"]).json()["verdict"])
    assert verdicts == ["AC", "AC", "IE"]
