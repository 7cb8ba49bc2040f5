import gzip
import json

import pytest

from judge_executors.problem import Problem
from judge_executors.results import Verdict
from judge_executors.signature import Function, Parameter, Signature
from problem_importers import FORMATS, InputError, Skipped
from tests.problem_importers.leetcode.made_up import (
    TASK,
    example,
    function,
    pairs,
    question,
    read_one,
    solution,
)

read = FORMATS["leetcode"]


@pytest.fixture
def imported(tmp_path):
    return lambda *parts, **fields: read_one("leetcode", tmp_path, question(*parts, **fields))


def test_a_record_keeps_its_facts(imported):
    stats = json.dumps({"totalAcceptedRaw": 30, "totalSubmissionRaw": 120})
    problem = imported(difficulty="Easy", topicTags=[{"name": "Array"}], stats=stats)
    assert (problem.task_id, problem.title, problem.difficulty) == ("add-up", "Add Up", "easy")
    assert problem.url == "https://leetcode.com/problems/add-up/"
    assert problem.signature == Signature(Function("solve", (Parameter("nums", "array<int>"),), "int"))
    assert (problem.tags, problem.human_acceptance, problem.example_count) == (("Array",), 0.25, 1)
    assert pairs(problem) == [("[[1,2]]", "3")]


@pytest.mark.parametrize("stats", [None, "", "{", '{"totalAcceptedRaw": 0, "totalSubmissionRaw": 0}'])
def test_unusable_stats_give_no_acceptance_rate(imported, stats):
    assert imported(stats=stats).human_acceptance is None


REPLY = {"data": {"question": question()}}
FILES = {
    "one-line.json": json.dumps(REPLY).encode(),
    "indented.json": json.dumps(REPLY, indent=2).encode(),
    "windows.JSON": json.dumps(REPLY, indent=2).replace("\n", "\r\n").encode("utf-8-sig"),
    "bare.json": json.dumps(question(), indent=2).encode(),
    "array.json": json.dumps([REPLY], indent=2).encode(),
    "lines.jsonl": f"\n{json.dumps(REPLY)}\n\n".encode(),
    "packed.json.gz": gzip.compress(json.dumps(REPLY, indent=2).encode(), mtime=0),
}


@pytest.mark.parametrize("name", FILES)
def test_each_way_to_save_a_record_reads_the_same(tmp_path, imported, name):
    (folder := tmp_path / "saved").mkdir()
    (folder / name).write_bytes(FILES[name])
    assert list(read(folder / name)) == list(read(folder)) == [imported()]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n  "titleSlug": "a",\n}', "bad.json: broken JSON at line [23]"),
        ('{"name": "a"}', 'bad.json, line 1: this is not a LeetCode question: it has no "titleSlug"'),
        ('{"titleSlug": "../a"}', '"titleSlug": String should match'),
        ("", "it is empty"),
    ],
)
def test_an_unusable_file_is_named_with_its_cause(tmp_path, text, message):
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(InputError, match=message):
        list(read(tmp_path))


def test_a_file_past_the_size_limit_is_skipped(tmp_path, monkeypatch):
    monkeypatch.setenv("CODEARENA_MAX_RECORD_MB", "1")
    (tmp_path / "a.json").write_text(json.dumps(question(title="x" * (1 << 20)), indent=1))
    (tmp_path / "b.json").write_text(json.dumps(question(), indent=1))
    large, small = read(tmp_path)
    assert "larger than the limit of 1 MB" in large.reason
    assert small.task_id == "add-up"


@pytest.mark.parametrize(
    "layout",
    [
        example("word = &quot;a b&quot;, k = 2", "&quot;b&lt;a&quot;", "Explanation: 7"),
        example('k = 2,\r\nword =&nbsp;"a b"', '"b&lt;a"'),
        '<div class="example-block"><p><strong>Input:</strong> <span class="example-io">word = "a b", k = 2'
        '</span></p><p><strong>Output:</strong> <span class="example-io">"b&lt;a"</span></p></div>',
        '<pre><b>Input</b>\n"a b"\n2\n<b>Output</b>\n"b&lt;a"</pre>',
    ],
)
def test_each_layout_of_an_example_is_read(imported, layout):
    problem = imported(TASK + layout, function("string", word="string", k="integer"))
    assert pairs(problem) == [('["a b",2]', '"b<a"')]


def test_listed_inputs_stand_in_for_one_that_is_shown_as_prose(imported):
    problem = imported(example("one and two", 3) + example("nums = [4]", 4), exampleTestcases="[1,2]\n[9]")
    assert pairs(problem) == [("[[1,2]]", "3"), ("[[4]]", "4")]


@pytest.mark.parametrize("shown", ["2, nums = [5,7,_]", "Return 2, and the first 2 items should be: [5,7]"])
def test_a_counted_answer_in_place(imported, judge, shown):
    metadata = function() | {"output": {"paramindex": 0, "size": "ret"}}
    problem = imported(TASK + example("nums = [5,0,7]", shown), metadata)
    assert pairs(problem) == [("[[5,0,7]]", "[5,7]")]
    assert judge(problem, solution("nums.remove(0); return 2")).verdict is Verdict.AC
    assert judge(problem, solution("return 2")).verdict is Verdict.WA


def test_a_design_class(imported, judge):
    methods = [function("void", n="integer") | {"name": "add"}, {"name": "total", "return": {"type": "long"}}]
    metadata = {"classname": "Tally", "constructor": {"params": []}, "methods": methods}
    content = '<pre>Input\n["Tally", "add", "total"]\n[[], [4], [null]]\nOutput\n[null, null, 4]</pre>'
    problem = imported(content, metadata, stub="class Tally:\n    def __init__(self):\n")
    assert pairs(problem) == [('[["Tally","add","total"],[[],[4],[]]]', "[null,null,4]")]
    source = "class Tally:\n n = 0\n def add(self, n): self.n += n\n def total(self): return self.n"
    assert judge(problem, source).verdict is Verdict.AC


def test_an_ordinary_problem_marked_manual_is_imported(imported):
    stub = "class Solution:\n    def solve(self, nums: List[int]) -> int:\n"
    assert pairs(imported(None, function() | {"manual": True}, stub)) == [("[[1,2]]", "3")]


def test_answers_that_an_explanation_also_accepts_are_right(imported, judge):
    explanation = 'Explanation: "b" and "c" are also accepted, but "d" is incorrect.'
    content = "<p>Return any letter.</p>" + example('nums = "abc"', '"a"', explanation)
    problem = imported(content, function("string", nums="string"))
    assert problem.cases[0].other_outputs == ('"b"', '"c"')
    assert "several right answers" in problem.held_out
    assert judge(problem, solution("return nums[-1]")).verdict is Verdict.AC
    assert judge(problem, solution("return 'd'")).verdict is Verdict.WA


def test_where_one_answer_is_right_no_other_is_taken_from_the_explanation(imported):
    content = "<p>Return the largest.</p>" + example("nums = [1,2]", "[2]", "[1] is also valid, but smaller.")
    problem = imported(content, function("integer[]"))
    assert (problem.cases[0].other_outputs, problem.held_out) == ((), "")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"categoryTitle": "Database"}, "SQL"),
        ({"categoryTitle": "Shell"}, "shell"),
        ({"categoryTitle": "JavaScript"}, "JavaScript"),
        ({"categoryTitle": "pandas"}, "pandas"),
        ({"categoryTitle": "Concurrency"}, "concurrency"),
        ({"content": None, "codeSnippets": None, "isPaidOnly": True}, "paid-only"),
        ({"codeSnippets": [{"langSlug": "mysql", "code": ""}]}, "not an algorithm problem"),
        (
            {"codeSnippets": [{"langSlug": "python3", "code": "# The ask API is already defined"}]},
            "interactive",
        ),
        ({"codeSnippets": [{"langSlug": "python3", "code": "# class Graph:\n"}]}, "the class Graph"),
        ({"metaData": json.dumps(function(a="integer", b="integer") | {"manual": True})}, "own driver"),
        ({"metaData": json.dumps(function("Graph"))}, "the type Graph"),
        ({"metaData": json.dumps(function() | {"name": "f(); g"})}, "not a name"),
        ({"metaData": "{"}, "malformed"),
        ({"content": TASK}, "no example"),
        ({"content": example("nums = [1]", '"one"')}, "no example"),
        ({"content": "<b>" * 5000 + example("nums = [1]", 1)}, "nested too deeply"),
    ],
)
def test_what_cannot_be_judged_is_skipped_with_its_reason(tmp_path, fields, reason):
    finding = read_one("leetcode", tmp_path, question() | fields)
    assert isinstance(finding, Skipped)
    assert finding.id == "add-up"
    assert reason in finding.reason


def test_real_records_of_free_algorithm_problems_import(real_data):
    folder = real_data / "leetcode" / "graphql"
    records = [json.loads(file.read_bytes())["data"]["question"] for file in folder.iterdir()]
    free = [each for each in records if each["categoryTitle"] == "Algorithms" and not each["isPaidOnly"]]
    plain = {each["titleSlug"] for each in free if not json.loads(each["metaData"]).get("manual")}
    slugs = {finding.task_id for finding in read(folder) if isinstance(finding, Problem)}
    assert len(slugs & plain) >= 0.95 * len(plain) > 0
    assert "number-of-islands" in slugs
    assert slugs <= {each["titleSlug"] for each in free}


@pytest.mark.slow
def test_real_solutions_that_leetcode_accepted_are_accepted(real_data, judge):
    problems = {f.task_id: f for f in read(real_data / "leetcode" / "graphql") if isinstance(f, Problem)}
    files = (real_data / "leetcode" / "samples").iterdir()
    samples = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
    verdicts = [judge(problems[s["task_id"]], s["solution"]).verdict for s in samples if s["published_pass"]]
    assert verdicts.count(Verdict.AC) >= 0.97 * len(verdicts) > 0
