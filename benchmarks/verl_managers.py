"""verl's own reward managers, on `compute_score` and on `serve-sandbox`. It needs verl and PyTorch.

Each manager is set up as the docs say, and must give each reply the reward that was worked out by hand.
"""

import asyncio
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from importlib.metadata import version
from pathlib import Path

import numpy
import torch
from omegaconf import OmegaConf
from verl import DataProto
from verl.trainer.ppo.reward import get_custom_reward_fn, load_reward_manager
from verl.workers.reward_manager import get_reward_manager_cls

from codearena_dmoj.rewards import load_problems, prompt_rows

TESTS = {"inputs": ["1\n", "2\n", "3\n", "4\n", "5\n"], "outputs": ["2\n", "4\n", "6\n", "8\n", "10\n"]}
# Code, its reward of `solved` and `tests` at half weight, and the share of tests that it passes.
ANSWERS = [
    ("print(2 * int(input()))", 1.5, 1),
    ("print(2 * min(3, int(input())))", 0.25, 0.6),
    ("print(2)", 0, 0.2),
    ("print(1 / 0)", 0, 0),
]
LENGTH = 100


class Characters:
    """A tokeniser with a token for each character."""

    eos_token = "\0"

    def decode(self, ids: torch.Tensor, skip_special_tokens: bool) -> str:
        return "".join(map(chr, filter(None, ids.tolist())))

    def batch_decode(self, rows: torch.Tensor, skip_special_tokens: bool) -> list[str]:
        return [self.decode(ids, skip_special_tokens) for ids in rows]


def rollouts(row: dict) -> DataProto:
    replies = [f"```python\n{code}\n```".ljust(LENGTH, "\0") for code, *_ in ANSWERS]
    responses = torch.tensor([list(reply.encode()) for reply in replies])
    prompts = torch.full((len(replies), 1), ord("?"))
    mask = (torch.cat([prompts, responses], dim=1) > 0).long()
    columns = {
        key: numpy.array([row[key]] * len(replies)) for key in ("data_source", "reward_model", "extra_info")
    }
    return DataProto.from_dict({"prompts": prompts, "responses": responses, "attention_mask": mask}, columns)


def in_reward_loop(name: str, settings: dict, data: DataProto) -> list[float]:
    """As verl's trainer calls a manager: once for each reply, all at once."""

    async def rewards() -> list[float]:
        reward = {"reward_manager": {"source": "register", "name": name}, **settings}
        config = OmegaConf.create({"reward": reward, "trainer": {"experiment_name": "trial"}})
        manager = load_reward_manager(config, Characters())
        results = await asyncio.gather(*(manager.run_single(data[at : at + 1]) for at in range(len(data))))
        return [result["reward_score"] for result in results]

    return asyncio.run(rewards())


def in_a_batch(name: str, settings: dict, data: DataProto) -> list[float]:
    compute_score = get_custom_reward_fn(OmegaConf.create({"reward": settings}))
    manager = get_reward_manager_cls(name)(Characters(), num_examine=0, compute_score=compute_score)
    with redirect_stdout(sys.stderr):
        return manager(data).sum(dim=1).tolist()


@contextmanager
def sandbox_url() -> Iterator[str]:
    command = [sys.executable, "-m", "codearena_dmoj.cli.main", "serve-sandbox", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://[\d.:]+", server.stderr.readline())[0] + "/run_code"
        finally:
            server.terminate()


def trials(path: Path) -> Iterator[tuple[str, list[float], list[float]]]:
    """What was tried, the rewards that it gave, and the right ones."""
    _, rewards, shares = map(list, zip(*ANSWERS, strict=True))
    (row,) = prompt_rows(load_problems("apps", path))

    def custom(name: str) -> dict:
        options = {"format": "apps", "path": str(path), "weights": {"solved": 1, "tests": 0.5}}
        function = {"path": "pkg://codearena_dmoj.rewards", "name": name, "reward_kwargs": options}
        return {"custom_reward_function": function}

    for name in ("naive", "dapo", "gdpo", "rate_limited"):
        yield f"reward loop, {name}", in_reward_loop(name, custom("compute_score"), rollouts(row)), rewards
    for name in ("naive", "dapo", "prime", "batch"):
        settings = custom("compute_score_batch" if name == "batch" else "compute_score")
        yield f"workers, {name}", in_a_batch(name, settings, rollouts(row)), rewards
    own_row = row | {"data_source": "apps", "reward_model": {"ground_truth": json.dumps(TESTS)}}
    with sandbox_url() as url:
        settings = {"sandbox_fusion": {"url": url}}
        yield (
            "reward loop, naive, serve-sandbox",
            in_reward_loop("naive", settings, rollouts(own_row)),
            shares,
        )


def main() -> None:
    print(f"verl {version('verl')}")
    are_right = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "problems.jsonl")
        path.write_text(
            json.dumps({"problem_id": 1, "question": "Double it.", "input_output": json.dumps(TESTS)})
        )
        for name, given, right in trials(path):
            are_right.append(numpy.allclose(given, right))
            print(f"{name}: {given} {'right' if are_right[-1] else f'WRONG, not {right}'}", flush=True)
    sys.exit(not all(are_right))


if __name__ == "__main__":
    main()
