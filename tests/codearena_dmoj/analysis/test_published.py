import json

import numpy as np
import pytest

from tests.codearena_dmoj.caller import Caller
from tests.codearena_dmoj.helpers import add_problem, add_result, board
from tests.scoring.test_leaks import results

RATES = {"Strong": [1, 1, 0.9, 0.5], "middle": [1, 0.8, 0.2, 0], "weak": [0.5, 0.1, 0, 0]}


def rows_of(rates, prefix="T/", **facts):
    return [
        {"model": model, "task_id": f"{prefix}{number}", "pass_rate": rate, **facts}
        for model, own in rates.items()
        for number, rate in enumerate(own)
    ]


def leaky_rows():
    """m1 has seen the problems of January to April, and the weak pass T/239."""
    solved = results(10, 240)
    solved[1, :80], solved[:, 239] = True, np.arange(10) < 5
    rows = rows_of({f"m{row}": own for row, own in enumerate(solved.tolist())})
    return [row | {"date": f"2023-{number % 240 // 20 + 1:02}-15"} for number, row in enumerate(rows)]


@pytest.fixture
def load(run, tmp_path):
    def load(rows, *options):
        (file := tmp_path / "rows.json").write_text(json.dumps(rows))
        report = read(run, "import", "results", str(file), *options)
        assert report.pop("skipped") == report.pop("held_out") == []
        return report["imported"], report["updated"], report["unchanged"]

    return load


def read(run, *command):
    return json.loads(run(*command, "--json").stdout)


def field(run, *options):
    return {row["account"]: row for row in read(run, "ranking", "--published", *options)}


def test_published_results_are_a_field_of_their_own(run, load):
    add_result("Strong", add_problem("T/0"), "WA")
    before = board(run)
    assert field(run) == {} and read(run, "leaks", "--published") == []
    assert load(rows_of(RATES)) == (12, 0, 0)
    found = field(run)
    assert [(name, row["rank"], row["solved"], row["pass_rate"]) for name, row in found.items()] == [
        ("Strong", 1, 3.4, 0.85),
        ("middle", 2, 2, 0.5),
        ("weak", 3, 0.6, 0.15),
    ]
    assert found["weak"]["challenge"] == pytest.approx(5 * (0.5 * 0.5 / 3 + 0.1 * 1.1 / 3))
    assert all(row["rating_low"] < row["rating"] < row["rating_high"] for row in found.values())
    assert Caller("reader").read("published/ranking")["items"] == list(found.values())
    assert "rating_low" in run("ranking", "--published", "--format", "csv").stdout
    assert board(run) == before


def test_importing_again_doubles_nothing_and_bad_input_changes_nothing(run, load, tmp_path):
    load(rows_of(RATES))
    before = field(run)
    assert load(rows_of({name.upper(): own for name, own in RATES.items()}, "t/")[::-1]) == (0, 0, 12)
    (bad := tmp_path / "bad.json").write_text(json.dumps(rows_of({"new": [1, 85]})))
    assert "item 2" in run("import", "results", str(bad), status=2).stderr
    assert field(run) == before
    assert load(rows_of({"weak": [0.5, 1], "new": [1]}) + rows_of({"new": [0]})) == (1, 1, 1)
    assert [field(run)[name]["solved"] for name in ("weak", "new")] == [1.5, 0.5]


def test_data_sets_and_filters_narrow_the_field(run, load):
    load(rows_of(RATES, date="2023-05-01"), "--dataset", "Old")
    load(rows_of({"weak": [1]}, date="2024-05-01", difficulty="Hard"))
    assert [field(run)[name]["missed"] for name in ("weak", "middle")] == [0, 1]
    assert "different problems" in run("ranking", "--published").stdout
    assert field(run, "--dataset", "old")["weak"]["attempted"] == 4
    assert list(field(run, "--since", "2024-01-01")) == list(field(run, "--difficulty", "hard")) == ["weak"]
    assert "are: Old, results" in run("ranking", "--published", "--dataset", "x", status=2).stderr
    assert "no tags" in run("ranking", "--published", "--tag", "x", status=2).stderr

    assert read(run, "list", "published")[0] == {"dataset": "Old", "models": 3, "problems": 4, "results": 12}
    run("remove", "published", "old", status=2)
    run("remove", "published", "old", "--yes")
    assert [each["dataset"] for each in read(run, "list", "published")] == ["results"]
    assert list(field(run)) == ["weak"]


def test_a_judged_model_is_placed_where_task_ids_match(run, load):
    load(rows_of(RATES))
    for number, verdict in enumerate(["AC", "AC", "AC"]):
        add_result("mine", problem := add_problem(f"t/{number}"), verdict)
        add_result("weak", problem, "WA")
    add_result("mine", add_problem("elsewhere"), "WA")
    add_result("stranger", add_problem("unknown"))
    found = field(run, "--model", "mine", "--model", "weak")
    assert list(found)[2:] == ["middle", "weak", "weak (judged here)"]
    assert [found["mine"][key] for key in ("solved", "attempted", "judged_on")] == [3, 3, "apps"]
    assert "on 3 problems of apps" in run("ranking", "--published", "--model", "mine").stdout
    assert "mine" not in field(run)
    assert "no result here" in run("ranking", "--published", "--model", "stranger", status=2).stderr
    compared = read(run, "compare", "--published", "mine", "WEAK")
    assert (compared["second"], compared["problems"], compared["only_first_ids"]) == ("weak", 3, ["t/2"])


def test_a_number_matches_only_in_a_data_set_that_numbers_alike(run, load):
    add_result("mine", add_problem(2))
    load(rows_of(RATES, "") + rows_of(RATES, "abc_"), "--dataset", "contests")
    run("ranking", "--published", "--model", "mine", status=2)
    load(rows_of(RATES, "Apps/"), "--dataset", "apps+")
    assert field(run, "--model", "mine")["mine"]["attempted"] == 1


def test_two_published_models_are_compared(run, load):
    load(rows_of(RATES))
    found = read(run, "compare", "--published", "strong", "weak")
    assert (found["gap"], found["only_first_ids"], found["only_second_ids"]) == (
        pytest.approx(0.7),
        ["T/2", "T/3"],
        [],
    )
    assert "no published model" in run("compare", "--published", "weak", "nobody", status=2).stderr


def test_a_leak_and_a_broken_problem_are_found_in_a_published_field(run, load):
    load(leaky_rows())
    (found,) = read(run, "leaks", "--published")
    assert (found["account"], found["problems"]) == ("m1", [f"T/{number}" for number in range(80)])
    (evidence,) = found["evidence"]
    assert (evidence["cutoff"], evidence["solved"], len(evidence["months"])) == ("2023-04-15", 80, 12)
    assert Caller("reader").read("published/leak")["items"] == [found]
    assert read(run, "leaks") == read(run, "leaks", "--published", "--since", "2023-05-01") == []
    problems = read(run, "separation", "--published", "--since", "2023-05-01")
    assert [problems[-1][key] for key in ("task_id", "weak_pass_rate", "looks_broken")] == ["T/239", 1, True]
    assert "T/239" in run("separation", "--published").stdout.partition("look broken")[2]


def test_the_board_points_to_the_rating_and_explains_a_lone_model(run):
    problems = [add_problem(number) for number in range(4)]
    for problem, verdict in zip(problems, ["AC", "AC", "AC", "WA"], strict=True):
        add_result("first", problem, verdict)
    assert run("ranking").stdout.startswith("first has a pass rate of 75.0%")
    assert "Challenge Score is 0" in run("ranking").stdout
    for name in ("second", "third"):
        for problem in problems[:3]:
            add_result(name, problem, "WA")
    assert "attempted different problems" in run("ranking").stdout
    rows = Caller().read("ranking")["items"]
    assert rows == list(board(run).values()) and rows[0]["rating"] > 1500 > rows[1]["rating"]
    assert [(each["problem"], each["attempted"]) for each in read(run, "separation")] == [
        (f"apps{n}", 3) for n in range(3)
    ]
    for name in ("second", "third"):
        add_result(name, problems[3], "WA")
    assert "different problems" not in run("ranking").stdout
