"""How strong a problem's tests are, and whether its references pass them."""

from dataclasses import dataclass, field

from judge_executors.pool import Pool
from judge_executors.problem import Problem
from judge_executors.results import Verdict
from testgen.mutants import mutants_of
from testgen.oracles import MAX_TRIED, references_of
from testgen.runner import judged
from testgen.strength import measurable, mutant_kills


@dataclass
class Audit:
    failing_references: dict[str, Verdict] = field(default_factory=dict)
    mutation_score: float | None = None
    survivors: list[str] = field(default_factory=list)
    note: str = ""  # why there is no score


def audit(problem: Problem, pool: Pool) -> Audit:
    references = references_of(problem)[:MAX_TRIED]
    verdicts = {each.name: judged(pool, problem, each.code).verdict for each in references}
    found = Audit({name: verdict for name, verdict in verdicts.items() if verdict is not Verdict.AC})
    passing = (each.code for each in references if verdicts[each.name] is Verdict.AC)
    source = next((code.source for code in passing if code.language == "python"), None)
    if problem.kind not in ("stdio", "function"):
        found.note = f"the tests of a {problem.kind} problem are not measured"
    elif source is None:
        found.note = "it has no Python reference that passes"
    elif not (mutants := mutants_of(source)):
        found.note = "its reference has nothing to mutate"
    elif not (cases := measurable(pool, problem, source)):
        found.note = "all its cases are too costly to run for each mutant"
    else:
        kills = mutant_kills(pool, problem, source, mutants, cases)
        found.survivors = [
            mutant.change for mutant, killers in zip(mutants, kills, strict=True) if not killers
        ]
        found.mutation_score = 1 - len(found.survivors) / len(mutants)
    return found
