"""Rewards for batches of replies, in the shape that TRL calls."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from typing import Any, NamedTuple

from codearena_dmoj.llm.extraction import extract_code
from codearena_dmoj.llm.questions import question_of
from codearena_dmoj.rewards.parts import Yardstick, lint_rewards
from codearena_dmoj.rewards.problems import Problems, offered_language, problem_named
from judge_executors.jobs import Job
from judge_executors.results import JudgeFault, Verdict
from judge_executors.shared_pool import Judging, shared_pool
from scoring.rewards import challenge_reward, checked_weights, weighted_sum

Parts = dict[str, float]
Completion = str | Sequence[Mapping[str, Any]]  # text, or messages

logger = logging.getLogger(__name__)


class Answer(NamedTuple):
    task_id: object
    reply: str
    language: str | None = None
    acceptance: float | None = None


class Reward:
    """A weighted sum of parts, by default `{"solved": 1}`. It is safe to pickle, fork and share."""

    __name__ = "codearena"  # TRL logs it under this

    def __init__(
        self, problems: Problems, weights: Mapping[str, float] | None = None, *, workers: int | None = None
    ) -> None:
        if workers is not None and workers < 1:
            raise ValueError(f"There must be at least one worker, not {workers}.")
        self.problems, self.workers = problems, workers
        self.weights = checked_weights({"solved": 1} if weights is None else weights)
        self._yardsticks: dict[str, Yardstick] = {}

    def __call__(
        self,
        prompts: object = None,
        completions: Sequence[Completion] = (),
        *,
        task_id: Sequence[object],
        language: Sequence[str | None] | None = None,
        acceptance: Sequence[float | None] | None = None,
        **other_columns: object,
    ) -> list[float | None]:
        """None where the judge failed, and for a row with no task id, which is another function's."""
        unset = [None] * len(completions)
        columns = [unset if column is None else column for column in (language, acceptance)]
        answers = [Answer(*row) for row in zip(task_id, map(_text_of, completions), *columns, strict=True)]
        scores = self.scores([answer for answer in answers if answer.task_id is not None])
        if faults := [score for score in scores if isinstance(score, JudgeFault)]:
            logger.warning("%d of %d completions get no reward. %s", len(faults), len(answers), faults[0])
        totals = (None if isinstance(score, JudgeFault) else score["score"] for score in scores)
        return [None if answer.task_id is None else next(totals) for answer in answers]

    def scores(self, answers: Sequence[Answer]) -> list[Parts | JudgeFault]:
        """Each has "score", "solved" and the parts that have a weight. Equal code is judged once."""
        if "challenge" in self.weights:
            for answer in answers:  # so that it fails whether or not the answer is right
                self._challenge(answer)
        runs: dict[tuple[str, str, str], Judging] = {}
        keys = []
        with ExitStack() as leaving:
            for answer in answers:  # the pool starts on the first while the code of the rest is found
                job = self._job(answer)
                keys.append(key := (str(answer.task_id), job.language, job.source))
                if key not in runs:
                    runs[key] = Judging(shared_pool(self.workers), job)
                    leaving.callback(runs[key].cancel)
            found = {key: self._parts(key[0], run) for key, run in runs.items()}
        if "lint" in self.weights:
            solved = {key: each for key, each in found.items() if isinstance(each, dict) and each["solved"]}
            for key, value in zip(solved, lint_rewards([runs[key].job for key in solved]), strict=True):
                found[key] = value if isinstance(value, JudgeFault) else solved[key] | {"lint": value}
        return [self._summed(found[key], answer) for key, answer in zip(keys, answers, strict=True)]

    def _job(self, answer: Answer) -> Job:
        problem = problem_named(answer.task_id, self.problems)
        language = offered_language(answer.language or "python", problem)
        return Job(
            problem,
            language,
            extract_code(answer.reply, question_of(problem, language)),
            stop_at_failure=self.weights.keys().isdisjoint(("tests", "hidden_tests", "partial_score")),
            kept_output_bytes=0,
            is_timed="efficiency" in self.weights,
        )

    def _parts(self, task_id: str, run: Judging) -> Parts | JudgeFault:
        yardstick = self._yardsticks.setdefault(task_id, Yardstick(run.job.problem))
        pool, parts = shared_pool(self.workers), dict.fromkeys(self.weights, 0.0)
        try:
            result = run.result()
            parts["solved"] = float(result.verdict is Verdict.AC)
            for name in parts.keys() & {"tests", "hidden_tests"}:
                parts[name] = yardstick.share(result, pool, only_hidden=name == "hidden_tests")
            if "partial_score" in parts:
                parts["partial_score"] = (
                    parts["solved"] if result.partial_score is None else result.partial_score
                )
            if "efficiency" in parts and parts["solved"]:
                parts["efficiency"] = yardstick.efficiency(result, pool)
        except JudgeFault as fault:
            return fault
        return parts

    def _summed(self, parts: Parts | JudgeFault, answer: Answer) -> Parts | JudgeFault:
        if isinstance(parts, JudgeFault):
            return parts
        if "challenge" in parts and parts["solved"]:
            parts = parts | {"challenge": self._challenge(answer)}
        return {"score": weighted_sum(parts, self.weights), **parts}

    def _challenge(self, answer: Answer) -> float:
        problem = problem_named(answer.task_id, self.problems)
        acceptance = problem.human_acceptance if answer.acceptance is None else answer.acceptance
        if acceptance is None:
            raise ValueError(
                f'"challenge" needs the acceptance of {problem.task_id}, and its data set gives none. '
                'Give each row an "acceptance" from 0 to 1, or give "challenge" no weight.'
            )
        return challenge_reward(problem.points, acceptance)


def _text_of(completion: Completion) -> str:
    if isinstance(completion, str):
        return completion
    said = [message.get("content") for message in completion if message.get("role") == "assistant"]
    content: str | Iterable[Mapping[str, str]] = next(filter(None, reversed(said)), "")
    return content if isinstance(content, str) else "".join(part.get("text") or "" for part in content)
