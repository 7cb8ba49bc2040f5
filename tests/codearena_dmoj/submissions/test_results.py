from codearena_dmoj.submissions.results import result_columns
from judge_executors.results import CaseResult, Result, Verdict


def test_what_a_case_printed_is_stored_as_every_database_takes_it():
    case = CaseResult(Verdict.WA, cpu_ms=1.5, feedback="\ud800", output="a\0b", stderr="\0")
    assert result_columns(Result.of_cases([case]), 1, "judge")["cases"] == [
        {"verdict": "WA", "cpu_ms": 1.5, "feedback": "?", "output": "a\ufffdb", "stderr": "\ufffd"}
    ]
