"""Each model's pass@k and coverage."""

from dataclasses import dataclass

from codearena_dmoj.analysis.slices import Slice, Slicer
from codearena_dmoj.trust.sampling import pass_rates_of
from scoring.pass_at_k import PassAtK

KS = (1, 2, 5, 10, 100)


@dataclass(frozen=True)
class ModelSampling:
    model: str
    problems: int  # that it tried
    coverage: float  # their share of all in the scope
    pass_at_k: list[PassAtK]  # only for a k that some problem has enough samples for; none for a person


def samplings(slicer: Slicer, by_model: list[Slice]) -> list[ModelSampling]:
    rates, offered = pass_rates_of(slicer.counts, KS), slicer.problem_count
    tried = sorted((each.values[0], each.problems) for each in by_model)
    return [ModelSampling(name, count, count / offered, rates.get(name, [])) for name, count in tried]
