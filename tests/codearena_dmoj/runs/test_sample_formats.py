"""Files as other harnesses write them, with the keys that their sources give."""

import gzip
import json

import pytest

from codearena_dmoj.models import Submission
from tests.arena import SUM, WRONG, write_lines
from tests.codearena_dmoj.helpers import add_problem

PROMPTS = [f'def {name}(n):\n    """Return n times {n}, as a number."""\n' for n, name in enumerate("abc", 2)]
RIGHT, BAD = "    return 2 * n\n", "    return 0\n"


@pytest.fixture
def judged(run, tmp_path):
    def judged(content, *options, name="out.json", status=0):
        path = tmp_path / name
        if content is not None:
            write_lines(path, content) if name.endswith("l") else path.write_text(
                json.dumps(content, indent=4)
            )
        ran = run("evaluate", path, "--model", "m", "--json", *options, status=status)
        lines = map(json.loads, ran.stdout.splitlines())
        return ran.stderr if status else [(line["task_id"], line["verdict"]) for line in lines]

    return judged


@pytest.fixture
def humaneval(run, tmp_path):
    rows = [
        {
            "task_id": f"HumanEval/{at}",
            "prompt": PROMPTS[at],
            "entry_point": "abc"[at],
            "test": f"def check(f):\n    assert f(3) == {3 * (at + 2)}\n",
        }
        for at in (0, 1, 2)
    ]
    run("import", "humaneval", write_lines(tmp_path / "problems.jsonl", rows))


@pytest.fixture
def mbpp(run, tmp_path):
    row = {
        "task_id": 11,
        "text": "Double a number.",
        "code": "def a(n): pass",
        "test_list": ["assert a(2) == 4"],
    }
    run("import", "mbpp", write_lines(tmp_path / "mbpp.jsonl", [row]))
    add_problem(11)


def test_livecodebench_is_judged_by_the_code_that_it_took(judged):
    add_problem("abc1_a")
    row = {
        "question_id": "abc1_a",
        "output_list": [SUM, SUM],
        "code_list": [SUM, ""],
        "graded_list": [True, False],
    }
    assert judged([row]) == [("abc1_a", "AC"), ("abc1_a", "NC")]
    assert Submission.objects.last().metadata == {"output": SUM, "published_pass": False}


def test_bigcode_is_matched_by_its_prompts_even_from_the_middle_or_reworded(judged, humaneval):
    reworded = PROMPTS[2].replace("Return", "Give")
    found = judged(
        [[PROMPTS[0] + RIGHT, PROMPTS[0] + BAD], [PROMPTS[1] + BAD], [reworded + "    return 12"], ["x"]]
    )
    assert [verdict for _, verdict in found] == ["AC", "WA", "WA", "AC", None]
    assert judged([[PROMPTS[1] + BAD]]) == [("HumanEval/1", "WA")]


def test_bigcode_with_no_prompts_is_matched_in_order_only_if_the_counts_agree(judged):
    add_problem(10), add_problem(9)
    assert judged([[SUM], [WRONG]]) == [("9", "AC"), ("10", "WA")]
    assert "it has 1 lists, and the data set 2 problems" in judged([[SUM]], status=2)
    assert "list 2: this is not a sample" in judged([[SUM], [7]], status=2)


def test_an_evalplus_folder_is_read_in_the_order_of_its_numbers(judged, humaneval, tmp_path):
    (folder := tmp_path / "out" / "HumanEval_0").mkdir(parents=True)
    for name, body in {"10.py": BAD, "2.py": RIGHT, "._2.py": "\0"}.items():
        (folder / name).write_text(PROMPTS[0] + body)
    assert judged(None, name="out") == [("HumanEval/0", "AC"), ("HumanEval/0", "WA")]


def test_evalplus_results_are_judged_again(judged, humaneval):
    result = {
        "task_id": "HumanEval/0",
        "solution": PROMPTS[0] + BAD,
        "base_status": "pass",
        "base_fail_tests": [],
    }
    assert judged([{"date": "", "hash": "", "eval": {"HumanEval/0": [result]}}], name="r.jsonl") == [
        ("HumanEval/0", "WA")
    ]


def test_a_multipl_e_folder_is_read_without_its_verdicts(judged, humaneval, mbpp, tmp_path):
    (folder := tmp_path / "out").mkdir()
    own = {"language": "py", "prompt": PROMPTS[0], "tests": ""}
    files = {
        "HumanEval_0_a": {"name": "HumanEval_0_a", **own, "completions": [RIGHT, BAD]},
        "HumanEval_0_a.results": {"name": "HumanEval_0_a", **own, "results": []},
        "HumanEval_1_b": {"name": "HumanEval_1_b", **own, "language": "go_test.go", "completions": ["}"]},
        "mbpp_11_a": {"name": "mbpp_11_a", **own, "completions": [RIGHT]},
    }
    for name, content in files.items():
        (folder / f"{name}.json.gz").write_bytes(gzip.compress(json.dumps(content).encode()))
    assert judged(None, name="out") == [
        ("HumanEval/0", "AC"),
        ("HumanEval/0", "WA"),
        ("HumanEval/1", None),
        ("11", "AC"),
    ]


def test_lm_eval_logs_of_humaneval_and_mbpp(judged, humaneval, mbpp):
    whole = "def a(n): return n * 2"
    rows = [
        {
            "doc": {"task_id": "HumanEval/0"},
            "resps": [[RIGHT, BAD]],
            "filtered_resps": [[PROMPTS[0] + RIGHT, PROMPTS[0] + BAD]],
        },
        {"doc": {"task_id": "HumanEval/0"}, "resps": [[RIGHT]], "filtered_resps": [RIGHT]},
        {"doc": {"task_id": 11, "test_list": []}, "resps": [[whole]], "filtered_resps": [whole]},
    ]
    assert [verdict for _, verdict in judged(rows, name="samples_x.jsonl")] == ["AC", "WA", "AC", "AC"]


def test_a_batch_from_each_route_and_its_faults_are_no_attempts(judged, humaneval):
    def line(custom_id, status=200, **body):
        return {
            "id": "r",
            "custom_id": custom_id,
            "response": {"status_code": status, "body": body},
            "error": None,
        }

    def chat(text, reason="stop"):
        return {"message": {"content": text}, "finish_reason": reason}

    fenced = f"```python\n{PROMPTS[0]}{RIGHT}```"
    said = {"type": "message", "content": [{"type": "output_text", "text": fenced}]}
    rows = [
        line("HumanEval/0", choices=[chat(fenced), chat(None, "content_filter"), chat("No.")]),
        line("HumanEval/0-1", choices=[{"text": RIGHT, "finish_reason": "stop"}]),
        line("HumanEval_0_sample_2", output=[{"type": "reasoning"}, said], error=None),
        line("HumanEval_1", 500, error={"message": "Broken"}),
        {"custom_id": "HumanEval/2", "response": None, "error": {"code": "batch_expired", "message": "Late"}},
        line("request-1", choices=[chat(fenced)]),
    ]
    assert [verdict for _, verdict in judged(rows, name="b.jsonl")] == [
        "AC",
        None,
        "NC",
        "AC",
        "AC",
        None,
        None,
        None,
    ]
    assert Submission.objects.count() == 4
    assert "a batch's input" in judged(
        [{"custom_id": "1", "url": "/v1", "body": {}}], name="b.jsonl", status=2
    )
    assert "not that of a model's reply" in judged([line("1", choices=[7])], name="b.jsonl", status=2)
