from concurrent.futures import ThreadPoolExecutor

from tests.arena import SUM, WRONG, apps_row, eventually

# A stock judge forbids sleeping.
SLOW = "import time\nend = time.time() + 1\nwhile time.time() < end: pass\n"


def test_two_judges_share_the_work_and_make_one_board(arena, service):
    dataset, model = arena.new_dataset(apps_row(1)), arena.new_name("model")
    # People, since the bridge keeps one of two judges free of models' work.
    code, solver, other = f"{dataset}1", arena.new_account("--human"), arena.new_account("--human")

    def judges_used_after_two_at_once():
        with ThreadPoolExecutor() as threads:
            judged = threads.map(arena.submit, (solver, other), (code, code), (SLOW + SUM, SLOW + WRONG))
            assert [each["verdict"] for each in judged] == ["AC", "WA"]
        judges = f"Submission.objects.filter(problem__code='{code}').values_list('judged_on')"
        return arena.python(f"answer = len(set({judges}))")

    service("start", "judge2")
    try:
        eventually(judges_used_after_two_at_once, 2)
        lines = arena.evaluate(model, dataset, *[{"task_id": 1, "solution": SUM}] * 4)
    finally:
        service("stop", "judge2")
    assert [line["verdict"] for line in lines] == ["AC"] * 4
    board = {solver["name"]: (1.67, 1, 1), model: (1.67, 1, 1), other["name"]: (0, 0, 1)}
    eventually(lambda: arena.board(dataset), board)
