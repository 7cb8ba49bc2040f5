import datetime
import gzip
import json
import re

import pytest

from problem_importers import InputError
from problem_importers.results import Result, read

ROW = {
    "model": "m",
    "task_id": 7,
    "pass_rate": 0.3,
    "date": "2023-08-21",
    "difficulty": "Easy",
    "source": "AtCoder",
}
RESULT = Result("results", "m", "7", 0.3, datetime.date(2023, 8, 21), "easy", "atcoder")
PERFORMANCE = {
    "question_id": "7",
    "model": "m",
    "date": 1692576000000,
    "difficulty": "easy",
    "platform": "atcoder",
}


def results(tmp_path, name, content):
    text = content if isinstance(content, str) else json.dumps(content, indent=1)
    (file := tmp_path / name).parent.mkdir(exist_ok=True)
    file.write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())
    return list(read(file))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("rows.jsonl", f"\ufeff\r\n{json.dumps(ROW)}\r\n\r\n"),
        ("rows.json", json.dumps(ROW)),
        ("rows.json.gz", [ROW]),
        ("rows.csv", f"{';'.join(ROW)}\n{';'.join(map(str, ROW.values()))}"),
        (
            "rows.CSV",
            "\ufeffModel, Task_ID,pass_rate,date,difficulty,source,\r\n,,\r\n"
            "m ,7,0.3,2023-08-21,Easy,AtCoder,\r\n",
        ),
    ],
)
def test_plain_rows_are_read_however_they_are_saved(tmp_path, name, content):
    assert results(tmp_path, name, content) == [RESULT]


def test_blank_cells_are_missing_and_a_pass_may_be_true(tmp_path):
    found = results(tmp_path, "a.csv", "model,task_id,pass_rate,date\n4,x,TRUE,\n")
    assert found == [Result("results", "4", "x", 1)]


def test_eval_arena_names_its_data_set(tmp_path):
    row = json.dumps({"benchmark_id": "mbpp+", "model": "m", "example_id": "Mbpp/2", "pass1": 1, "count": 2})
    assert results(tmp_path, "a.json", f"{row}\n{row}\n") == [Result("mbpp+", "m", "Mbpp/2", 1)] * 2


def test_livecodebench_gives_percentages_and_a_file_for_each_scenario(tmp_path):
    document = {"models": [], "performances": [PERFORMANCE | {"pass@1": 30.0}]}
    assert results(tmp_path, "v5.json", document) == [RESULT._replace(dataset="livecodebench")]
    document["performances"] = [PERFORMANCE | {"Pass@1": 1, "Pass@1-COT": 90}]
    (found,) = results(tmp_path, "performances_execution.json", document)
    assert (found.dataset, found.pass_rate) == ("livecodebench-execution", 0.01)


def test_evalplus_needs_both_suites_and_names_a_model_by_its_file(tmp_path):
    def samples(*statuses):
        return {
            "eval": {"HumanEval/0": [{"base_status": base, "plus_status": plus} for base, plus in statuses]}
        }

    both = samples(("pass", "pass"), ("pass", "fail"), ("fail", "pass"), ("timeout", "fail"))
    results(tmp_path, "a-7.1b.eval_results.json", both)
    results(tmp_path, "b_eval_results.json", samples(("pass", None), ("fail", None)))
    old = {"nfiles": 1, "base": [["success", [1]]], "plus": [["success", [1]]]}
    results(tmp_path, "c/eval_results.json", {"eval": {"Mbpp/2": old}})
    results(tmp_path, "d_evalperf_results.brief.json", {"eval": {"Mbpp/2": {"pass@1": 80.0, "dps": 1}}})
    (tmp_path / "a-7.1b.jsonl").write_text('{"task_id": "HumanEval/0", "solution": ""}')
    assert [each[:4] for each in read(tmp_path)] == [
        ("humaneval+", "a-7.1b", "HumanEval/0", 0.25),
        ("humaneval", "b", "HumanEval/0", 0.5),
        ("mbpp+", "c", "Mbpp/2", 1),
        ("evalperf", "d", "Mbpp/2", 0.8),
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", [ROW | {"pass_rate": 85}], "less than or equal to 1"),
        ("a.jsonl", json.dumps(ROW | {"pass_rate": float("nan")}), '"pass_rate"'),
        ("a.json", [ROW | {"model": "a\0"}], "cannot be printed"),
        ("a.jsonl", json.dumps(ROW | {"task_id": "\ud800"}), '"task_id"'),
        ("a.json", [ROW | {"date": 20230821}], "like 2023-08-31"),
        (
            "a.json",
            [{"task_id": 1, "solution": ""}],
            'item 1: this is not a row of model, task_id and pass_rate: it has no "model"',
        ),
        ("a.json", '{"performances": [\n', "broken JSON"),
        ("a.json", {"performances": [3]}, "performance 1: this is not"),
        ("a.json", {"eval": {"Mbpp/2": []}}, "not a result of EvalPlus"),
        ("a.json", {"eval": {"Mbpp/2": 3}}, "not a result of EvalPlus"),
        ("results.json", {"m": {"pass@1": {"humaneval": 80}}}, "only each model's total"),
        ("a.csv", "model task_id pass_rate\nm 1 1\n", "with commas"),
        ("a.csv", "model,task_id,pass_rate\nm,1,0,5\n", "line 2: it has more cells"),
    ],
)
def test_bad_input_is_named(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        results(tmp_path, name, content)
