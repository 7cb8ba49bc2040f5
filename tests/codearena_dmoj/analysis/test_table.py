import csv
import json

import pytest

from codearena_dmoj.client import table
from codearena_dmoj.errors import Refused
from codearena_dmoj.models import Run
from tests.codearena_dmoj.helpers import add_problem, add_result

ODD = "=a_1|<b>&50%"


@pytest.fixture
def field(empty_home):
    one, two, other = add_problem(1), add_problem(2), add_problem(1, "mbpp")
    runs = (
        (ODD, "", {one: "AC", two: "WA"}),
        (ODD, "", {other: "AC"}),
        ("b", "cold", {one: "WA"}),
        ("b", "hot", {one: "AC", two: "AC"}),
    )
    for model, name, verdicts in runs:
        sent = [add_result(model, *each) for each in verdicts.items()]
        Run.objects.create(account=sent[0].account, name=name).submissions.add(*sent)


def test_a_model_has_one_row_unless_it_has_two_runs_on_a_data_set(run, field):
    assert run("table").stdout.splitlines()[:5] == [
        "| Model | apps pass@1 (n=2) | mbpp pass@1 (n=1) |",
        "| --- | ---: | ---: |",
        r"| =a\_1\|\<b\>\&50% | 50.0 [9.5, 90.5] | 100.0 [20.7, 100.0] |",
        "| b@cold | 0.0 [0.0, 79.3] (n=1) | - |",
        "| b@hot | 100.0 [34.2, 100.0] | - |",
    ]
    assert "\n| b | 100.0" in run("table", "--run", "hot").stdout
    assert "pass@5" in run("table", "-k", 5, status=2).stderr


def test_names_stay_text_in_latex_and_csv(run, field):
    escaped = r"=a\_1\textbar{}\textless{}b\textgreater{}\&50\% & 50.0 [9.5, 90.5] & 100.0 [20.7, 100.0] \\"
    assert escaped in run("table", "--format", "latex").stdout.splitlines()
    first, *_, last = csv.DictReader(run("table", "--format", "csv").stdout.splitlines())
    assert (first["model"], first["apps pass@1"], last["mbpp pass@1"]) == (f"'{ODD}", "0.5", "")


@pytest.mark.slow
def test_a_notebook_gets_the_same_rows(run, field):
    assert table(k=[1, 2], model="b") == json.loads(run("table", "--format", "json", "--model", "b").stdout)
    with pytest.raises(Refused, match=r"^There is no data set"):
        table(dataset="nope")
