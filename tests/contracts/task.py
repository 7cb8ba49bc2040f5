"""What holds of tasks on both hosts."""

from problem_importers.tasks import BUILTIN

COUNTER = BUILTIN / "concurrent_counter"


class TaskContract:
    def test_a_task_is_judged_and_ranked(self, arena):
        dataset, model = arena.new_name("set"), arena.new_name("model")
        arena.run("import", "tasks", COUNTER, "--dataset", dataset)
        arena.publish(dataset)
        right, unlocked = ((COUNTER / name / "counter.py").read_text() for name in ("reference", "starter"))
        sources = right, unlocked, right.replace("RLock", "Lock"), "# file: ../counter.py\n"
        samples = [{"task_id": COUNTER.name, "solution": source} for source in sources]
        lines = arena.evaluate(model, dataset, *samples)
        assert [(line["verdict"], line["passed"], line["failure"]) for line in lines] == [
            ("AC", 6, None),
            ("WA", 2, "race"),
            ("WA", 5, "deadlock"),
            ("CE", 0, "syntax_error"),
        ]
        assert arena.board(dataset) == {model: (0, 1, 1)}
        counts = "score", "max_score", "public_passed", "public_total", "hidden_passed", "hidden_total"
        assert [[lines[number][name] for name in counts] for number in (0, 1, 3)] == [
            [30, 30, 2, 2, 4, 4],
            [9, 30, 1, 2, 1, 4],
            [0, 30, 0, 2, 0, 4],
        ]
        assert all(test["time_ms"] > 0 for test in lines[0]["tests"][2:])
