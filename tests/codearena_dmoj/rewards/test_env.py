from dataclasses import replace

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from codearena_dmoj.rewards import JudgeFault, Reward, load_problems
from codearena_dmoj.rewards.env import CodeArenaEnv
from judge_executors.examples import public_part
from judge_executors.problem import Checker
from tests.codearena_dmoj.rewards.made_up import PROBLEMS, RIGHT, SECRET, SMALL_ONLY, WRONG, reply
from tests.provider import fenced


def started(problem, turns=3, weights=None):
    env = CodeArenaEnv(Reward({"p": problem}, weights, workers=1), turns)
    env.reset()
    return env


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("turns", [1, 3])
def test_gymnasiums_own_check_passes(turns):
    name = "codearena_dmoj.rewards.env:CodeArena-v0"
    check_env(gymnasium.make(name, reward=Reward(PROBLEMS, workers=1), turns=turns).unwrapped)


@pytest.mark.parametrize("kind", PROBLEMS)
def test_feedback_is_public_and_the_reward_is_hidden(kind):
    env = CodeArenaEnv(Reward(PROBLEMS, {"hidden_tests": 1}, workers=1))
    seen = [env.reset(options={"task_id": kind}), env.step(reply(kind, WRONG))]
    feedback, *ending, info = seen[-1]
    assert ending == [0, False, False]
    assert "0/1 passed" in feedback and "Turns left: 2" in feedback
    assert "51" in feedback
    assert info == {"task_id": kind, "turns_left": 2, "public_passed": 0, "public_total": 1}

    seen.append(partly_right := env.step(reply(kind, SMALL_ONLY)))
    assert partly_right[1:4] == (0, True, False)
    assert SECRET not in repr([seen, public_part(PROBLEMS[kind])])
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step("")

    env.reset(options={"task_id": kind})
    env.step("I give up.")
    assert env.step(reply(kind, RIGHT)) == (partly_right[0], 1, *partly_right[2:])


def test_the_last_answer_is_rewarded_when_the_turns_run_out():
    env = started(PROBLEMS["script"], 2, {"tests": 3})
    assert "has no code" in env.step("")[0]
    assert env.step(reply("script", "2 * n * (n > 1)"))[1:4] == (1.5, False, True)


@pytest.mark.parametrize("kind", ["stdio", "function", "script"])
def test_without_examples_the_feedback_is_whether_it_compiles(kind):
    env = started(replace(PROBLEMS[kind], example_count=0))
    assert "SyntaxError" in env.step(reply(kind, "2 * (n"))[0]
    assert env.step(reply(kind, RIGHT))[:3] == ("Your code compiles. There are no public tests.", 1, True)


def test_a_compilers_message_is_the_same_each_time():
    env = CodeArenaEnv(Reward(PROBLEMS, workers=1), language="c")
    env.reset()
    feedback = env.step(fenced("int main() { return missing; }", "c"))[0]
    assert "missing" in feedback and "/tmp" not in feedback


def test_a_fault_of_the_judge_is_an_error_and_uses_no_turn():
    env = started(replace(PROBLEMS["stdio"], checker=Checker("own", source="def check(*_): 1 / 0")))
    with pytest.raises(JudgeFault):
        env.step(reply("stdio", RIGHT))
    assert env.step("")[4]["turns_left"] == 2


@pytest.mark.slow
@pytest.mark.parametrize("form", ["humaneval", "mbpp"])
def test_real_references_pass_their_public_parts(real_data, judge, form):
    problems = load_problems(form, real_data / form / "problems.jsonl").values()
    parts = [(public_part(problem), problem.references[0].source) for problem in problems]
    verdicts = [judge(public, source).verdict for public, source in parts if public.cases]
    assert set(verdicts) == {"AC"} and len(verdicts) > len(parts) * 0.9
