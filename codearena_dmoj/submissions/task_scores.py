"""A task's weighted score, from a stored submission."""

from codearena_dmoj.client.replies import TaskScore, TaskTestOutcome
from codearena_dmoj.models import StoredProblem, Submission
from codearena_dmoj.problems.finding import bundle_of
from judge_executors.results import FAULTS, CaseResult, Result, Verdict
from judge_executors.tasks import summarise


def task_score(submission: Submission, problem: StoredProblem, shows_output: bool) -> TaskScore | None:
    """None unless it is a judged answer to a task. Public tests run apart, so their output is harmless."""
    if problem.kind != "task" or submission.verdict in (None, *FAULTS):
        return None
    bundle = bundle_of(problem)
    if not bundle or len(submission.cases) not in (0, len(bundle.cases)):  # a site may stop early
        return None
    cases = tuple(CaseResult(**case | {"verdict": Verdict(case["verdict"])}) for case in submission.cases)
    summary = summarise(bundle, Result(Verdict(submission.verdict), cases))
    tests = [
        TaskTestOutcome(
            **vars(test) | ({} if shows_output and test.name else {"output": None, "error": None})
        )
        for test in summary.tests
    ]
    return TaskScore.model_validate(vars(summary) | {"tests": tests})
