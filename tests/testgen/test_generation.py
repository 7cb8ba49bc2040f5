import json
from dataclasses import replace

import pytest

from judge_executors.problem import Case, Checker, Limits, Reference, Script
from judge_executors.results import Verdict
from judge_executors.signature import Function, Parameter, Signature
from testgen import model_programs
from testgen.candidates import Rejections
from testgen.generation import Options, generate
from testgen.oracles import Solution
from tests.testgen.made_up import (
    DISTANCE,
    FORGETS_SIGN,
    GENERATORS,
    IGNORES_ORDER,
    LINEAR,
    QUADRATIC,
    RISE,
    VALIDATOR,
    function_problem,
    references,
    reply_to,
    scripted,
)

SMALL_RISE = replace(RISE, statement=RISE.statement.replace("2 * 10^4", "9"), references=references(LINEAR))


def submissions(*sources):
    return [Solution(f"submission {n}", Reference("python", source)) for n, source in enumerate(sources, 1)]


def test_offline_tests_catch_wrong_and_slow_code(pool, judge):
    problem = replace(RISE, references=references(LINEAR))
    outcome = generate(problem, pool, Options(max_cases=12))
    assert (outcome.added, outcome.large, outcome.problem.cases[:2]) == (12, 2, problem.cases)
    assert (outcome.score_before, outcome.mutation_score) == (4 / 8, 7 / 8)
    assert outcome.survivors == ["line 2: `0` became `-1`"]  # harmless, as the first rise is 0
    assert [judge(problem, source).verdict for source in (IGNORES_ORDER, QUADRATIC)] == [Verdict.AC] * 2
    verdicts = [judge(outcome.problem, source).verdict for source in (LINEAR, IGNORES_ORDER, QUADRATIC)]
    assert verdicts == [Verdict.AC, Verdict.WA, Verdict.TLE]
    for case in outcome.problem.cases[2:]:
        [nums] = json.loads(case.input)
        assert 1 <= len(nums) <= 20_000 and max(map(abs, nums)) <= 1000
        assert (case.provenance.model, case.provenance.references) == ("offline", ("reference 1",))


@pytest.mark.slow
def test_a_second_run_gives_the_same_cases_and_adds_none(pool):
    first, second = (generate(SMALL_RISE, pool, Options(max_cases=10)).problem for _ in range(2))
    assert first == second != SMALL_RISE
    assert generate(first, pool, Options(max_cases=10)).problem == first


@pytest.mark.parametrize(
    ("problem", "note"),
    [
        (DISTANCE, "cannot tell which inputs are valid"),
        (replace(SMALL_RISE, statement="Return the rise."), "cannot tell which inputs are valid"),
        (replace(SMALL_RISE, statement=SMALL_RISE.statement.replace("1000", "3")), "refuses the example"),
        (RISE, "no reference solution, and fewer than two"),
        (replace(RISE, references=references("def rise(nums): return 0")), "no reference solution passes"),
        (replace(SMALL_RISE, held_out="Several answers are right."), "could refuse right answers"),
        (replace(SMALL_RISE, kind="script", script=Script("rise"), cases=(Case("rise([1])[0]"),)), "passes"),
    ],
)
def test_without_evidence_nothing_is_added(pool, problem, note):
    outcome = generate(problem, pool, Options())
    assert (outcome.problem, outcome.added) == (problem, 0)
    assert note in outcome.note


@pytest.mark.slow
def test_disagreement_drops_the_case_and_much_of_it_drops_all(pool):
    wrong_on_one = LINEAR.replace("return best", "return best if len(nums) > 1 else -1")
    outcome = generate(replace(SMALL_RISE, references=references(LINEAR, wrong_on_one)), pool, Options())
    assert outcome.added and all(len(json.loads(case.input)[0]) > 1 for case in outcome.problem.cases)
    assert "reference 1 gives '0', reference 2 '-1'" in outcome.rejections.examples["disagreement"][0]
    outcome = generate(replace(SMALL_RISE, references=references(LINEAR, IGNORES_ORDER)), pool, Options())
    assert not outcome.added and "disagree" in outcome.note


@pytest.mark.slow
def test_accepted_submissions_stand_in_for_a_reference(pool):
    options = Options(accepted=submissions(LINEAR, QUADRATIC), wrong=submissions("def rise(nums): return 4"))
    outcome = generate(replace(SMALL_RISE, references=()), pool, options)
    provenance = outcome.problem.cases[-1].provenance
    assert (provenance.is_consensus, provenance.references) == (True, ("submission 1", "submission 2"))
    assert outcome.wrong_caught == 1


@pytest.mark.slow
def test_a_stdio_problem_with_a_validator_is_mutated_offline(pool, judge):
    outcome = generate(replace(DISTANCE, validator=VALIDATOR), pool, Options(max_cases=5))
    assert judge(outcome.problem, FORGETS_SIGN).verdict is Verdict.WA


def test_a_models_inputs_are_validated_and_answered_by_the_reference(pool):
    model, prompts = scripted()
    outcome = generate(DISTANCE, pool, Options(model))
    pairs = [tuple(map(int, case.input.split())) for case in outcome.problem.cases]
    assert [int(case.output) for case in outcome.problem.cases] == [abs(a - b) for a, b in pairs]
    assert pairs.count((5, 3)) == 1 and (51, 0) not in pairs and (50, -50) in pairs
    assert outcome.rejections.counts["invalid"] == 1
    assert len(prompts) == 4 and "`a > b` became `a >= b`" in prompts[2]
    assert [each.size for each in outcome.problem.workloads] == [7, 19, 34, 50]
    assert outcome.problem.workloads[-1].cases[1].output == "51\n"
    origin = outcome.problem.cases[pairs.index((-50, -50))].provenance
    assert (origin.model, origin.prompt_version, origin.generator, origin.seed) == (
        "scripted",
        "2",
        "edge",
        2,
    )


def with_small(body):
    return {"generators": f"{GENERATORS}\ndef small(seed):\n    {body}\n"}


BAD_REPLIES = {
    "the reply has no code": {"generators": ""},
    "most inputs of `small` are invalid": with_small("return f'{seed + 51} 0'"),
    "ZeroDivisionError": with_small("return 1 / 0"),
    "it ran too long": with_small("while True: pass"),
    "too much output": with_small("return '1' * 10**7"),
    "every seed gave the same input": with_small("return '1 2'"),
    "the same seed gave two different inputs": with_small("import time; return f'{time.time_ns()} 0'"),
    "it returned a tuple": with_small("return '1 2', '1'"),
    "SyntaxError": {"generators": "def small(:"},
    "refuses the example": {"validator": "def validate(text): return False"},
    "it accepts anything": {"validator": "def validate(text): pass"},
}


@pytest.mark.parametrize("fault", BAD_REPLIES)
def test_bad_code_goes_back_with_its_fault_and_then_is_given_up(pool, monkeypatch, fault):
    monkeypatch.setattr(model_programs, "GENERATOR_LIMITS", Limits(cpu_seconds=0.2))
    monkeypatch.setattr(model_programs, "SEEDS", dict.fromkeys(model_programs.SEEDS, 3))
    model, prompts = scripted(lambda prompt: reply_to(prompt, **BAD_REPLIES[fault]))
    outcome = generate(DISTANCE, pool, Options(model))
    assert outcome.problem == DISTANCE and fault in outcome.note
    assert [fault in prompt for prompt in prompts[-3:]] == [False, True, True]


@pytest.mark.slow
def test_sampled_solutions_with_a_brute_force_make_a_consensus(pool):
    def answer(prompt):
        if "Write solution" in prompt:
            return QUADRATIC if "brute force" in prompt else LINEAR if "Attempt 1" in prompt else "oops"
        return """
from random import Random
def validate(nums): assert nums and all(abs(n) <= 1000 for n in nums)
def small(seed): return [Random(seed).choices(range(-5, 6), k=1 + seed % 5)]
edge = aimed = small
def large(seed): return [Random(seed).choices(range(1000), k=20000)]
"""

    outcome = generate(RISE, pool, Options(scripted(answer)[0], max_cases=8))
    small, large = outcome.problem.cases[2].provenance, outcome.problem.cases[-1].provenance
    assert small.is_consensus and small.references[-1] == "scripted brute force"
    assert (large.generator, large.references) == ("large", small.references[:-1])


@pytest.mark.slow
def test_a_design_class_gets_only_calls_that_fit_its_methods(pool):
    add = Function("add", (Parameter("n", "int"),), "int")
    source = (
        "class Total:\n    sum = 0\n    def add(self, n):\n        self.sum += n\n        return self.sum"
    )
    problem = replace(
        RISE,
        signature=Signature(Function("Total"), (add,)),
        cases=(Case('[["Total","add"],[[],[2]]]', "[null,2]"),),
        checker=Checker("values"),
        references=references(source),
    )
    code = """
def validate(names, arguments): assert len(names) == len(arguments)
def small(seed): return [["Total", "add", "add" if seed else "pop"], [[], [seed], [1]]]
edge = large = aimed = small
"""
    outcome = generate(problem, pool, Options(scripted(lambda _: code)[0], max_cases=3))
    assert outcome.added == 3 and not any("pop" in case.input for case in outcome.problem.cases)
    assert outcome.mutation_score == 1


def test_a_known_input_in_another_layout_is_not_added_again(pool):
    statement = "Negate it.\n\nConstraints:\n\n- 0 <= n <= 2\n"
    problem = function_problem(statement, [("[ 0 ]", "0"), ("[1]\n", "-1")], n="int")
    problem = replace(problem, references=references("def rise(n): return -n"))
    assert [case.input for case in generate(problem, pool, Options()).problem.cases[2:]] == ["[2]"]


def test_small_inputs_are_kept_although_the_large_generator_never_works(pool, monkeypatch):
    monkeypatch.setattr(model_programs, "SEEDS", dict.fromkeys(model_programs.SEEDS, 5))
    broken = GENERATORS.replace("def large", "def big")
    model, prompts = scripted(lambda prompt: reply_to(prompt, generators=broken))
    outcome = generate(DISTANCE, pool, Options(model, max_cases=4))
    assert (outcome.added, outcome.large) == (4, 0)
    assert "the code does not define large" in prompts[2]


@pytest.mark.slow
def test_without_stated_limits_new_cases_catch_wrong_code_and_spare_slow_code(pool, judge):
    counting = (
        "def rise(n):\n    a, b = 0, 1\n    for _ in range(n):\n        a, b = b, a + b\n    return a\n"
    )
    recursive = "def rise(n): return n if n < 2 else rise(n - 1) + rise(n - 2)"
    problem = function_problem("Return the n-th Fibonacci number.", [("[10]", "55")], "any", n="any")
    problem = replace(problem, references=references(counting), validator="def validate(n): assert n >= 0")
    stronger = generate(problem, pool, Options(max_cases=15)).problem
    assert max(json.loads(case.input)[0] for case in stronger.cases) > 50
    formula = replace(problem, references=references("def rise(n): return n * (n + 1) // 2"))
    stronger_formula = generate(formula, pool, Options()).problem
    assert judge(stronger_formula, "def rise(n): return n and n + rise(n - 1)").verdict is Verdict.AC
    assert max(json.loads(case.input)[0] for case in stronger_formula.cases) <= 5000
    assert judge(stronger, recursive).verdict is Verdict.AC
    assert judge(stronger, recursive.replace("n if n < 2", "1 if n < 3")).verdict is Verdict.WA


@pytest.mark.parametrize("form", ["nums", "[nums]", "(nums,)"])
def test_a_sole_argument_may_come_bare(pool, monkeypatch, form):
    monkeypatch.setattr(model_programs, "SEEDS", dict.fromkeys(model_programs.SEEDS, 3))
    code = f"def small(seed):\n    nums = [7] * (seed + 1)\n    return {form}\nedge = large = small"
    problem = replace(RISE, validator="def validate(nums): pass")
    inputs = model_programs.ModelInputs(pool, problem, scripted(lambda _: code)[0], Rejections())
    assert {each.input for each in inputs.small()} == {"[[7]]", "[[7,7]]", "[[7,7,7]]"}
