import json
import shutil

import pytest

from codearena_dmoj.core.host import current_host
from codearena_dmoj.models import Account, StoredProblem, Submission
from judge_executors.problem import Case, Limits
from tests.arena import SUM, WRONG, write_lines
from tests.codearena_dmoj.helpers import add_problem, board, evaluate

C_SUM = '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d", a + b); }'


def test_each_verdict_stays_with_its_sample_and_the_run_goes_on(run, tmp_path):
    add_problem(1, cases=(Case("1 2\n", "3\n"),), limits=Limits(1, 128 * 1024))
    sources = {
        "TLE": "while True: pass",
        "MLE": "a = []\nwhile True: a.append(b'x' * 10**7)",
        "OLE": "while True: print('x' * 10**6)",
        "IR": "1 / 0",
        "CE": "def",
        "NC": " \n",
        "WA": WRONG,
        "AC": SUM,
    }
    lines = evaluate(
        run, tmp_path, "m", [{"task_id": 1, "solution": code} for code in sources.values()], "-j", 3
    )
    assert [line["verdict"] for line in lines] == list(sources)
    assert [bool(line["failure"]) for line in lines] == [True] * 7 + [False]


def test_code_cases_and_metadata_are_stored(run, tmp_path):
    add_problem(1)
    sample = {"task_id": 1, "solution": C_SUM, "language": "C", "seed": 7, "odd": [float("nan"), "\0\ud800"]}
    evaluate(run, tmp_path, "m", [sample])
    stored = Submission.objects.get()
    assert (stored.source, stored.language) == (C_SUM, "c")
    assert stored.metadata == {"seed": 7, "odd": ["nan", "\ufffd?"]}
    assert [(case["verdict"], case["output"]) for case in stored.cases] == [("AC", "3"), ("AC", "12")]


def test_equal_lines_are_separate_samples_and_a_longer_file_is_another_run(run, tmp_path):
    add_problem(1)
    sample = {"task_id": 1, "solution": SUM}
    for count, stored in ((2, 2), (2, 2), (3, 5)):
        assert (len(evaluate(run, tmp_path, "m", [sample] * count)), Submission.objects.count()) == (
            count,
            stored,
        )


def test_a_file_as_windows_saves_it_is_the_same_file(run, tmp_path):
    add_problem(1)
    clean = evaluate(run, tmp_path, "m", [{"task_id": 1, "solution": SUM, "language": "python"}])
    line = json.dumps({"task_id": "1", "solution": SUM, "language": "Python 3"})
    (tmp_path / "saved.jsonl").write_bytes(f"\ufeff\r\n{line}\r\n\r\n".encode())
    assert [json.loads(run("evaluate", tmp_path / "saved.jsonl", "--model", "M", "--json").stdout)] == clean
    assert Submission.objects.count() == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"task_id": 1, "solution": ', "broken JSON"),
        ('{"task_id": 1}', "no code found"),
        ('{"solution": "x"}', 'it has no "task_id"'),
        ('{"task_id": 1, "solution": "x", "language": "cobol"}', "unknown language 'cobol'"),
        ('{"task_id": 2, "solution": "x"}', "ambiguous: it is in apps and other. Choose with --dataset"),
    ],
)
def test_a_bad_line_stops_everything_before_it_starts(run, tmp_path, line, cause):
    for task_id, dataset in [(1, "apps"), (2, "apps"), (2, "other")]:
        add_problem(task_id, dataset)
    path = tmp_path / "samples.jsonl"
    path.write_text(f"{json.dumps({'task_id': 1, 'solution': SUM})}\n{line}\n")
    message = run("evaluate", path, "--model", "m", status=2).stderr
    assert f"{path}, line 2: " in message
    assert cause in message
    assert not Account.objects.exists()


@pytest.mark.parametrize("field", ["solution", "completion", "response"])
def test_code_past_the_limit_is_a_failed_attempt(run, tmp_path, field):
    add_problem(1)
    codes = f"{SUM}\n#{'x' * 300_000}", SUM
    lines = evaluate(run, tmp_path, "m", [{"task_id": 1, field: code} for code in codes])
    assert [(line["verdict"], line["failure"]) for line in lines] == [("CE", "too_long"), ("AC", None)]
    assert (board(run)["m"]["solved"], board(run)["m"]["attempted"]) == (0, 1)


def test_a_filtered_reply_is_no_attempt_and_a_solution_loses_its_fence(run, tmp_path):
    add_problem(1)
    samples = [{"response": None, "finish_reason": "content_filter"}, {"solution": f"```py\n{SUM}\n```</s>"}]
    lines = evaluate(run, tmp_path, "m", [{"task_id": 1, **each} for each in samples])
    assert [line["verdict"] for line in lines] == [None, "AC"] and "filter" in lines[0]["cause"]
    assert board(run)["m"]["solved"] == 1


def test_a_broken_set_up_gives_no_score_and_uses_up_nothing(run, tmp_path):
    folder = current_host().bundle_folder(add_problem("lost", statement="Its tests go missing.").code)
    shutil.move(folder, tmp_path / "away")
    samples = write_lines(tmp_path / "lost.jsonl", [{"task_id": "lost", "solution": SUM}])
    message = run("evaluate", samples, "--model", "m", status=1).stderr
    assert "cannot be read" in message
    assert "there is no score" in message
    assert board(run) == {}

    shutil.move(tmp_path / "away", folder)
    assert "1 of 1 samples accepted" in run("evaluate", samples, "--model", "m").stdout
    assert Submission.objects.count() == 1


def test_timed_references_give_a_beyond_score(run, tmp_path):
    add_problem(1)
    StoredProblem.objects.update(reference_times_ms=[5000, 9000])
    lines = evaluate(run, tmp_path, "m", [{"task_id": 1, "solution": code} for code in (SUM, WRONG)])
    assert [line["beyond"] for line in lines] == [1, 0]
