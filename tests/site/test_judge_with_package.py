"""What a site gains when the package is installed beside its judges."""

import json

import pytest

from tests.arena import SUM, apps_row
from tests.site.conftest import setting

LEETCODE_RECORD = {
    "titleSlug": "add-up",
    "title": "Add Up",
    "content": "<p>Add.</p><pre><strong>Input:</strong> nums = [1,2]\n<strong>Output:</strong> 3\n</pre>",
    "exampleTestcases": "[1,2]",
    "categoryTitle": "Algorithms",
    "metaData": json.dumps(
        {"name": "addUp", "params": [{"name": "nums", "type": "integer[]"}], "return": {"type": "integer"}}
    ),
}
HUMANEVAL_ROW = {
    "task_id": "HumanEval/0",
    "prompt": "def double(x):\n",
    "entry_point": "double",
    "canonical_solution": "    return 2 * x\n",
    "test": "def check(candidate):\n    assert candidate(1) == 2\n    assert candidate(4) == 8\n",
}
FUNCTIONS = {
    "python": "class Solution:\n    def addUp(self, nums): return sum(nums)",
    "cpp": "struct Solution { int addUp(vector<int>& nums) { return reduce(nums.begin(), nums.end()); } };",
    "java": "class Solution { public int addUp(int[] nums) { return Arrays.stream(nums).sum(); } }",
    "javascript": "var addUp = (nums) => nums.reduce((a, b) => a + b);",
}


@pytest.fixture(autouse=True)
def judges_have_the_package():
    setting("HAS_PACKAGE", "judges that `codearena-judge` has started")


def verdicts(arena, dataset, *samples):
    return [line["verdict"] for line in arena.evaluate(arena.new_name("model"), dataset, *samples)]


def test_contest_python_works_and_has_a_cpu_time(arena):
    dataset, model = arena.new_dataset(apps_row(1)), arena.new_account()
    source = "import numpy\nprint(numpy.array(input().split(), int).sum())\nexit()"
    submission = arena.submit(model, f"{dataset}1", source)
    assert submission["verdict"] == "AC"
    assert all(case["cpu_ms"] > 0 for case in submission["cases"])


def test_a_function_problem_in_several_languages(arena):
    dataset = arena.new_dataset(LEETCODE_RECORD, form="leetcode")
    samples = [{"task_id": "add-up", "language": name, "solution": code} for name, code in FUNCTIONS.items()]
    wrong = {"task_id": "add-up", "solution": "class Solution:\n    def addUp(self, nums): return 0"}
    assert verdicts(arena, dataset, *samples, wrong) == ["AC"] * len(FUNCTIONS) + ["WA"]


def test_a_wrong_answer_to_a_function_has_its_output_on_the_examples(arena):
    dataset = arena.new_dataset(LEETCODE_RECORD, form="leetcode")
    source = "class Solution:\n    def addUp(self, nums): return 7"
    submission = arena.submit(arena.new_account(), f"{dataset}addup", source)
    assert [(each["verdict"], each["output"]) for each in submission["examples"]] == [("WA", "7")]


def test_a_script_problem(arena):
    bodies = "return x + x", "return 2", "import os; os._exit(0)", "return ("
    samples = [{"task_id": "HumanEval/0", "completion": f"    {body}\n"} for body in bodies]
    assert verdicts(arena, arena.new_dataset(HUMANEVAL_ROW, form="humaneval"), *samples) == [
        "AC",
        "WA",
        "IR",
        "CE",
    ]


def test_an_extra_language_also_serves_the_stock_grader(arena):
    dataset = arena.new_dataset(apps_row(1))
    arena.python(f"""
        from django.conf import settings
        from pathlib import Path
        path = Path(settings.DMOJ_PROBLEM_DATA_ROOT, "{dataset}1", "init.yml")
        path.write_text(path.read_text().replace("custom_judge:", "not_used:"))
    """)
    source = "const [a, b] = require('fs').readFileSync(0, 'utf8').split(' '); console.log(+a + +b);"
    assert verdicts(arena, dataset, {"task_id": 1, "language": "js", "solution": source}) == ["AC"]


def test_a_time_for_points_comes_with_its_method_and_judge(arena):
    dataset, model = arena.new_dataset(apps_row(1)), arena.new_account()
    submission = arena.submit(model, f"{dataset}1", f"sum(range(10**6))\n{SUM}")
    assert (submission["time_method"], submission["is_time_final"]) == ("cpu-3", True)
    assert submission["judge"] in arena.python("answer = [judge.name for judge in Judge.objects.all()]")
    assert submission["time_ms"] > 1


def test_a_solution_that_sleeps_for_longer_than_the_daemon_waits_is_too_slow(arena):
    """Having worked first, it is not taken for idle until over a minute has passed."""
    source = "import time\nwhile time.process_time() < 3.5: pass\ntime.sleep(1000)"
    assert verdicts(arena, arena.new_dataset(apps_row(1)), {"task_id": 1, "solution": source}) == ["TLE"]
