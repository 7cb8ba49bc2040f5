"""A task and a scorer for Inspect, which finds them through the package's entry point.

Inspect loads this at every start, so the arena itself loads only when one of them is used.
"""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from anyio import to_thread
from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.scorer import CORRECT, INCORRECT, Score, Scorer, Target, accuracy, scorer, stderr
from inspect_ai.solver import TaskState, generate

from codearena_dmoj.inspect_plugin.opening import in_arena

if TYPE_CHECKING:
    from codearena_dmoj.inspect_plugin.imported import ImportedSet


@task
def problems(dataset: str, language: str = "python", template: str | None = None) -> Task:
    """Asks each ranked problem of an imported data set, with the prompt of `codearena run`."""
    found = _opened(dataset, language)
    prompts = in_arena(lambda: found.prompts(Path(template) if template else None))
    samples = [Sample(prompt, id=task_id) for task_id, prompt in prompts.items()]
    return Task(MemoryDataset(samples, name=dataset), solver=generate(), scorer=judge(dataset, language))


@scorer(metrics=[accuracy(), stderr()])
def judge(dataset: str, language: str = "python") -> Scorer:
    """Judges the code in the model's reply. A sample's id is its problem's task id."""
    found = _opened(dataset, language)

    async def score(state: TaskState, target: Target) -> Score:
        if state.output.choices and state.output.stop_reason == "content_filter":
            return Score.unscored(explanation="The provider's filter stopped this reply.")
        judged = await to_thread.run_sync(found.judged, str(state.sample_id), state.output.completion)
        if isinstance(judged, str):
            return Score.unscored(explanation=judged)
        metadata = asdict(judged)
        return Score(
            value=CORRECT if judged.verdict == "AC" else INCORRECT,
            answer=metadata.pop("source"),
            explanation=f"{judged.verdict}: {judged.passed} of {judged.total} tests passed.",
            metadata=metadata,
        )

    return score


def _opened(dataset: str, language: str) -> "ImportedSet":
    def load() -> "ImportedSet":
        from codearena_dmoj.inspect_plugin.imported import ImportedSet  # it needs the models

        return ImportedSet(str(dataset), language)

    return in_arena(load)
