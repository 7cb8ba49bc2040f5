import importlib.util
import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from textwrap import dedent

import pytest

from codearena_dmoj import rewards
from codearena_dmoj.rewards import JudgeFault, Reward, compute_score_batch, load_problems, prompt_rows
from judge_executors.bundle import write_bundle
from judge_executors.problem import Checker, Reference
from judge_executors.tasks import files_as_text
from problem_importers import InputError
from tests.arena import SUM, apps_row, write_lines
from tests.codearena_dmoj.rewards.made_up import (
    PROBLEMS,
    RIGHT,
    SECRET,
    SMALL_ONLY,
    WRONG,
    reply,
    with_references,
)
from tests.judge_executors.tasks.making import shipped
from tests.provider import fenced

BROKEN = replace(PROBLEMS["stdio"], task_id="broken", checker=Checker("own", source="def check(*_): 1 / 0"))


def rewarded(weights, task_id, *replies, problems=PROBLEMS, **columns):
    reward = Reward(problems, weights, workers=1)
    return reward(
        prompts=[""] * len(replies), completions=replies, task_id=[task_id] * len(replies), **columns
    )


@pytest.fixture
def bundles(tmp_path):
    for problem in PROBLEMS["stdio"], PROBLEMS["script"], BROKEN:
        write_bundle(problem, tmp_path / problem.task_id)
    return {"format": "bundle", "path": str(tmp_path), "workers": 1}


@pytest.mark.parametrize("kind", PROBLEMS)
def test_parts_add_up_on_every_kind(kind):
    replies = [*(reply(kind, each) for each in (RIGHT, SMALL_ONLY, WRONG)), "Sorry, no."]
    assert rewarded(None, kind, *replies) == [1, 0, 0, 0]
    weights = {"solved": 100, "tests": 30, "hidden_tests": 4}
    assert rewarded(weights, kind, *replies) == [134, 15, 0, 0]  # a constant passes one test of each sort


def test_it_takes_trls_conversations_and_columns():
    talk = [
        {"role": "assistant", "content": reply("script", WRONG)},
        {"role": "tool", "content": "no"},
        {"role": "assistant", "content": [{"type": "text", "text": reply("script", RIGHT)}]},
    ]
    completions = [talk, talk[:2], [{"role": "assistant", "content": None}], talk]
    columns = {"task_id": ["script"] * 3 + [None], "completion_ids": [[1]] * 4, "trainer_state": None}
    assert Reward(PROBLEMS, workers=1)(prompts=[], completions=completions, **columns) == [1, 0, 0, None]


def test_the_language_is_a_column():
    source = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", 2 * n); }'
    assert rewarded(None, "stdio", fenced(source, "c"), language=["C11"]) == [1]
    with pytest.raises(ValueError, match="not offered for script"):
        rewarded(None, "script", source, language=["c"])


def test_an_unknown_task_id_is_an_error():
    with pytest.raises(ValueError, match='no problem with the task id "7"'):
        rewarded(None, 7, "")


def test_a_fault_of_the_judge_is_no_reward(caplog):
    replies = reply("stdio", RIGHT), "No code."
    assert rewarded({"tests": 1}, "b", *replies, problems={"b": BROKEN}) == [None, 0]
    assert "1 of 2 completions get no reward" in caplog.text


def test_a_missing_linter_is_no_reward(monkeypatch):
    monkeypatch.setattr("codearena_dmoj.lint.runner._program", lambda _: None)
    assert rewarded({"lint": 1}, "script", reply("script", RIGHT), reply("script", WRONG)) == [None, 0]


def test_efficiency_is_a_place_among_the_references_that_pass():
    slow = "2 * n + sum(range(2_000_000)) * 0"
    problems = with_references("script", RIGHT, RIGHT, RIGHT, WRONG)
    replies = (reply("script", each) for each in (slow, WRONG))
    assert rewarded({"efficiency": 1}, "script", *replies, problems=problems) == [0.25, 0]
    problems = with_references("script", slow)
    assert rewarded({"efficiency": 1}, "script", reply("script", RIGHT), problems=problems) == [1]


def test_a_reference_in_an_unknown_language_is_left_out():
    problems = {"script": replace(PROBLEMS["script"], references=(Reference("cobol", "STOP RUN."),))}
    assert rewarded({"efficiency": 1}, "script", reply("script", RIGHT), problems=problems) == [1]


def test_challenge_falls_with_acceptance():
    problems = {"p": replace(PROBLEMS["script"], points=10, human_acceptance=0.75)}
    replies = [reply("script", each) for each in (RIGHT, RIGHT, WRONG)]
    assert rewarded({"challenge": 1}, "p", *replies, problems=problems, acceptance=[None, 0.5, 0]) == [
        2.5,
        5,
        0,
    ]


@pytest.mark.parametrize("answer", [RIGHT, WRONG])
def test_an_unknown_acceptance_is_not_taken_for_the_hardest(answer):
    with pytest.raises(ValueError, match="needs the acceptance"):
        rewarded({"challenge": 1}, "script", reply("script", answer))


def test_code_that_is_too_long_for_the_board_earns_nothing():
    padded = reply("script", f"{RIGHT}  #{'x' * 300_000}")
    assert rewarded({"solved": 1}, "script", reply("script", RIGHT), padded) == [1, 0]


@pytest.mark.parametrize("kind", ["script", "task"])
def test_lint_counts_only_for_solved_code(kind):
    untidy = fenced("import os  # noqa\ndef f(n):\n    return 2 * n")
    assert rewarded({"lint": 1}, kind, reply(kind, RIGHT), untidy, reply(kind, WRONG)) == [1, 0.5, 0]


def test_lint_excuses_the_names_that_the_judge_supplies():
    assert rewarded({"lint": 1}, "function", reply("function", "sum(deque([n, n]))")) == [1]


@pytest.mark.slow
def test_a_task_pays_only_for_what_its_starter_fails():
    counter = shipped("concurrent_counter")  # its starter scores 9 of 30
    reference = counter.references[0].source
    sources = files_as_text(counter.task.starter), reference.replace("RLock", "Lock"), reference
    assert rewarded({"tests": 21}, "c", *map(fenced, sources), problems={"c": counter}) == [0, 16, 21]


def test_verl_loads_it_by_path_and_calls_it_from_threads(bundles):
    spec = importlib.util.spec_from_file_location("custom_module", rewards.__file__)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    compute_score = pickle.loads(pickle.dumps(module.compute_score))

    def score(expression):
        sample = {"solution_str": reply("script", expression), "ground_truth": "script"}
        verls = {"data_source": "codearena", "extra_info": {"num_turns": None}, "reward_router_address": ""}
        return compute_score(**sample, **verls, **bundles, weights={"tests": 3})

    with ThreadPoolExecutor(12) as threads:
        scores = list(threads.map(score, [RIGHT, SMALL_ONLY, WRONG] * 4))
    assert [each["score"] for each in scores] == [3, 1.5, 0] * 4
    assert scores[1] == {"score": 1.5, "tests": 0.5, "solved": 0, "judge_fault": 0}


def test_verls_prime_manager_calls_it_in_processes_and_reads_the_first_item(bundles):
    replies = [reply("script", each) for each in (RIGHT, WRONG, RIGHT)]
    with ProcessPoolExecutor(3) as processes:
        calls = [
            processes.submit(rewards.compute_score, "", each, "script", None, **bundles) for each in replies
        ]
        assert [call.result()[0] for call in calls] == [1, 0, 1]


def test_verl_gets_an_error_for_a_fault_unless_it_asks_for_a_score(bundles):
    batch = {"solution_strs": [reply("stdio", RIGHT)] * 2, "ground_truths": ["stdio", "broken"]}
    batch |= {"data_sources": ["codearena"] * 2, "extra_infos": [{}, None]}
    with pytest.raises(JudgeFault, match="failed on broken"):
        compute_score_batch(**batch, **bundles)
    assert compute_score_batch(**batch, **bundles, fault_score=-1) == [
        {"score": 1, "solved": 1, "judge_fault": 0},
        {"score": -1, "solved": 0, "judge_fault": 1},
    ]


@pytest.mark.slow
def test_it_survives_pickling_and_forks_and_needs_no_django(bundles):
    program = f"""
        import os, pathlib, pickle, sys
        sys.modules["django"] = None
        from codearena_dmoj.rewards import Reward, load_problems
        reward = Reward(load_problems("bundle", {bundles["path"]!r}), workers=1)
        def workers():
            return [each.read_text() for each in pathlib.Path("/proc/self/task").glob("*/children")]
        def check(reward):
            assert reward(completions=[{reply("script", RIGHT)!r}], task_id=["script"]) == [1]
        check(reward)
        before, (reading, writing) = workers(), os.pipe()
        if not os.fork():
            check(pickle.loads(pickle.dumps(reward)))
            sys.exit()
        assert os.wait()[1] == 0
        check(reward)
        assert workers() == before
        if not os.fork():  # it outlives its parent, which must not wait for it
            os.close(writing)
            os.read(reading, 1)
            os._exit(0)
    """
    ran = subprocess.run([sys.executable, "-c", dedent(program)], capture_output=True, text=True, timeout=120)
    assert (ran.returncode, ran.stderr) == (0, "")


def test_a_data_set_file_gives_problems_and_rows(tmp_path, caplog):
    path = write_lines(tmp_path / "apps.jsonl", [apps_row(1), apps_row(2, cases=()), apps_row(3)])
    problems = load_problems("APPS", path)
    assert list(problems) == ["1", "3"] and "1 problems are held out or skipped" in caplog.text
    first, _ = prompt_rows(problems)
    assert "Print the sum." in first["prompt"][0]["content"]
    assert rewarded(None, first["reward_model"]["ground_truth"], fenced(SUM), problems=problems) == [1]
    assert [row["task_id"] for row in prompt_rows(PROBLEMS, "Haskell")] == ["stdio"]
    assert SECRET not in repr(prompt_rows(PROBLEMS))


@pytest.mark.parametrize(
    ("form", "rows", "cause"),
    [
        ("app", [], "is unknown"),
        ("apps", [apps_row(1, cases=())], "no problem that can be judged"),
        ("apps", [apps_row(1), apps_row(1, "Other.")], "two different problems"),
    ],
)
def test_unusable_input_is_refused(tmp_path, form, rows, cause):
    with pytest.raises(InputError, match=cause):
        load_problems(form, write_lines(tmp_path / "apps.jsonl", rows))
