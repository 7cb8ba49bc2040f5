"""How much of a submission a viewer gets, in the API and on the pages alike."""

from dataclasses import dataclass

from codearena_dmoj.access import rules
from codearena_dmoj.models import Account, Role, Submission
from judge_executors.results import FAULTS


@dataclass(frozen=True)
class Sight:
    shows_code: bool = False  # with its metadata, prompt and reply
    shows_message: bool = False  # the compiler's, or the cause of a fault
    printed_cases: int = 0  # how many of the first cases come with what the program printed
    is_showing: bool = False  # whether it costs the viewer their later attempts


def sight_of(viewer: Account, submission: Submission, wants_answers: bool) -> Sight:
    problem, is_own = submission.problem, submission.account == viewer
    shows_code = (is_own or wants_answers) and rules.may_see_solution(viewer, submission)
    harmless = problem.harmless_cases
    shows_all_output = shows_code and wants_answers and rules.may_see_tests(viewer, problem)
    printed = len(submission.cases) if shows_all_output else harmless * shows_code
    return Sight(
        shows_code=shows_code,
        shows_message=shows_code or (submission.verdict in FAULTS and viewer.has_role(Role.CURATOR)),
        printed_cases=printed,
        is_showing=(shows_code and not is_own) or printed > harmless,
    )
