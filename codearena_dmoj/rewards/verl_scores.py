"""Rewards in the shapes that verl calls. The keywords after `*` come from its `reward_kwargs`."""

import os
import threading
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from codearena_dmoj.rewards.judging import turn_among_siblings
from codearena_dmoj.rewards.problems import load_problems
from codearena_dmoj.rewards.reward import Answer, Parts, Reward
from judge_executors.results import JudgeFault

_loaded = cache(load_problems)
_loading_locks: dict[int, threading.Lock] = {}  # by process, as a fork may copy one that is held


class Score(dict[str, float]):
    """Most of verl's managers read `score["score"]`, but `prime` reads `score[0]`."""

    def __missing__(self, key: object) -> float:
        if key != 0:
            raise KeyError(key)
        return self["score"]


def compute_score(
    data_source: object,
    solution_str: str,
    ground_truth: object,
    extra_info: Mapping[str, Any] | None = None,
    **settings: Any,
) -> Parts:
    """`ground_truth` is the task id. The settings are those of `compute_score_batch`."""
    with turn_among_siblings():
        (parts,) = compute_score_batch(
            [data_source], [solution_str], [ground_truth], [extra_info], **settings
        )
    return Score(parts)


def compute_score_batch(
    data_sources: object,
    solution_strs: Sequence[str],
    ground_truths: Sequence[object],
    extra_infos: Sequence[Mapping[str, Any] | None] | None = None,
    *,
    format: str,
    path: str,
    weights: Mapping[str, float] | None = None,
    workers: int | None = None,
    fault_score: float | None = None,
    **verls_own: object,
) -> list[Parts]:
    """Raises `JudgeFault`, unless there is a `fault_score`: verl has no value for "no reward"."""
    with _loading_locks.setdefault(os.getpid(), threading.Lock()):  # verl's first calls come all at once
        reward = _reward(format, str(path), None if weights is None else tuple(weights.items()), workers)
    infos = [None] * len(solution_strs) if extra_infos is None else extra_infos
    answers = [
        Answer(task_id, reply, (info or {}).get("language"), (info or {}).get("acceptance"))
        for task_id, reply, info in zip(ground_truths, solution_strs, infos, strict=True)
    ]
    scores = []
    for score in reward.scores(answers):
        if not isinstance(score, JudgeFault):
            scores.append(score | {"judge_fault": 0.0})
        elif fault_score is None:
            raise score
        else:  # verl needs the same keys each time
            unknown = dict.fromkeys(["solved", *reward.weights], 0.0)
            scores.append({"score": float(fault_score), **unknown, "judge_fault": 1.0})
    return scores


@cache
def _reward(
    format: str, path: str, weights: tuple[tuple[str, float], ...] | None, workers: int | None
) -> Reward:
    return Reward(_loaded(format, path), None if weights is None else dict(weights), workers=workers)
