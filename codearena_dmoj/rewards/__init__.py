"""The judge as a source of rewards. Nothing here needs Django or a database, or touches the board.

verl can load this file by its path. The Gymnasium environment is in `env`.
"""

from codearena_dmoj.rewards.problems import load_problems, prompt_rows
from codearena_dmoj.rewards.reward import Reward
from codearena_dmoj.rewards.verl_scores import compute_score, compute_score_batch
from judge_executors.results import JudgeFault

__all__ = ["JudgeFault", "Reward", "compute_score", "compute_score_batch", "load_problems", "prompt_rows"]
