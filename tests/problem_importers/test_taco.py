import datetime

from problem_importers import FORMATS
from tests.problem_importers.writing import apps_row, write_lines


def test_rows_are_numbered_from_0_and_keep_their_further_columns(tmp_path):
    row = apps_row(name=None, tags="['Greedy']", date="2019-12-31", time_limit="0.5 - 6 seconds")
    del row["problem_id"]
    rows = [row, row | {"date": None, "time_limit": "1 second", "difficulty": "UNKNOWN_DIFFICULTY"}]
    first, second = FORMATS["taco"](write_lines(tmp_path / "test.jsonl", rows))
    assert (first.task_id, first.tags, first.date) == ("0", ("Greedy",), datetime.date(2019, 12, 31))
    assert (second.task_id, second.date, second.difficulty) == ("1", None, "")
    assert (first.limits.cpu_seconds, second.limits.cpu_seconds, first.harness) == (6, 4, "apps")
