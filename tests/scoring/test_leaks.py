import datetime

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.leaks import Field, Flag, adjusted, find_leaks
from scoring.points import Rules
from scoring.problem_groups import Provenance
from scoring.sheet import Sheet


def results(models, problems, seed=0, easier=0):
    random = np.random.default_rng(seed)
    logits = np.linspace(-1, 1, models)[:, None] - random.normal(0.5, 1.3, problems) + easier
    return random.logistic(size=logits.shape) < logits


def sheet_of(solved, tried=None):
    tried = np.ones_like(solved) if tried is None else tried
    solved = solved & tried
    challenge = 5 * solved * (1 - solved.sum(axis=0) / tried.sum(axis=0).clip(1))
    return Sheet([f"m{row}" for row in range(len(solved))], tried, solved, challenge, solved * 1.0)


def in_sets(**sizes):
    return [Provenance(name) for name, size in sizes.items() for _ in range(size)]


def monthly(problems, each_month=10):
    months = (divmod(number // each_month, 12) for number in range(problems))
    return [Provenance("set", datetime.date(2023 + year, 1 + month, 15)) for year, month in months]


def flagged(solved, sources, **known):
    return {(f.account, f.kind, f.group) for f in find_leaks(Field(sheet_of(solved), sources, **known))}


def test_leakers_are_flagged_and_the_rest_are_not_blamed_for_the_other_set():
    solved = results(10, 300)
    solved[[0, 1, 4], :100] = True
    assert flagged(solved, in_sets(old=100, new=200)) == {(f"m{n}", "dataset", "old") for n in (0, 1, 4)}


def test_a_leaked_period_is_found_without_being_named():
    solved = results(8, 240)
    solved[1, 50:90] = True
    assert flagged(solved, monthly(240)) == {("m1", "period", "2023-06-15 to 2023-09-15")}


def test_a_cutoff_is_estimated_within_the_one_source_that_leaked_and_charted():
    solved = results(8, 480)
    solved[2, :320:2] = True
    problems = [each._replace(source="ab"[number % 2]) for number, each in enumerate(monthly(480, 40))]
    (flag,) = find_leaks(Field(sheet_of(solved), problems))
    assert (flag.account, flag.scope_name, flag.last_day) == ("m2", "a", datetime.date(2023, 8, 15))
    assert [(each.month, each.attempted) for each in flag.months] == [
        (f"2023-{n:02}", 20) for n in range(1, 13)
    ]
    assert [each.pass_rate for each in flag.months[:8]] == [1] * 8
    assert all(0.2 < each.expected < 0.6 for each in flag.months)


def test_weakness_on_the_new_problems_of_one_source_is_no_leak_of_its_old_ones():
    solved = results(8, 480)
    solved[7, 360::2] = False
    problems = [each._replace(source="ab"[number % 2]) for number, each in enumerate(monthly(480, 40))]
    assert ("m7", "a") not in {
        (f.account, f.scope_name) for f in find_leaks(Field(sheet_of(solved), problems))
    }


def test_a_whole_source_is_found_within_its_data_set():
    solved = results(8, 300)
    solved[1, :100] = True
    problems = [Provenance("set", source="abc"[number // 100]) for number in range(300)]
    assert flagged(solved, problems) == {("m1", "source", "a")}


def test_a_cutoff_shows_a_leak_of_most_problems():
    solved = results(8, 240)
    solved[1, :180] = True
    cutoffs = dict.fromkeys(["m1", "m2"], datetime.date(2024, 6, 15))
    assert flagged(solved, monthly(240), cutoffs=cutoffs) == {("m1", "cutoff", "2024-06-15")}


def test_failing_one_data_set_does_not_make_the_others_look_leaked():
    solved = results(8, 450)
    solved[7, :150] = False
    assert flagged(solved, in_sets(broken=150, b=150, c=150)) == set()


@pytest.mark.parametrize("seed", range(3))
def test_an_easy_set_is_no_leak_even_in_a_field_of_three(seed):
    solved = results(3, 400, seed, easier=np.repeat([3, -1], 200))
    assert flagged(solved, in_sets(easy=200, hard=200)) == set()


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(1, 4), st.integers(1, 30), st.sampled_from([-20, 0, 20]), st.sampled_from([0.1, 0.7, 1]))
def test_small_and_patchy_honest_fields_raise_no_flag(models, problems, easier, coverage):
    tried = np.random.default_rng(problems).random((models, problems)) < coverage
    sources = [source._replace(dataset="ab"[n % 2]) for n, source in enumerate(monthly(problems, 3))]
    sheet = sheet_of(results(models, problems, models, easier), tried)
    assert find_leaks(Field(sheet, sources, {"m0": datetime.date(2023, 5, 1)})) == []


def test_a_suspect_solution_counts_by_the_chance_that_it_was_earned():
    sheet = sheet_of(np.array([[1, 1], [1, 1], [0, 0], [0, 0]], bool))
    flag = Flag("m0", "dataset", "set", np.array([0]), 1, np.array([0.2]), 0.001)
    points = adjusted(sheet, [flag], [5, 5], Rules()).points
    # The honest solver now shares the first problem with a fifth of a rival: 5 * (1 - 1.2 / 4) + 1.
    assert points == pytest.approx(np.array([[0.2 * 3.5, 3.5], [4.5, 3.5], [0, 0], [0, 0]]))
