from dataclasses import replace

from codearena_dmoj.llm.prompts import read_template
from codearena_dmoj.llm.questions import question_of
from codearena_dmoj.models import StoredProblem, Submission
from codearena_dmoj.problems.lookup import bundle_of
from codearena_dmoj.problems.storage import store_problem
from codearena_dmoj.rewards import Reward
from tests.codearena_dmoj.helpers import evaluate
from tests.contracts.contests import ContestContract
from tests.judge_executors import contest_problems as made


class TestStandalone(ContestContract):
    pass


def test_an_export_keeps_the_jurys_parts_and_the_page_shows_the_groups(run, client, tmp_path):
    problems = [replace(made.SUBTASKS, figures={"a.png": "AAAA"}), made.GUESS, made.divisor(made.KATTIS_C)]
    problems = [replace(problem, title="Title") for problem in problems]
    for problem in problems:
        store_problem("contest", problem, "hash")
    evaluate(run, tmp_path, "m", [{"task_id": "subtasks", "solution": made.sum_failing_on(4)}])
    run("export", tmp_path / "out")
    run("remove", "dataset", "contest", "--yes")
    run("import", "export", tmp_path / "out")
    assert list(map(bundle_of, StoredProblem.objects.order_by("id"))) == problems
    page = " ".join(client.get(f"/submissions/{Submission.objects.get().pk}/").content.decode().split())
    assert "<strong>50.0%</strong>" in page and "20.00 <small>of 20.00" in page


def test_a_partial_score_can_be_a_reward():
    reward = Reward({"subtasks": made.SUBTASKS, "files": made.IN_FILES}, {"partial_score": 1})
    replies = [made.sum_failing_on(2), made.SUM_IN_FILES]
    assert reward(completions=replies, task_id=["subtasks", "files"]) == [0.3, 1]


def test_a_prompt_asks_for_the_named_files_and_not_for_the_streams():
    asked = read_template().prompt_for(question_of(made.IN_FILES, "python")).partition("# Your problem")[2]
    assert "writes the file `output.txt`" in asked and "standard input" not in asked
