"""Real models, with the verdicts that their authors published."""

import json

import numpy as np
import pytest

from benchmarks.real_fields import read_field
from scoring.copies import trials
from scoring.leaks import Field, find_leaks
from scoring.problem_groups import Provenance
from tests.scoring.test_leaks import sheet_of


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def samples_in(folder):
    """A row for each model, and a column for each problem."""
    return [sorted(rows(path), key=lambda row: row["task_id"]) for path in sorted(folder.glob("*.jsonl"))]


def passes(samples):
    return np.array([[sample["published_pass"] for sample in own] for own in samples], bool)


@pytest.mark.parametrize("folder", ["apps/field/samples", "humaneval/samples"])
def test_no_split_of_one_benchmark_looks_like_a_leak(real_data, folder):
    solved = passes(samples_in(real_data / folder))
    random, count = np.random.default_rng(0), solved.shape[1]
    hardest_first = solved.sum(axis=0).argsort().argsort()
    for order in (np.arange(count), hardest_first, *(random.permutation(count) for _ in range(8))):
        sources = [Provenance("a" if place < count / 2 else "b") for place in order]
        assert find_leaks(Field(sheet_of(solved), sources)) == []


def test_a_leak_planted_among_real_results_is_found(real_data):
    solved = passes(samples_in(real_data / "humaneval/samples"))
    weakest = solved.sum(axis=1).argmin()
    solved[weakest, ::2] = True
    sources = [Provenance("ab"[number % 2]) for number in range(solved.shape[1])]
    assert [(f.account, f.group) for f in find_leaks(Field(sheet_of(solved), sources))] == [
        (f"m{weakest}", "a")
    ]


def test_the_leak_that_livecodebench_reports_is_found_with_its_date(real_data):
    flags = find_leaks(read_field(real_data / "published/livecodebench-2024-04.json.gz"))
    family = [flag for flag in flags if flag.account.startswith(("DSCoder", "OC-DS"))]
    assert len({flag.account for flag in family}) >= 7  # of 9
    assert {(flag.scope_name, str(flag.last_day)) for flag in family} == {("leetcode", "2023-08-28")}
    # Two were tuned from DeepSeek's models, and the third is newer than the problems.
    assert {flag.account for flag in flags} - {flag.account for flag in family} <= {
        "WCoder-33B-V1.1",
        "MagiCoderS-DS-6.7B",
        "CodeQwen15-7B",
    }


def test_only_a_model_that_recites_humaneval_is_flagged_for_copies(real_data):
    problems = sorted(rows(real_data / "humaneval/problems.jsonl"), key=lambda row: row["task_id"])
    references = [problem["prompt"] + problem["canonical_solution"] for problem in problems]
    samples = samples_in(real_data / "humaneval/samples")
    samples.append([{"solution": reference, "published_pass": True} for reference in references])
    solved, found = passes(samples), {f"m{row}": [] for row in range(len(samples))}
    for column, problem in enumerate(problems):
        solutions = {row: samples[row][column]["solution"] for row in np.flatnonzero(solved[:, column])}
        for row, own in trials(solutions, [references[column]], "python", problem["prompt"]).items():
            found[f"m{row}"] += [(column, trial) for trial in own]
    flags = find_leaks(Field(sheet_of(solved), [Provenance("humaneval")] * len(problems), trials=found))
    assert [(flag.account, flag.kind) for flag in flags] == [("m6", "copies")]
