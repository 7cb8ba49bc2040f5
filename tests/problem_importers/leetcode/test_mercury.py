import json

import pytest

from judge_executors.problem import Checker, Reference
from judge_executors.results import Verdict
from problem_importers import FORMATS, Skipped, Unanswered
from tests.problem_importers.leetcode.made_up import TASK, example, pairs, read_one, solution

SAME = "def convert_offline(case):\n    return case"
EQUAL = "if outputs == expected:\n        return True\n    return False"


def nodes(builder):
    return (
        "def convert_offline(case):\n    import lctk\n    inputs, expected = case\n"
        f"    inputs = tuple([lctk.{builder}(inputs[0])])\n    return inputs, expected"
    )


def record(tests, takes="List[int]", returns="int", convert=SAME, evaluate=EQUAL, **fields):
    stub = f'"""\n        :type nums: {takes}\n        :rtype: {returns}\n        """'
    return {
        "slug_name": "add-up",
        "id": "7",
        "meta_info": {"data": {"question": {"content": TASK + example("nums = [1,2]", 3)}}},
        "pretty_content": ["Add up nums."],
        "prompt": solution(stub).replace("  ", " \xa0"),
        "entry_point": "solve",
        "test_cases": json.dumps([{"input": [given], "expected": expected} for given, expected in tests]),
        "convert_offline": convert,
        "evaluate_offline": f"def evaluate_offline(inputs, outputs, expected):\n    {evaluate}",
        **fields,
    }


@pytest.fixture
def imported(tmp_path):
    return lambda *parts, **fields: read_one("mercury", tmp_path, record(*parts, **fields))


@pytest.fixture
def verdicts(judge):
    return lambda problem, *bodies: [judge(problem, solution(body)).verdict for body in bodies]


def test_a_record_keeps_its_facts(imported):
    source = solution("return sum(nums)")
    stats = json.dumps({"totalAcceptedRaw": 1, "totalSubmissionRaw": 2})
    question = {"content": "10<sup>4</sup>", "questionTitle": "Add Up", "topicTags": [{"name": "Array"}]}
    problem = imported(
        [([4], 4)],
        difficulty="Hard",
        meta_info={"data": {"question": question | {"stats": stats}}},
        solutions=[{"hash": "1", "runtime": "14ms", "solution": source.replace("  ", " \xa0")}],
    )
    assert (problem.task_id, problem.title, problem.statement) == ("add-up", "Add Up", "10^4\n")
    assert (problem.difficulty, problem.tags, problem.human_acceptance) == ("hard", ("Array",), 0.5)
    assert problem.url == "https://leetcode.com/problems/add-up/"
    assert (problem.references, problem.checker) == ((Reference("python", source),), Checker("values"))


def test_tests_that_are_examples_come_first(imported):
    problem = imported([([4], 4), ([1, 2], 3)])
    assert (pairs(problem), problem.example_count) == ([("[[1,2]]", "3"), ("[[4]]", "4")], 1)


def test_without_html_the_plain_statement_is_used(imported):
    assert imported([([4], 4)], meta_info=None).statement == "Add up nums.\n"


def test_without_tests_the_examples_are_the_cases(imported):
    missing = dict.fromkeys(("test_cases", "entry_point", "convert_offline", "evaluate_offline"), "None")
    assert pairs(imported([], **missing)) == [("[[1,2]]", "3")]


def test_hooks_that_only_build_and_compare_lists_need_no_checker(imported, verdicts):
    evaluate = f"import lctk\n    outputs = lctk.linkedList2Arr(outputs)\n    {EQUAL}"
    problem = imported([([1, 2], [2]), ([1], [])], "ListNode", "ListNode", nodes("linkedList"), evaluate)
    assert problem.checker == Checker("values")
    assert verdicts(problem, "return nums.next", "return nums") == [Verdict.AC, Verdict.WA]


def test_a_tree_may_have_lost_its_trailing_zero(imported, verdicts):
    evaluate = "import lctk\n    return lctk.binaryTree2Arr(outputs) == expected"
    problem = imported([([1, 2, 0], [1, 2])], "TreeNode", "TreeNode", nodes("binaryTree"), evaluate)
    assert verdicts(problem, "return nums", "return nums.left") == [Verdict.AC, Verdict.WA]


def test_a_hook_that_accepts_several_answers_is_the_checker(imported, verdicts):
    fields = {"meta_info": None, "pretty_content": ["Return any item."]}
    problem = imported([([1, 2], 1)], evaluate="return collections.Counter(inputs[0])[outputs] > 0", **fields)
    assert problem.held_out == ""
    assert verdicts(problem, "return 2", "return 3", "return [2]") == [Verdict.AC, Verdict.WA, Verdict.WA]


IN_PLACE = "None Do not return anything, modify nums in-place instead."


def test_an_answer_in_place(imported, verdicts):
    problem = imported([([2, 1], [1, 2])], returns=IN_PLACE, evaluate="return inputs[0] == expected")
    assert verdicts(problem, "nums.sort()", "return sorted(nums)") == [Verdict.AC, Verdict.WA]


def test_a_counted_answer_in_place(imported, verdicts):
    problem = imported([([2, 0, 1], [1, 2])], evaluate="return sorted(inputs[0][:outputs]) == expected")
    assert verdicts(problem, "nums.remove(0); return 2", "return 2") == [Verdict.AC, Verdict.WA]


def test_tests_that_expect_only_none_need_the_reference(imported):
    solutions = [{"solution": solution("nums.sort()")}]
    assert isinstance(imported([([2, 1], None)], returns=IN_PLACE, solutions=solutions), Unanswered)


def test_a_hook_that_may_change_arguments_is_held_out_and_not_run(imported, tmp_path):
    problem = imported([([4], 4)], convert=f"open({str(tmp_path / 'ran')!r}, 'w')\n{SAME}")
    assert "convert_offline" in problem.held_out
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"test_cases": "[{"}, "test_cases"),
        ({"test_cases": '[{"input": [[1]]}]'}, "expected"),
        ({"test_cases": '[{"input": [[1], 0], "expected": 1}]'}, "none of its tests fits"),
        ({"test_cases": "[]", "meta_info": None}, "no tests"),
        ({"evaluate_offline": "def ("}, "evaluate_offline is not valid Python"),
        ({"convert_offline": "x = 1"}, "does not define the function convert_offline"),
        ({"prompt": "# class Node(object):\n" + solution("")}, "the class Node"),
    ],
)
def test_what_cannot_be_judged_is_skipped_with_its_reason(imported, fields, reason):
    finding = imported([([4], 4)], **fields)
    assert isinstance(finding, Skipped)
    assert reason in finding.reason


def test_the_real_record(real_data, judge):
    [problem] = FORMATS["mercury"](real_data / "mercury" / "record.json")
    assert (len(problem.cases), len(problem.references)) == (3, 16)
    assert judge(problem, problem.references[0].source).verdict is Verdict.AC
