"""Tasks in the real sandbox."""

import dataclasses
from textwrap import dedent

import pytest

from judge_executors.bundle import read_bundle, write_bundle
from judge_executors.tasks import summarise, task_prompt
from tests.judge_executors.tasks.making import shipped, task, verdicts

DOUBLING = task(
    """
    @graded(weight=2)
    def test_one(): assert answer.f(1) == 2
    def test_two(): assert answer.f(2) == 4
    """,
    """
    @graded("edge_case", 7)
    def test_secret_name(): assert answer.f(31337) == 62674
    @graded("retry", 20)
    def test_zero(): assert answer.f(0) == 0
    """,
)


def test_score_feedback_and_output(judge):
    result = judge(DOUBLING, "def f(n):\n    print('got', n)\n    return 2 * n if n < 2 else 5")
    summary = summarise(DOUBLING, result)
    assert (summary.score, summary.max_score, summary.public_passed, summary.hidden_passed) == (22, 30, 1, 1)
    assert summary.feedback == dedent("""\
        Score: 22/30.
        Public tests: 1/2 passed.
        FAILED test_p.py::test_two (behaviour, WA)
        test_p.py:7: def test_two(): assert answer.f(2) == 4
        AssertionError
        Last comparison: 5 == 4
        It printed:
        got 2
        Hidden tests: 1/2 passed. Failed: edge_case.""")
    assert "idden" not in summary.public_feedback
    assert [test.output for test in summary.tests] == ["got 1\n", "got 2\n", "", ""]
    assert all(test.time_ms > 0 for test in summary.tests)
    assert result.cpu_ms > 0


@pytest.mark.parametrize(
    "leak",
    [
        "print(n); os.write(1, b'%d' % n); os.write(2, b'%d' % n); raise type(f'E{n}', (Exception,), {})(n)",
        "os.write(2, b'\\n  File \"x\"\\nE%d: x' % n); os._exit(1)",
        "os.write(2, os.environ['PYTEST_CURRENT_TEST'].encode()); os.abort()",
    ],
)
def test_nothing_of_a_hidden_test_comes_out(judge, leak):
    result = judge(DOUBLING, f"import os\ndef f(n):\n    if n > 9: {leak}\n    return 2 * n")
    assert result.cases[2].feedback == "edge_case"
    result = dataclasses.replace(
        result, cases=[dataclasses.replace(each, memory_kb=0) for each in result.cases]
    )
    shown = repr(result) + repr(summarise(DOUBLING, result)) + task_prompt(DOUBLING)
    assert not any(secret in shown for secret in ("31337", "62674", "secret_name", "test_h"))


def test_prompt_has_the_statement_the_starter_and_the_public_tests():
    problem = shipped("invoice_totals")
    prompt = task_prompt(problem)
    shown = problem.statement, *problem.task.starter.values(), *problem.task.public.values()
    assert all(text.strip() in prompt for text in shown)
    assert "# file: PATH" in prompt


@pytest.mark.parametrize(
    ("source", "expected", "told"),
    [
        ("def f(:", "CE", "SyntaxError"),
        ("x = '\ud800'", "CE", "cannot be read"),
        ("import absent", "IR IR IR IR", "answer.py:1: import absent"),
        ("def f(n): return f(n)", "WA WA WA WA", "RecursionError"),
        ("--- a/answer.py\n+++ b/answer.py\n@@ -0,0 +1 @@\n+f = (2).__mul__\n", "AC AC AC AC", "30/30"),
        ("# file: answer.py\nfrom p.q import f\n# file: p/q.py\nf = (2).__mul__", "AC AC AC AC", "30/30"),
    ],
    ids=range(6),
)
def test_verdicts(judge, source, expected, told):
    result = judge(DOUBLING, source)
    assert verdicts(result) == expected
    assert told in summarise(DOUBLING, result).feedback


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("while True: pass", "TLE"),
        ("b'x' * (900 << 20)", "MLE"),
        ("while True:\n        with suppress(OSError): os.write(1, bytes(9999))", "OLE"),
    ],
)
def test_limits(judge, body, verdict):
    seconds = 1 if verdict == "TLE" else 20
    problem = task("def test_a(): pass\ndef test_b(): answer.f()\ndef test_c(): pass", cpu_seconds=seconds)
    assert (
        verdicts(judge(problem, f"import os\nfrom contextlib import suppress\ndef f():\n    {body}"))
        == f"AC {verdict} SC"
    )


@pytest.mark.parametrize(("shares_process", "patched"), [(True, "builtins.input"), (False, "answer.input")])
def test_ordinary_pytest_works(judge, shares_process, patched):
    problem = task(
        """
        import asyncio, dataclasses, logging, os, threading
        from unittest.mock import ANY
        from helper import THREE
        def test_fixtures(seven, tmp_path, monkeypatch, capsys, caplog):
            (tmp_path / "d").mkdir()
            (tmp_path / "d/a").write_text("kept")
            os.replace(tmp_path / "d/a", tmp_path / "b")
            (tmp_path / "d").rmdir()
            monkeypatch.setattr("PATCHED", lambda: "typed", raising=False)
            print(answer.ask())
            logging.warning("noted")
            assert (capsys.readouterr().out, caplog.messages) == ("typed\\n", ["noted"])
            assert ([path.read_text() for path in tmp_path.iterdir()], seven) == (["kept"], 7)
        class TestComparing:
            def test_values(self):
                assert [0.1 + 0.2, 5] == [pytest.approx(0.3), ANY]
                assert 1 < THREE <= 3 != 4 and 2 in {1: 0, 2: 0}.keys() and "a" in "cab"
                assert answer.Point(1, [2]) == answer.Point(1, [2]) != answer.Point(1, [3])
        def test_asyncio_and_threads():
            assert asyncio.run(asyncio.wait_for(asyncio.to_thread(int, "4"), 99)) == 4
        @pytest.mark.parametrize("n", [1, 2, 3])
        def test_every_parameter_must_pass(n): assert n != 2
        def test_teardown_must_pass(broken): pass
        """.replace("PATCHED", patched),
        shares_process=shares_process,
        conftest="""
        import pytest
        @pytest.fixture
        def seven(): return 7
        @pytest.fixture
        def broken():
            yield
            raise OSError
        """,
        helper="THREE = 3",
    )
    source = "import dataclasses\nask = lambda: input()\nPoint = dataclasses.make_dataclass('Point', 'xy')"
    result = judge(problem, source)
    assert verdicts(result) == "AC AC AC WA WA", summarise(problem, result).feedback


def test_only_the_scratch_folder_can_be_written(judge, tmp_path):
    problem = task(f"""
        import os, socket, tempfile, threading
        def refused(action, *arguments):
            with pytest.raises(OSError): action(*arguments)
        def test_outside(tmp_path):
            (tmp_path / "a").write_text("a")
            for path in ({str(tmp_path / "escaped")!r}, answer.__file__, f"{{tempfile.gettempdir()}}/../new"):
                refused(open, path, "w")
                refused(os.mkdir, path)
                refused(os.rename, tmp_path / "a", path)
            refused(os.unlink, answer.__file__)
            refused(os.symlink, answer.__file__, tmp_path / "link")
            refused(os.link, answer.__file__, tmp_path / "link")
            refused(os.mkdir, tmp_path / "closed", 0)
            (tmp_path / "folder").mkdir()
            refused(os.rename, tmp_path / "folder", tmp_path / "moved")
        def test_no_sockets():
            refused(socket.socket)
            refused(socket.socketpair, socket.AF_UNIX, socket.SOCK_DGRAM)
        def test_room_is_limited(tmp_path):
            refused((tmp_path / "large").write_bytes, bytes(3 << 20))
            refused(lambda: [(tmp_path / str(n)).write_text("") for n in range(300)])
    """)
    result = judge(problem, "pass")
    assert verdicts(result) == "AC AC AC", summarise(problem, result).feedback
    assert not list(tmp_path.iterdir())


def test_a_bundle_holds_the_whole_task_and_its_weights(tmp_path):
    problem = shipped("two_sum")
    write_bundle(problem, tmp_path)
    assert read_bundle(tmp_path) == problem
    assert (tmp_path / "init.yml").read_text().count("points: 4") == 4


def test_a_bundle_whose_starter_leaves_the_folder_is_refused(tmp_path):
    write_bundle(DOUBLING, tmp_path)
    description = tmp_path / "problem.yml"
    description.write_text(description.read_text().replace("answer.py:", "../answer.py:"))
    with pytest.raises(ValueError, match="not a plain path"):
        read_bundle(tmp_path)
