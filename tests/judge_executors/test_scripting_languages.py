"""What JavaScript, TypeScript, Ruby and PHP code expects, beyond the conformance suite."""

from dataclasses import replace

import pytest

from judge_executors.drivers import driver_of, why_not_offered
from judge_executors.problem import Limits
from judge_executors.signature import Signature
from tests.judge_executors.conformance_problems import STDIO, TOTAL, function, function_problem
from tests.toolchains import skip_without

# Return the least of the numbers. State left by the first case would spoil the second.
LEAST = function_problem(
    Signature(function("findLeast", "int", nums="array<int>")), [([[3, 1, 2]], 1), ([[7, 5]], 5)]
)
# Return the different words, in order.
DISTINCT = function_problem(
    Signature(function("distinct", "list<string>", words="array<string>")),
    [([["7", "7", "a"]], ["7", "a"])],
)


@pytest.fixture
def judge(judge):
    def judge_if_installed(problem, source, language):
        skip_without(language)
        return judge(replace(problem, cases=problem.cases[:2]), source, language)

    return judge_if_installed


def js(body, before=""):
    return f"{before}\nvar findLeast = function(nums) {{ {body} }};"


def php(body, before=""):
    return f"{before}\nclass Solution {{ static $seen = []; function findLeast($nums) {{ {body} }} }}"


FILL_QUEUE = "nums.forEach((x) => queue.enqueue(x));"
ACCEPTED_FUNCTIONS = {
    "javascript": {
        "queues 6": js(f"const queue = new MinPriorityQueue(); {FILL_QUEUE} return queue.dequeue();"),
        "queues 5": js(f"const queue = new MinPriorityQueue(); {FILL_QUEUE} return queue.front().element;"),
        "own class of a supplied name": js("return new Heap().least(nums);", "class Heap { least = _.min }"),
        "module": 'import { min } from "lodash";\nexport const findLeast = (nums) => min(nums);',
        "clean state": js("seen.push(...nums); return BigInt(Math.min(...seen));", "const seen = [];"),
        "runs only once": js(
            "return nums.least();",
            'Object.defineProperty(Array.prototype, "least", { value() { return Math.min(...this); } });',
        ),
        "in a class": "class Solution { findLeast(nums) { return Math.min(...nums); } }",
    },
    "typescript": {
        "import": "import { AvlTree } from 'datastructures-js'; function findLeast(nums: number[]): number {"
        "const t = new AvlTree<number>(); nums.forEach((x) => t.insert(x)); return t.min().getValue() }",
        "queues": "export const findLeast = (nums: number[]): number => {"
        f"const queue = new PriorityQueue<number>((a, b) => a - b); {FILL_QUEUE} return queue.pop(); }};",
    },
    "ruby": {
        "set and prime": "def find_least(nums) = (nums.to_set | Set[Prime.first(9).last]).min",
        "clean state": "ALL = []\ndef find_least(a) = (ALL.concat(a) + (@b ||= a) + ($c ||= a)).min",
        "statement's name": "class Solution\ndef findLeast(nums) = nums.min\nend",
        "wraps a method": "class Array\nalias old_min min\ndef min = old_min\nend\ndef find_least(a) = a.min",
    },
    "php": {
        "clean state": php(
            "global $all; array_push($all, ...$nums); self::$seen[] = min($all); return min(self::$seen);",
            "\ufeff\n<?php declare(strict_types=1); $all = [];",
        ),
        "warnings and bcmath": php("echo $nums[9]; return bcadd(min($nums), mb_strlen(''));"),
    },
}
SUM = "console.log(text.split(' ').map(Number).reduce((a, b) => a + b))"
ACCEPTED_PROGRAMS = {
    "javascript": {
        "/dev/stdin": "if (require.main === module) {"
        f"text = require('fs').readFileSync('/dev/stdin', 'utf8'); {SUM} }}",
        "readline": "require('readline').createInterface({ input: process.stdin })"
        f".on('line', (text) => {SUM});",
        "module": f"import fs from 'node:fs'; const text = await fs.readFileSync(0, 'utf8'); {SUM}",
    },
    "typescript": {
        "stream": f"process.stdin.on('data', (data) => {{ const text = data.toString(); {SUM} }});",
    },
    "ruby": {
        "/dev/stdin": "require 'prime'\nputs File.read('/dev/stdin').split.sum(&:to_i)",
        "thread": "Thread.new { puts STDIN.read.split.sum(&:to_i) }.join",
    },
    "php": {
        "/dev/stdin": "<?php echo array_sum(explode(' ', file_get_contents('/dev/stdin')));",
        "no tag": "echo $unset, array_sum(explode(' ', fgets(fopen('php://stdin', 'r'))));",
        "readline": "<?php echo array_sum(explode(' ', readline()));",
    },
}


def rows(problem, table):
    return [
        pytest.param(problem, language, source, id=f"{language}: {name}")
        for language, sources in table.items()
        for name, source in sources.items()
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("problem", "language", "source"), rows(LEAST, ACCEPTED_FUNCTIONS) + rows(STDIO, ACCEPTED_PROGRAMS)
)
def test_usual_code_is_accepted(judge, problem, language, source):
    result = judge(problem, source, language)
    assert result.verdict == "AC", result


@pytest.mark.slow
def test_php_keys_that_look_like_numbers_stay_strings(judge):
    source = "class Solution { function distinct($words) { return array_keys(array_flip($words)); } }"
    assert judge(DISTINCT, source, "php").verdict == "AC"


@pytest.mark.slow
@pytest.mark.parametrize(("returned", "verdict"), [("{} : false", "AC"), ("true : undefined", "WA")])
def test_javascript_takes_an_object_for_true_but_not_a_missing_answer_for_false(judge, returned, verdict):
    problem = function_problem(Signature(function("isOdd", "bool", n="int")), [([1], True), ([2], False)])
    source = f"var isOdd = (n) => n % 2 ? {returned};"
    assert judge(problem, source, "javascript").verdict == verdict


@pytest.mark.slow
def test_a_typescript_type_error_is_a_compile_error(judge):
    result = judge(LEAST, "function findLeast(nums: number[]): number { return 'one'; }", "typescript")
    assert result.verdict == "CE"
    assert "error TS2322" in result.message


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "source", "feedback"),
    [
        ("javascript", js("return 1 + findLeast(nums);"), "RangeError"),
        ("javascript", "var other = 1;", "ReferenceError"),
        ("ruby", "def find_least(nums) = 1 + find_least(nums)", "SystemStackError"),
        ("php", php("return intdiv(1, 0);"), "DivisionByZeroError"),
    ],
)
def test_a_crash_is_named(judge, language, source, feedback):
    result = judge(replace(LEAST, cases=LEAST.cases[:1], limits=Limits()), source, language)
    assert (result.verdict, result.cases[0].feedback) == ("IR", feedback)


def test_javascript_is_not_offered_where_it_would_round():
    huge = function_problem(TOTAL.signature, [([[1]], 2**53 + 1)])
    offered = [
        name for name in ("javascript", "typescript", "ruby", "php") if not why_not_offered(huge, name)
    ]
    assert offered == ["ruby", "php"]


@pytest.mark.parametrize(
    ("name", "declared"),
    [("countKPairs", "count_k_pairs"), ("isBSTValid2", "is_bst_valid2"), ("get_root", "get_root")],
)
def test_ruby_names_are_in_snake_case_and_never_keywords(name, declared):
    signature = Signature(function(name, "int", maxSum="int", end="int"))
    assert f"def {declared}(max_sum, end_)" in driver_of("ruby").starter_code(signature)
