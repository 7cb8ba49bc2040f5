import json

from codearena_dmoj.models import StoredProblem
from codearena_dmoj.problems.lookup import bundle_of
from tests.problem_importers.contests.packages import KATTIS, SUM, write

BUSY = "import time\nwhile time.process_time() < 0.05: pass\n" + SUM


def test_verify_reports_each_program_and_input_that_differs(run, tmp_path):
    files = {
        "submissions/accepted/hasty.py": "print(3)",
        "submissions/wrong_answer/right.py": SUM,
        "data/secret/small.in": "200 -196\n",
    }
    report = json.loads(
        run("import", "kattis", write(tmp_path / "sum", KATTIS | files), "--verify", "--json").stdout
    )
    assert [each["reason"] for each in report["suspect"]] == [
        "accepted/hasty.py should be AC, and is WA on case 2",
        "wrong_answer/right.py should be WA, and is AC",
        "its input validators give WA on case 3: AssertionError: too large",
    ]
    assert (report["jury_programs"], report["as_expected"], report["held_out"]) == (5, 3, [])


def test_the_time_limit_follows_from_the_accepted_programs_and_stays(run, tmp_path):
    untimed = KATTIS | {".timelimit": None, "problem.yaml": "limits: {time_multiplier: 100}"}
    write(tmp_path / "busy", untimed | {"submissions/accepted/busy.py": BUSY})
    write(tmp_path / "unsolved", untimed | {"submissions/accepted/sum.py": "print(0)"})
    first, second = (json.loads(run("import", "kattis", tmp_path, "--json").stdout) for _ in range(2))
    assert first["skipped"] == [
        {"id": "unsolved", "reason": "it states no time limit, and none of its accepted programs passes (WA)"}
    ]
    assert bundle_of(StoredProblem.objects.get()).limits.cpu_seconds >= 4 and second["unchanged"] == 1
