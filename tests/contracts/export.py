"""An export of either host rebuilds its ranking in a standalone arena. A host's tests supply `arena`."""

import json
import os
import sys

import pytest

from tests.arena import SUM, WRONG, Arena, apps_row


def standalone(folder):
    command = [sys.executable, "-m", "codearena_dmoj.cli.main"]
    environment = {**os.environ, "CODEARENA_HOME": str(folder / "home")}
    environment.pop("CODEARENA_DATABASE_URL", None)
    return Arena(command, "", "", folder, environment)


def round_trip(arena, dataset, folder):
    """Gives the ranking, and all the text that left the arena."""
    arena.run("export", folder / "out", "--dataset", dataset, "--format", "jsonl")
    other = standalone(folder)
    other.run("import", "export", folder / "out")
    (ranking,) = other.json_lines("ranking")
    assert arena.json_lines("ranking", "--dataset", dataset) == [ranking]
    board = {row["account"]: (row["solved"], row["attempted"]) for row in ranking}
    return board, "".join(path.read_text() for path in (folder / "out").iterdir())


class ExportContract:
    @pytest.mark.slow
    def test_an_export_gives_the_same_ranking_without_what_is_under_embargo(self, arena, tmp_path):
        fresh = apps_row(2, cases=[("1234000 567\n", "1234567\n")], solutions=json.dumps([f"{SUM} # SECRET"]))
        dataset, model = arena.new_dataset(apps_row(1), fresh), arena.new_account()
        rival = arena.new_name("rival")
        arena.submit(model, f"{dataset}1", f"{SUM} # open")
        arena.evaluate(
            rival,
            dataset,
            {"task_id": 1, "solution": WRONG},
            {"task_id": 1, "solution": SUM},
            {"task_id": 2, "solution": f"{SUM} # SECRET"},
        )
        arena.run("access", "--dataset", dataset, "--open")
        arena.run("access", f"{dataset}2", "--embargo-until", "2999-01-01")

        board, text = round_trip(arena, dataset, tmp_path)
        assert board == {model["name"]: (1, 1), rival: (1, 2)}
        assert "# open" in text
        assert [word for word in ("SECRET", "1234000", "1234567", model["token"]) if word in text] == []
