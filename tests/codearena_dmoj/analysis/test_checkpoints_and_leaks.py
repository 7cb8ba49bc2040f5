import datetime
import json
from hashlib import sha256

from django.db import connection
from django.test import override_settings
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from codearena_dmoj.analysis import leaks
from codearena_dmoj.analysis.checkpoints import checkpoints, take_monthly_checkpoints
from codearena_dmoj.models import StoredProblem
from judge_executors.problem import Reference
from tests.codearena_dmoj.caller import Caller
from tests.codearena_dmoj.helpers import add_problem, add_result, board
from tests.scoring.test_copies import LONG


def test_the_board_has_intervals_and_coverage_that_follow_new_verdicts(run):
    problems = [add_problem(number, tags=("all",)) for number in range(4)]
    add_problem("held", held_out="No reference passes.")
    for problem in problems:
        add_result("whole", problem)
    add_result("part", problems[0], "WA")
    for filters in ((), ("--language", "python"), ("--tag", "all")):
        whole, part = board(run, *filters).values()
        assert (whole["coverage"], part["coverage"]) == (1, 0.25)
        # Three problems give 1 and one gives 3.5. It is drawn 3 times or more in 5% of resamples.
        assert (whole["points_low"], whole["points"], whole["points_high"]) == (4, 6.5, 11.5)
        assert (part["rank_best"], part["rank_worst"], part["points_high"]) == (2, 2, 0)
    assert board(run, "--tag", "none") == {}
    add_result("part", problems[1])
    assert board(run)["part"]["points_high"] == 3


def read(run, *command):
    return json.loads(run(*command, "--json").stdout)


def test_a_leak_before_the_cutoff_is_reported_beside_an_unchanged_board(run):
    assert read(run, "leaks") == []
    for number in range(45):
        problem = add_problem(number, date=datetime.date(2023, 1, 30 if number < 30 else 31))
        for model, is_solved in {"a": number % 5 < 2, "b": number % 5 < 1, "c": number % 5 < 1}.items():
            add_result(model, problem, "AC" if is_solved else "WA")
        add_result("leaky", problem, "AC" if number < 30 else "WA")
    before = board(run)
    assert "No leak is suspected" in run("leaks").stdout

    run("account", "set", "leaky", "--cutoff", "2023-01-30")
    (found,) = read(run, "leaks")
    assert (found["account"], found["problems"]) == ("leaky", list(map(str, range(30))))
    assert [(each["kind"], each["solved"]) for each in found["evidence"]] == [("cutoff", 30)]
    assert Caller("reader").read("leak")["items"] == [found]
    assert "may have seen" in run("leaks").stdout
    adjusted = {row["account"]: row for row in read(run, "leaks", "--board")}
    assert (adjusted["leaky"]["paper_rank"], adjusted["leaky"]["rank"]) == (1, 4)
    assert board(run) == before


def test_a_copied_reference_is_reported_unless_it_is_under_embargo(run):
    problem = add_problem(1, references=(Reference("python", LONG),))
    add_result("copier", problem, source=LONG.replace("best", "dist"))
    add_result("honest", problem, source="print(3)")
    (found,) = read(run, "leaks")
    assert (found["account"], found["problem_ids"]) == ("copier", ["apps1"])
    StoredProblem.objects.update(embargo_until=datetime.date.max)
    assert read(run, "leaks") == []


def test_a_cutoff_is_a_day_or_a_month(run):
    run("account", "add", "m")
    assert read(run, "account", "set", "m", "--cutoff", "2024-02")["cutoff"] == "2024-02-29"
    assert "cutoff" not in read(run, "account", "set", "m", "--cutoff", "None")
    assert "is no cut-off" in run("account", "set", "m", "--cutoff", "2024-13", status=2).stderr


def test_each_month_is_frozen_as_it_ended_however_late_anyone_looks(run):
    problem, this_month = add_problem(1), timezone.now().replace(day=1)
    months = [this_month - datetime.timedelta(days) for days in (75, 15)]
    add_result("early", problem, created_at=months[0])
    add_result("late", problem, "WA", created_at=months[1])
    add_result("hidden", problem, "WA", created_at=months[1], is_hidden=True)
    add_result("now", problem, "WA")
    with override_settings(CODEARENA={"monthly_checkpoints": False}):
        assert read(run, "checkpoint", "list") == []
    past = read(run, "checkpoint", "history", "early")
    names = [f"{month:%Y-%m}" for month in months]
    assert [(row["checkpoint"], row["challenge"]) for row in past] == [(names[0], 0), (names[1], 2.5)]
    assert names[1] in run("checkpoint", "history", "late").stdout
    assert names[0] in run("checkpoint", "list").stdout


def test_the_digest_of_a_checkpoint_can_be_checked(run):
    assert "Nobody" in run("checkpoint", "take", status=2).stderr
    add_result("m", add_problem(1))
    assert "kept for the monthly" in run("checkpoint", "take", "2020-01", status=2).stderr
    assert "letters, digits" in run("checkpoint", "take", "a/b", status=2).stderr
    taken = read(run, "checkpoint", "take")
    assert taken["digest"] == sha256(json.dumps(taken["standings"], sort_keys=True).encode()).hexdigest()
    assert taken["digest"] in run("checkpoint", "show", taken["name"]).stdout


def test_a_slow_search_for_leaks_stands_until_more_than_scores_change(run, monkeypatch):
    monkeypatch.setattr(leaks, "SLOW_SECONDS", 0)
    monkeypatch.setattr(leaks, "RESTS", 10**7)
    reader, first, second = Caller("reader"), add_problem("slow 1"), add_problem("slow 2")
    add_result("m", first)
    assert [row["points"] for row in read(run, "leaks", "--board")] == [1]
    add_result("m", second)
    assert [row["points"] for row in reader.read("ranking/adjusted")["items"]] == [1]
    assert [row["points"] for row in read(run, "leaks", "--board")] == [2]
    run("account", "set", "m", "--unranked")
    assert reader.read("ranking/adjusted")["items"] == []


def test_looking_for_months_to_freeze_reads_only_their_submissions(run):
    add_result("m", add_problem(1), created_at=timezone.now() - datetime.timedelta(90), is_hidden=True)
    with CaptureQueriesContext(connection) as queries:
        take_monthly_checkpoints()
    assert checkpoints() == []
    looks = [each["sql"] for each in queries if '"created_at" >=' in each["sql"]]
    plans = [str(connection.cursor().execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()) for sql in looks]
    assert plans and not any("problem_id=?" in plan for plan in plans)
