"""A Gymnasium environment: see a problem, answer, get public feedback, revise."""

import string
from pathlib import Path
from typing import Any

import gymnasium

from codearena_dmoj.llm.extraction import extract_code
from codearena_dmoj.llm.feedback import feedback_on
from codearena_dmoj.llm.prompts import UNIFIED, read_template
from codearena_dmoj.llm.questions import question_of
from codearena_dmoj.llm.replies import MAX_TURNS
from codearena_dmoj.rewards.problems import offered_language, problem_named
from codearena_dmoj.rewards.reward import Answer, Reward
from judge_executors.drivers import why_not_offered
from judge_executors.examples import public_part
from judge_executors.languages import find_language
from judge_executors.results import JudgeFault
from judge_executors.shared_pool import shared_pool

Info = dict[str, Any]


class AnyText(gymnasium.Space[str]):
    """Gymnasium's own `Text` needs a list of all its characters."""

    is_np_flattenable = False

    def sample(self, mask: object = None, probability: object = None) -> str:
        return "".join(self.np_random.choice(list(string.printable), self.np_random.integers(100)))

    def contains(self, x: object) -> bool:
        return isinstance(x, str)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AnyText)

    def __repr__(self) -> str:
        return "AnyText()"


class CodeArenaEnv(gymnasium.Env[str, str]):
    """An observation is the next message to the model, and an action is its reply.

    An episode ends when the public tests pass or the turns are used up. Only then is there a reward.
    """

    def __init__(
        self, reward: Reward, turns: int = 3, language: str = "python", template: str | Path = UNIFIED
    ) -> None:
        if not 1 <= turns <= MAX_TURNS:
            raise ValueError(f"There must be from 1 to {MAX_TURNS} turns, not {turns}.")
        self.observation_space, self.action_space = AnyText(), AnyText()
        self._reward, self._turns, self._template = reward, turns, read_template(Path(template))
        self._language = find_language(language).name
        problems = reward.problems.items()
        self._task_ids = [name for name, problem in problems if not why_not_offered(problem, self._language)]
        if not self._task_ids:
            raise ValueError(f"No problem is offered in {self._language}.")
        self._turns_left = 0

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[str, Info]:
        """The options may be a row of `prompt_rows`. Without a "task_id", a problem is drawn."""
        super().reset(seed=seed)
        options = options or {}
        task_id = options.get("task_id", self._task_ids[self.np_random.integers(len(self._task_ids))])
        problem = problem_named(task_id, self._reward.problems)
        language = offered_language(options.get("language") or self._language, problem)
        self._answer = Answer(str(task_id), "", language, options.get("acceptance"))
        self._question, self._public = question_of(problem, language), public_part(problem)
        self._turns_left = self._turns
        return self._template.prompt_for(self._question), self._info(passed=0)

    def step(self, action: str) -> tuple[str, float, bool, bool, Info]:
        """Raises `JudgeFault`, and the turn is then not used up."""
        if not self._turns_left:
            raise gymnasium.error.ResetNeeded("No episode is under way. Call reset().")
        source, pool = extract_code(action, self._question), shared_pool(self._reward.workers)
        feedback = feedback_on(source, self._question.language, self._public, pool)
        if not feedback.is_clean and self._turns_left > 1:
            self._turns_left -= 1
            return feedback.with_request(self._turns_left), 0.0, False, False, self._info(feedback.passed)
        (score,) = self._reward.scores([self._answer._replace(reply=action)])
        if isinstance(score, JudgeFault):
            raise score
        self._turns_left = 0
        is_cut_short = not feedback.is_clean and self._turns > 1
        return feedback.text, score["score"], not is_cut_short, is_cut_short, self._info(feedback.passed)

    def _info(self, passed: int) -> Info:
        return {
            "task_id": self._answer.task_id,
            "turns_left": self._turns_left,
            "public_passed": passed,
            "public_total": len(self._public.cases),
        }


gymnasium.register("CodeArena-v0", f"{__name__}:CodeArenaEnv")
