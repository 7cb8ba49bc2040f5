import pytest

from judge_executors.answers import with_reference_outputs
from judge_executors.runtime.python_values import arguments_from_json
from problem_importers import FORMATS, Unanswered
from tests.problem_importers.writing import read_one


def mbpp_row(name, parameters, answer, inputs, **fields):
    return {
        **{"task_id": "Mbpp/9000", "entry_point": name, "prompt": '"""\nDo it.\n"""\n', "atol": 0},
        "canonical_solution": f"import re\ndef {name}({parameters}): return {answer}",
        **{"base_input": inputs, "plus_input": {}, **fields},
    }


def test_answers_come_from_the_reference_on_every_input_even_one_against_the_contract(tmp_path, pool, judge):
    row = {
        **{"task_id": "HumanEval/900", "entry_point": "half", "prompt": "def half(n):\n", "test": "pass"},
        **{"canonical_solution": "    return n / 2\n", "base_input": [[1]], "plus_input": [[-1], [1], [3]]},
        **{"contract": '\n    assert n > 0, "invalid inputs" # $_CONTRACT_$\n', "atol": 0.01},
    }
    problem = with_reference_outputs(read_one("humaneval", tmp_path, row).problem, pool)
    assert [(case.input, case.output) for case in problem.cases] == [
        ("[1]", "0.5"),
        ("[-1]", "-0.5"),
        ("[3]", "1.5"),
    ]
    assert judge(problem, problem.starter_code + "    return n / 2 + 0.005").verdict == "AC"
    assert judge(problem, problem.starter_code + "    return n / 2 + 0.05").verdict == "WA"


@pytest.mark.parametrize(
    ("number", "stored", "restored"),
    [
        (98, [[1, 2]], [[1, 2]]),
        (140, [[[1], [2]]], [[[1], [2]]]),
        (596, [[[1, 2], 3]], [([1, 2], 3)]),
        (75, [[[5, 6], []], 7], [[(5, 6), ()], 7]),
        (722, [{"b": [2]}, 1, 2], [{"b": (2,)}, 1, 2]),
        (278, [[1, [2, [3]]]], [(1, (2, [3]))]),
        (580, [[1, [2, [3]]]], [(1, (2, (3,)))]),
        (115, [[[2, 3], [], 4]], [[{2, 3}, {}, {}]]),
        (124, ["0", "1j"], [0.0, 1j]),
        (252, ["1"], [1 + 0j]),
    ],
)
def test_arguments_are_restored_by_task_whatever_its_asserts_show(tmp_path, number, stored, restored):
    row = mbpp_row("f", "*a", "0", [stored], task_id=f"Mbpp/{number}", assertion="assert f(((1,),)) == 0")
    assert repr(arguments_from_json(read_one("mbpp", tmp_path, row).problem.cases[0].input)) == repr(restored)


def test_an_input_that_cannot_be_restored_skips_the_task(tmp_path):
    row = mbpp_row("f", "a", "0", [[1]], task_id="Mbpp/2")
    assert "not of the types" in read_one("mbpp", tmp_path, row).reason


def hub_row(name, inputs, results, check="assertion({}(*inp), exp, 0)"):
    script = f"def assertion(out, exp, atol): pass\ninputs = {inputs}\nresults = {results}\n"
    script += f"for i, (inp, exp) in enumerate(zip(inputs, results)):\n    {check.format(name)}\n"
    fields = {"task_id": 9000, "prompt": "Do it.", "code": f"def {name}(a): pass", "test": script}
    return fields | {"test_list": [f"assert {name}(1)"]}


def test_a_hub_script_that_asserts_nothing_refuses_wrong_answers(tmp_path, judge):
    problem = read_one("mbpp", tmp_path, hub_row("check_str", [["ab"], ["b"]], [True, False]))
    assert judge(problem, "import re\ndef check_str(s): return re.search('a', s)").verdict == "AC"
    assert judge(problem, "def check_str(s): return True").verdict == "WA"


def test_a_hub_script_without_answers_takes_them_from_the_reference(tmp_path, pool):
    script = "inputs = [[2]]\nfor i, inp in enumerate(inputs):\n    assertion(f(*inp), ref_func(*inp), 0)"
    row = hub_row("f", [], []) | {"test": script, "code": "def f(a): return (a,)"}
    problem = with_reference_outputs(read_one("mbpp", tmp_path, row).problem, pool)
    assert [(case.input, case.output) for case in problem.cases] == [("[2]", '{"$tuple":[2]}')]


def test_the_hubs_broken_check_of_a_root_is_not_used(tmp_path, judge):
    script = "def check(candidate):\n    inputs = [[[-4, 0, 1]]]\n    results = [2.0]\n"
    script += "    for i, (inp, exp) in enumerate(zip(inputs, results)):\n"
    script += "        assert _poly(*candidate(*inp), inp) <= 0.0001\n"
    row = {"task_id": "HumanEval/32", "entry_point": "find_zero", "prompt": "def find_zero(xs):\n"}
    problem = read_one("humaneval", tmp_path, row | {"canonical_solution": "    return 2.0", "test": script})
    assert judge(problem, "def find_zero(xs): return -2.00001").verdict == "AC"
    assert judge(problem, "def find_zero(xs): return 0").verdict == "WA"


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("(a, {2: {1, 3}, 1: -1e999})", "AC"),
        ("((1,), {1.0: -1e999, 2: frozenset([3, 1])})", "AC"),
        ("[a, {2: {1, 3}, 1: -1e999}]", "WA"),
        ("([1], {2: {1, 3}, 1: -1e999})", "WA"),
        ("(a, {'2': {1, 3}, '1': -1e999})", "WA"),
        ("(a, {2: {1, 3}, 1: -math.inf})", "IR"),
    ],
)
def test_answers_are_compared_as_python_does_and_nothing_is_imported(tmp_path, judge, answer, verdict):
    problem = read_one("mbpp", tmp_path, hub_row("f", [[(1,)]], "[((1,), {1: -inf, 2: {3, 1}})]"))
    assert judge(problem, f"def f(a): return {answer}").verdict == verdict


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "parameters", "arguments", "reference", "right", "wrong"),
    [
        ("similar_elements", "a", [[1, 2]], "tuple(a)", "{2, 1}", "[1]"),
        ("check_str", "s", ["ab"], "re.search('a', s)", "True", "False"),
        ("text_match_three", "s", ["b"], "re.search('a', s)", "False", "True"),
        ("find_zero", "xs", [[-4, 0, 1]], "2.0", "-2.0", "float('nan')"),
        ("surface_Area", "b, s", [6, 4], "2 * b * s + b * b", "96", "90"),
        ("digit_distance_nums", "a, b", [19, 3], "2", "7", "3"),
    ],
)
def test_special_oracles(tmp_path, pool, judge, name, parameters, arguments, reference, right, wrong):
    finding = read_one("mbpp", tmp_path, mbpp_row(name, parameters, reference, [arguments]))
    problem = with_reference_outputs(finding.problem, pool)
    assert judge(problem, f"def {name}({parameters}): return {right}").verdict == "AC"
    assert judge(problem, f"def {name}({parameters}): return {wrong}").verdict == "WA"


def test_answers_of_very_many_digits_are_exact(tmp_path, pool):
    row = mbpp_row("f", "sign, n", "sign * (10**n - 3)", [[1, 200_000], [-1, 5000]])
    problem = with_reference_outputs(read_one("mbpp", tmp_path, row).problem, pool)
    assert [case.output for case in problem.cases] == ["9" * 199_999 + "7", "-" + "9" * 4999 + "7"]


def test_a_row_without_a_solution_is_skipped(tmp_path):
    row = mbpp_row("f", "a", "a", [[1]], canonical_solution="")
    assert "neither answers nor a solution" in read_one("mbpp", tmp_path, row).reason


@pytest.mark.parametrize(
    ("name", "count"), [("mbpp", 51), pytest.param("humaneval", 95, marks=pytest.mark.slow)]
)
def test_real_rows(real_data, name, count):
    findings = list(FORMATS[name](real_data / name / "plus.jsonl.gz"))
    assert [type(finding) for finding in findings] == [Unanswered] * count
    assert all("def validate(" in finding.problem.validator for finding in findings)
