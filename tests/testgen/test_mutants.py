import ast
from dataclasses import replace

from judge_executors.problem import Case, Checker
from judge_executors.results import Verdict
from testgen.audits import audit
from testgen.mutants import Mutant, mutants_of
from testgen.selection import chosen
from testgen.strength import measurable, mutant_kills
from tests.testgen.made_up import DISTANCE, FORGETS_SIGN, IGNORES_ORDER, LINEAR, RISE, references


def test_each_mutant_has_one_change_and_leaves_annotations_alone():
    source = "def f(a: Literal[1], b):\n    return a < b"
    assert {(mutant.source[-6:].strip(), mutant.change) for mutant in mutants_of(source)} == {
        ("a <= b", "line 2: `a < b` became `a <= b`"),
        ("a > b", "line 2: `a < b` became `a > b`"),
    }


def test_mutants_parse_and_differ_from_the_solution():
    trees = {ast.dump(ast.parse(mutant.source)) for mutant in mutants_of(LINEAR)}
    assert len(trees) == 8
    assert ast.dump(ast.parse(LINEAR)) not in trees


def test_what_does_not_parse_has_no_mutants():
    assert mutants_of("def (") == mutants_of("-" * 9000 + "1") == []


def kills(pool, problem, source, *others):
    mutants = [Mutant(other, "") for other in others]
    return mutant_kills(pool, problem, source, mutants, [], measurable(pool, problem, source))


def test_wrong_answers_errors_and_endless_loops_are_kills(pool):
    problem = replace(RISE, cases=(*RISE.cases, Case("[[5,1]]", "0")))
    everything = {case.input for case in problem.cases}
    endless = "def rise(nums):\n    while True:\n        pass"
    exits = "import os\ndef rise(nums):\n    os._exit(0)"
    found = kills(pool, problem, LINEAR, IGNORES_ORDER, exits, endless, "def rise(nums): 1 / 0", LINEAR)
    assert found == [{"[[5,1]]"}, {"[[1,5]]"}, everything, everything, set()]


def test_the_problems_checker_decides_a_kill(pool):
    lenient = Checker("own", source="def check(input, output, expected):\n    return abs(output) == expected")
    negated = LINEAR.replace("return best", "return -best")
    assert kills(pool, replace(RISE, checker=lenient), LINEAR, negated) == [set()]


def test_a_program_that_needs_real_streams_is_measured_too(pool):
    problem = replace(DISTANCE, cases=(Case("5 3\n", "2\n"), Case("3 5\n", "2\n")))
    source = (
        "import os\na, b = map(int, input().split())\nos.write(2, b'')\nprint(abs(a - b), file=open(1, 'w'))"
    )
    assert kills(pool, problem, source, FORGETS_SIGN, source) == [{"3 5\n"}, set()]


def test_an_audit_finds_failing_references_and_survivors(pool):
    found = audit(replace(DISTANCE, references=(*references("print(0)"), *DISTANCE.references)), pool)
    assert found.failing_references == {"reference 1": Verdict.WA}
    # Of 9 mutants, "5 3" cannot tell the two of `b - a`, nor `a >= b` and `True` from `a > b`.
    assert (found.mutation_score, len(found.survivors)) == (1 - 4 / 9, 4)


def test_the_fewest_cases_that_kill_everything_come_first():
    known, *new = (Case(f"[{number}]", "0") for number in range(6))
    killers = [{"[1]", "[2]"}, {"[2]", "[3]"}, {"[4]"}, {"[0]", "[5]"}]
    suite = chosen([known], new, list(map(frozenset, killers)), max_cases=5, room=0)
    assert {case.input for case in suite} == {"[2]", "[4]"}
