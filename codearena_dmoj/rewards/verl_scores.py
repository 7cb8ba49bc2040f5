"""Rewards in the shapes that verl calls. The keywords after `*` come from its `reward_kwargs`."""

import errno
import multiprocessing
import os
import socket
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import count
from typing import Any

from codearena_dmoj.rewards.problems import load_problems
from codearena_dmoj.rewards.reward import Answer, Parts, Reward
from judge_executors.results import JudgeFault

TURN_POLL_SECONDS = 0.05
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


@contextmanager
def turn_among_siblings() -> Iterator[None]:
    """Lets as many processes of one process pool judge at once as there are cores.

    verl's `prime` manager starts 64, whatever the machine. Crowded so, right code would run out of wall time.
    """
    if not (parent := multiprocessing.parent_process()):
        yield
        return
    cores = len(os.sched_getaffinity(0))
    # An abstract socket's name is a lock that leaves no file, and ends with its process.
    with socket.socket(socket.AF_UNIX) as lock:
        for tries in count(1):
            try:
                lock.bind(f"\0codearena-turn-{parent.pid}-{tries % cores}")
                break
            except OSError as error:
                if error.errno != errno.EADDRINUSE:
                    raise
            if tries % cores == 0:
                time.sleep(TURN_POLL_SECONDS)
        yield
