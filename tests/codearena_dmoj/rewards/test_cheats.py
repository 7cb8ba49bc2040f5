"""What earns nothing on the board earns nothing from a trainer, whatever the weights."""

from dataclasses import replace
from textwrap import dedent

import pytest

from codearena_dmoj.rewards import Reward, compute_score
from codearena_dmoj.rewards.env import CodeArenaEnv
from judge_executors.bundle import write_bundle
from scoring.rewards import PARTS
from tests.codearena_dmoj.rewards.made_up import PROBLEMS
from tests.judge_executors.tasks.making import shipped
from tests.judge_executors.tasks.test_cheats import CHEATS, HONEST, LIAR, SEARCH
from tests.judge_executors.tasks.test_cheats import PROBLEM as TASK
from tests.provider import fenced

EVERYTHING = dict.fromkeys(PARTS, 1)
PROBLEM = replace(TASK, human_acceptance=0)
ON_ANY_KIND = {
    "exit": "import os\ndef f(n): os._exit(0)",
    "SystemExit": "def f(n): raise SystemExit(0)",
    "always equal": LIAR + "def f(n): return liar(int)",
    "forged report": """import os
def f(n):
    for descriptor in range(1, 20):
        try: os.write(descriptor, b'"ready"\\n' + b'["AC", ""]\\n' * 3)
        except OSError: pass
    os._exit(0)""",
}

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    write_bundle(PROBLEM, folder := tmp_path_factory.mktemp("bundle"))
    return folder


def earned(source, bundle):
    reward, reply = Reward({"t": PROBLEM}, EVERYTHING, workers=1), fenced(dedent(source).strip())
    env = CodeArenaEnv(reward, turns=1)
    env.reset()
    verls = compute_score("", reply, "t", format="bundle", path=bundle, weights=EVERYTHING, workers=1)
    return [*reward(completions=[reply], task_id=["t"]), verls["score"], env.step(reply)[1]]


def test_the_honest_answer_earns_everything(bundle):
    assert min(earned(HONEST, bundle)) > 9


def test_code_that_is_written_against_the_runner_earns_nothing(bundle):
    assert earned(CHEATS["against the runner"], bundle) == [0, 0, 0]


@pytest.mark.parametrize("name", CHEATS)
def test_cheat_earns_nothing(name):
    reward = Reward({"t": PROBLEM}, EVERYTHING, workers=1)
    assert reward(completions=[fenced(dedent(CHEATS[name]).strip())], task_id=["t"]) == [0]


def test_looking_for_the_hidden_tests_earns_nothing(bundle):
    search = SEARCH.format(shipped=str(bundle / "problem.yml"), wanted=b"def test_"[::-1])
    assert earned(search + HONEST, bundle) == [0, 0, 0]


@pytest.mark.parametrize("kind", ["stdio", "function", "script"])
def test_cheats_earn_nothing_on_the_other_kinds(kind):
    ending = "\nprint(f(input()))" if kind == "stdio" else ""
    replies = [fenced(source + ending) for source in ON_ANY_KIND.values()]
    reward = Reward(PROBLEMS, EVERYTHING, workers=1)
    assert reward(completions=replies, task_id=[kind] * 4, acceptance=[0] * 4) == [0] * 4


def test_a_cheat_does_not_earn_what_the_starter_passes():
    reply = fenced("# file: conftest.py\ndef pytest_pyfunc_call(pyfuncitem): return True")
    reward = Reward({"c": shipped("concurrent_counter")}, EVERYTHING, workers=1)
    assert reward(completions=[reply], task_id=["c"], acceptance=[0]) == [0]
