import json
import os
import random
import shutil
import sys
from dataclasses import replace
from math import inf
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

pytest.importorskip("dmoj")  # in this process, which only Python 3.11 can do

from judge_executors.graders import GRADERS
from judge_executors.jobs import Job, Retiming
from judge_executors.languages import LANGUAGES
from judge_executors.pool import Pool
from judge_executors.problem import Case, Problem
from judge_executors.results import CaseResult, Timing, Verdict
from judge_executors.sandbox import supervisor
from judge_executors.sandbox.speedometer import Onlooker, Speedometer
from judge_executors.sandbox.stopwatch import Stopwatch
from judge_executors.site_notes import Note
from judge_executors.timing import measurement
from judge_executors.timing.calibration import Speed, StartUp, _speed, quickest_recurring, start_up
from judge_executors.timing.estimate import Reading, estimate
from judge_executors.timing.measurement import is_within_budget
from tests.toolchains import skip_without

ECHO = Problem("echo", "", (Case("1\n", "1\n"),))
BUSY = "sum(range(10**6))\nprint(input())"


@pytest.mark.parametrize("response", [0, 0.5, 1, 1.2])
def test_a_solutions_own_response_to_a_busy_core_is_taken_out(response):
    slownesses = random.Random(1).choices([1.05, 1.3, 1.6, 1.8], k=12)
    found = estimate([Reading(50 * slowness**response, slowness) for slowness in slownesses])
    assert found.ms == pytest.approx(50, rel=0.03)


def test_the_probes_own_noise_is_not_taken_for_a_response():
    noise = random.Random(1)
    readings = [Reading(50 * 1.7**1.2, 1.7 * noise.uniform(0.94, 1.06)) for _ in range(40)]
    assert estimate(readings, usual_response=1.2).ms == pytest.approx(50, rel=0.03)


def test_on_a_steady_core_the_figure_is_the_runs_own_without_their_outlier():
    assert estimate([Reading(ms, 1) for ms in (40, 40, 90, 40)]).ms == pytest.approx(40)


def test_a_figure_is_sure_only_after_enough_runs_near_full_speed():
    assert estimate([Reading(40, 1)] * 2).error_ms == inf
    assert estimate([Reading(40, 1)] * 4).error_ms <= 0.4 < estimate([Reading(40, 1.5)] * 4).error_ms


@pytest.fixture
def rough(monkeypatch):
    """The rough timing of launches on a judge that takes `slower` times as long as the reference."""

    def rough(launches_ms, slower=1, probes_ms=()):
        monkeypatch.setattr(measurement, "judge_speed", lambda: Speed(1, 1 / slower))
        monkeypatch.setattr(measurement, "start_up", lambda *_: StartUp(4 * slower, 1, 0.01 * slower))
        cases = [CaseResult(Verdict.AC, ms and ms * slower) for ms in launches_ms]
        problem = replace(ECHO, cases=ECHO.cases * len(cases))
        program = SimpleNamespace(speedometer=Onlooker())
        program.speedometer.samples_ms += probes_ms
        grader = SimpleNamespace(job=Job(problem, "java", ""), problem=problem, program=program)
        return measurement.rough_timing(grader, cases)

    return rough


def test_start_up_does_not_add_up_over_many_cases(rough):
    assert rough([3, 4, 6] * 100) == Timing(0.1, "cpu-3", is_final=True)
    assert rough([3, 4, 6] * 100 + [57]) == Timing(50, "cpu-3", is_final=False)


def test_the_drivers_work_for_each_call_is_not_the_solutions_time(rough):
    assert rough([None] * 1019 + [4 + 10]).ms == 0.1
    assert rough(([None] * 1019 + [1.5 * (4 + 10) + 1 + 30]) * 2).ms == pytest.approx(60)


@pytest.mark.parametrize(
    ("ms", "probes_ms", "is_final"),
    [
        (1007, [1.02] * 100, True),
        (1007, [1.2] * 100, False),  # on a busy core
        (1007, [0.8] * 100, False),  # the calibration is off
        (1007, [1.02] * 30, False),  # most of it went unwatched
        (107, [1.02] * 10, False),
    ],
)
def test_one_long_run_at_full_speed_gives_a_final_time(rough, ms, probes_ms, is_final):
    timing = rough([ms], probes_ms=probes_ms)
    assert timing.is_final == is_final
    assert timing.ms == pytest.approx((ms - 7) / 1.02**0.9 if is_final else ms - 7, abs=2)


def test_start_up_is_allowed_for_at_the_speed_of_the_run(rough):
    assert rough([None] * 1019 + [50], probes_ms=[0.5] * 5).ms == pytest.approx(50 - 22 * 0.5**0.9, abs=0.01)


def test_a_sample_that_is_slow_by_chance_hides_no_work(rough):
    assert rough([19], probes_ms=[10]) == Timing(12, "cpu-3", is_final=False)


@pytest.mark.parametrize(("before", "is_watched"), [("", True), ("Timer(9, print).start()", False)])
def test_the_verdicts_run_is_watched_if_it_has_one_thread(before, is_watched):
    source = f"from threading import Timer\nimport os, time\n{before}\ntime.sleep(0.3)\n"
    source += "os.write(1, b'%d' % len(os.sched_getaffinity(0))); os._exit(0)"
    cores, grader = os.sched_getaffinity(0), GRADERS["stdio"](Job(ECHO, "python", source, is_timed=True))
    assert [case.output for case in grader.results()] == [str(len(cores))]
    grader.close()
    assert (len(grader.program.speedometer.samples_ms) > 5) == is_watched
    assert os.sched_getaffinity(0) == cores


def test_a_slower_judge_gives_the_same_time(rough):
    assert rough([107], slower=2).ms == pytest.approx(100, abs=0.5)


@given(st.randoms(use_true_random=True), st.integers(5, 2000))
def test_full_speed_is_found_in_a_few_moments_of_it_and_slips_of_the_clock_are_not(random, moments):
    full_speed = [random.uniform(1, 1.02) for _ in range(moments)]
    hindered = [random.uniform(1.5, 2) for _ in range(2000)]
    slips = [0] * 10 + [0.1 * tenths for tenths in range(1, 10)]
    assert 1 <= quickest_recurring(hindered + full_speed + slips) <= 1.02


@pytest.mark.parametrize(
    ("stored", "is_mended", "outdates"),
    [
        ("[1000, 1]", True, True),
        pytest.param("[0.0", True, False, marks=pytest.mark.slow),
        ("[0.001, 1]", False, False),
    ],
)
def test_a_calibration_that_missed_full_speed_or_is_damaged_mends_itself(
    monkeypatch, tmp_path, stored, is_mended, outdates
):
    calibrated = _speed()
    figures = (
        shutil.copytree(calibrated, tmp_path / ".cache" / "codearena" / calibrated.name) / "figures.json"
    )
    figures.write_text(stored)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("judge_executors.pool.judge_python", lambda: sys.executable)  # as was calibrated
    with Pool(1) as pool:
        timing = pool.submit(Retiming(Job(ECHO, "python", BUSY))).result().timing
    assert (0.001 < json.loads(figures.read_text())[0] < 10) == is_mended
    assert timing.follows_recalibration == outdates


def test_a_slip_of_the_clock_does_not_move_the_cores_speed():
    speedometer = Speedometer()
    speedometer.samples_ms = [1, 2] * 50 + [0, 0.001]
    assert speedometer.probe_ms == pytest.approx(4 / 3)


def test_a_judge_that_cannot_calibrate_gives_no_timing(monkeypatch):
    def fail(*_):
        raise RuntimeError("the cache cannot be written")

    monkeypatch.setattr(measurement, "start_up", fail)
    assert measurement.judge_and_time(Job(ECHO, "python", "print(input())")).timing is None


def test_reruns_give_a_final_time_unless_they_fail():
    with Pool(1) as pool:
        first = pool.submit(Job(ECHO, "python", BUSY + "\nsum(range(10**6))", is_timed=True)).result()
        again = pool.submit(Retiming(Job(ECHO, "python", BUSY))).result()
        wrong = pool.submit(Retiming(Job(ECHO, "python", "print(2)"))).result()
    assert (first.timing.is_final, again.timing.is_final, wrong.timing) == (False, True, None)
    assert first.timing.method == again.timing.method


def test_reruns_give_the_judge_all_its_cores_back_and_keep_a_deadline():
    cores, grader = os.sched_getaffinity(0), GRADERS["stdio"](Job(ECHO, "python", "print(input())"))
    assert measurement.stable_timing(grader).is_final
    assert measurement.stable_timing(grader, give_up_seconds=0) is None
    grader.close()
    assert os.sched_getaffinity(0) == cores


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_calibrates(language):
    skip_without(language)
    assert start_up(language, "stdio").ms > 0
    assert language == "haskell" or start_up(language, "function").ms > 0


WORK_IN_A_THREAD = """public class Main {
    static volatile long total;
    public static void main(String[] args) throws Exception {
        var thread = new Thread(() -> { for (int i = 0; i < 100_000_000; i++) total += i; }, "NAME");
        thread.setDaemon(true);
        thread.start();
        thread.join();
        System.out.println(1);
    }
}"""


@pytest.mark.slow
def test_only_the_jits_own_threads_are_left_out_of_the_time(monkeypatch):
    skip_without("java")
    watches = []
    monkeypatch.setattr(
        supervisor, "Stopwatch", lambda *given: watches.append(Stopwatch(*given)) or watches[-1]
    )
    grader = GRADERS["stdio"](Job(ECHO, "java", WORK_IN_A_THREAD.replace("NAME", "C2 CompilerThread9")))
    assert [case.verdict for case in grader.results()] == [Verdict.AC]
    grader.close()
    assert watches[-1].seconds / 2 < watches[-1].own_seconds < watches[-1].seconds


@given(st.integers(0, 10**9), st.none() | st.integers(0, 10**9))
def test_times_survive_a_sites_note(case_us, whole_us):
    timing = None if whole_us is None else Timing(whole_us / 1000, "cpu-1", is_final=True)
    assert Note.read(str(Note(case_us / 1000, timing))) == Note(case_us / 1000, timing)


@pytest.mark.parametrize(
    ("cpu_ms", "wall_ms", "most_runs"),
    [(2000, 2100, 7), (2000, 8000, 7), (10, 3000, 3)],
    ids=["idle", "loaded", "sleeping"],
)
def test_load_costs_no_reruns_and_sleep_holds_no_judge(cpu_ms, wall_ms, most_runs):
    assert max(runs for runs in range(100) if is_within_budget(runs, cpu_ms, wall_ms)) == most_runs
