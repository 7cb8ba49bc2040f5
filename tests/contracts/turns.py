"""What holds of runs of several turns on both hosts."""

import json
import os
import subprocess
import sys

import pytest

from tests.arena import SUM, apps_row
from tests.contracts.run import stored
from tests.provider import fenced

SUBTRACTS = fenced("a, b = map(int, input().split())\nprint(a - b)")


class TurnsContract:
    @pytest.fixture
    def dataset(self, arena):
        return arena.new_dataset(
            apps_row(1, "Print the sum.\n\n-----Examples-----\nInput\n1 2\n\nOutput\n3\n")
        )

    def test_the_standalone_command_runs_turns_against_a_url(self, arena, dataset, provider, tmp_path):
        account = arena.new_account()
        provider.play(SUBTRACTS, fenced(SUM))
        options = (
            f"--model m --account {account['name']} --base-url {provider.url} --dataset {dataset} --turns 3"
        )
        options += f" -j 1 --url {arena.url} --token {account['token']} --json"
        printed = subprocess.check_output(
            [sys.executable, "-m", "codearena_dmoj.cli.main", "run", *options.split()],
            env={**os.environ, "CODEARENA_HOME": str(tmp_path)},
        )
        assert json.loads(printed)["verdict"] == "AC"
        turns = stored(arena, dataset)[0]["job"]["trajectory"]
        assert [(turn["public_passed"], turn["public_total"]) for turn in turns] == [(0, 1), (1, 1)]
