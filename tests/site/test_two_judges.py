from tests.arena import SUM, WRONG, apps_row, eventually

# A stock judge forbids sleeping.
SLOW = "import time\nend = time.time() + 0.7\nwhile time.time() < end: pass\n"


def test_two_judges_share_the_work_and_make_one_board(arena, service):
    service("start", "judge2")
    try:
        dataset = arena.new_dataset(apps_row(1))
        judges_of_it = f"answer = Problem.objects.get(code='{dataset}1').judges.filter(online=True).count()"
        eventually(lambda: arena.python(judges_of_it), 2)
        accounts = [arena.new_account(), arena.new_account()]
        for account, source in [*zip(accounts, (SUM, WRONG), strict=True)] * 2:
            body = {"problem": f"{dataset}1", "language": "python", "source": SLOW + source}
            assert arena.request("POST", "submission", account["token"], json=body).status_code == 200
        model = arena.new_name("model")
        lines = arena.evaluate(model, dataset, *[{"task_id": 1, "solution": SUM}] * 4)
    finally:
        service("stop", "judge2")
    assert [line["verdict"] for line in lines] == ["AC"] * 4
    solver, other = (account["name"] for account in accounts)
    board = {solver: (1.67, 1, 1), model: (1.67, 1, 1), other: (0, 0, 1)}
    eventually(lambda: arena.board(dataset), board)
    judged_on = f"Submission.objects.filter(problem__code='{dataset}1').values_list('judged_on')"
    assert arena.python(f"answer = len(set({judged_on}))") == 2
