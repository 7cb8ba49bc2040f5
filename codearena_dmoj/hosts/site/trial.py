"""Proof of the whole path: each judge gets a right and a wrong answer of each kind, through the bridge.

The problems stay on the site, private, so that a judge with no watchdog has them after its next scan.
"""

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from judge import models as site

from codearena_dmoj.hosts.diagnosis import Diagnosis, fault, some_of, sound
from codearena_dmoj.hosts.site import bridge, judges
from codearena_dmoj.hosts.site.problems import problems_folder
from judge_executors.bundle import write_bundle
from judge_executors.problem import Case, Grade, Problem, Script, Task
from judge_executors.signature import Function, Parameter, Signature

ANNOUNCE_SECONDS, JUDGE_SECONDS, POLL_SECONDS = 15, 90, 0.2
FACTORS = {"AC": 2, "WA": 3}  # by the verdict that an answer with this factor must get
DOUBLE = "def double(x):\n    return {factor} * x\n"
TEST = "test_double.py::test_double"
TEST_FILE = "from double import double\n\n\ndef test_double():\n    assert double(21) == 42\n"


class Trial(NamedTuple):
    problem: Problem
    answer: str

    @property
    def code(self) -> str:
        return f"codearena{self.problem.kind}"


def _doubling(case: Case, **fields: object) -> Problem:
    return Problem("double", "Double a number.", (case,), **fields)  # type: ignore[arg-type]


TRIALS = (
    Trial(_doubling(Case("21\n", "42\n")), "print({factor} * int(input()))\n"),
    Trial(
        _doubling(
            Case("[21]", "42"),
            kind="function",
            signature=Signature(Function("double", (Parameter("x", "int"),), "int")),
        ),
        "class Solution:\n    def double(self, x):\n        return {factor} * x\n",
    ),
    Trial(_doubling(Case("assert double(21) == 42"), kind="script", script=Script("double")), DOUBLE),
    Trial(
        _doubling(
            Case(TEST),
            kind="task",
            example_count=1,
            task=Task({"double.py": "pass\n"}, {"test_double.py": TEST_FILE}, {}, {TEST: Grade()}, False),
        ),
        DOUBLE,
    ),
)
CODES = [trial.code for trial in TRIALS]


def judge_each_kind() -> Iterator[Diagnosis]:
    online = list(judges.online().filter(runtimes__key="PY3"))
    if not online:
        yield fault("W007", "No judge offers PY3, so no problem was judged.", "Install it beside a judge.")
        return
    for trial in TRIALS:
        _put_on_the_site(trial)
    judges.ask_and_wait()
    _wait(
        lambda: all(each.problems.filter(code__in=CODES).count() == len(CODES) for each in online),
        ANNOUNCE_SECONDS,
    )
    for judge in online:
        yield from _try(judge)


def _put_on_the_site(trial: Trial) -> None:
    """The row comes first, as the site links a judge's folder only to a row."""
    judges.private_problem(trial.code)
    write_bundle(trial.problem, problems_folder() / trial.code)


def _try(judge: site.Judge) -> Iterator[Diagnosis]:
    offered = {problem.code: problem for problem in judge.problems.filter(code__in=CODES)}
    if len(offered) < len(CODES):
        yield fault(
            "W007",
            f"{judge.name} did not notice the arena's test problems, so it judged none.",
            "Let its problem_storage_globs cover DMOJ_PROBLEM_DATA_ROOT, send it SIGUSR2, and check again.",
        )
        return
    is_untouched = judges.answer_of(judge) == judges.ABSENT
    trials = TRIALS[:1] if is_untouched else TRIALS
    python, sent = site.Language.objects.get(key="PY3"), []
    try:
        for trial in trials:
            for verdict, factor in FACTORS.items():
                submission = judges.new_submission(
                    offered[trial.code], python, trial.answer.format(factor=factor)
                )
                sent.append((trial.problem.kind, verdict, submission))
                submission.judge(judge_id=judge.name)
        all_sent = site.Submission.objects.filter(id__in=[submission.pk for *_, submission in sent])
        _wait(lambda: not all_sent.filter(result=None).exists(), JUDGE_SECONDS)
        causes = [cause for each in sent if (cause := _why_failed(*each))]
    finally:
        bridge.delete(site.Submission.objects.filter(id__in=[submission.pk for *_, submission in sent]))
    if causes:
        message = f"{judge.name} judges wrongly: {some_of(causes)}."
        yield fault("E009", message, "Read its log. Give it the same release of CodeArena as the site has.")
    else:
        kinds = ", ".join(trial.problem.kind for trial in trials)
        rest = " The other kinds need the package beside it." if is_untouched else ""
        yield sound(f"{judge.name} judged a right and a wrong answer through the bridge: {kinds}.{rest}")


def _why_failed(kind: str, expected: str, submission: site.Submission) -> str | None:
    submission.refresh_from_db()
    if submission.result == expected:
        return None
    said = "".join(f" ({line[:200]})" for line in (submission.error or "").strip().splitlines()[-1:])
    return f"{kind} got {submission.result or f'no verdict in {JUDGE_SECONDS} s'} for {expected}{said}"


def _wait(is_done: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not is_done() and time.monotonic() < deadline:
        time.sleep(POLL_SECONDS)
