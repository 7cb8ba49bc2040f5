"""What an agent can do. A tool's docstring is its description, which the model reads."""

from dataclasses import asdict
from typing import Annotated, Any

from pydantic import Field

from codearena_dmoj.agents.seats import Seat
from codearena_dmoj.common.storable import storable_text
from codearena_dmoj.errors import NotFound, Refused
from codearena_dmoj.llm.feedback import feedback_on
from codearena_dmoj.submissions.intake import language_named
from codearena_dmoj.wire.inputs import MAX_BATCH_SIZE, Name, NewSubmission
from codearena_dmoj.wire.replies import ProblemDetail
from judge_executors.drivers import driver_of
from judge_executors.executions import Executed, Execution
from judge_executors.languages import LANGUAGES
from judge_executors.results import JudgeFault
from judge_executors.shared_pool import shared_pool
from judge_executors.toolchains import missing_toolchain

MAX_PRINTED = 10_000  # bytes of each stream, so that runaway code does not fill the model's context
COMPILE_SECONDS = 60

# Only what is named here reaches the agent. A curator's view of a submission can quote a hidden case.
LISTED = {"id", "task_id", "dataset", "kind", "title", "difficulty", "tags", "points", "held_out"}
POSED = LISTED | {
    *("statement", "languages", "limits", "entry_point", "starter_files", "public_tests"),
    *("is_interactive", "input_file", "output_file", "has_seen_answers"),
}
RESULT = {
    *("id", "problem", "task_id", "language", "verdict", "passed", "total", "partial_score"),
    *("time_ms", "failure", "counted", "not_counted"),
}
DETAILED = RESULT | {"message", "task"}

Reply = dict[str, Any]
ProblemName = Annotated[Name, Field(description="Its id, or its task id if only one data set has that.")]
Limit = Annotated[int, Field(ge=1, le=MAX_BATCH_SIZE)]


class Tools:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat

    def list_problems(self, search: str = "", dataset: str = "", limit: Limit = 50, offset: int = 0) -> Reply:
        """Lists problems. `search` looks in titles and task ids. `count` is that of all pages."""
        page = self._seat.problems(search=search or None, dataset=dataset or None, limit=limit, offset=offset)
        return {"items": [each.model_dump(include=LISTED) for each in page.items], "count": page.count}

    def read_problem(self, problem: ProblemName, language: str = "python") -> Reply:
        """Gives the statement, the limits, the public examples, and the starter code in that language.

        The answer to the kind `stdio` is a whole program. To `function` and `script` it is the function or
        class that is asked for. To `task` it is the text of the one Python file, or several files, each
        after a line `# file: PATH`, or a unified diff against the starter files.
        """
        detail, language = self._offered(problem, language)
        starter_code = detail.starter_code if language == "python" else ""
        if detail.signature and not starter_code:
            starter_code = driver_of(language).starter_code(detail.signature)
        examples = [{"input": each.input, "output": each.output} for each in detail.examples]
        return detail.model_dump(include=POSED) | {"starter_code": starter_code, "examples": examples}

    def run_public_tests(self, problem: ProblemName, language: str, source: str) -> Reply:
        """Runs an answer on the problem's public tests, and shows what fails. It is no attempt."""
        detail, language = self._offered(problem, language)
        public = self._seat.public_part(detail.id)
        return asdict(feedback_on(storable_text(source), _installed(language), public, shared_pool()))

    def run_code(self, language: str, source: str, stdin: str = "") -> Reply:
        """Runs a whole program on your own input, for up to 10 seconds. It is no attempt.

        To try a function, add code that calls it. `exit_status` is null if the time ran out.
        """
        execution = Execution(
            _installed(language_named(language)),
            storable_text(source),
            stdin.encode(errors="replace"),
            compile_seconds=COMPILE_SECONDS,
        )
        result = shared_pool().submit(execution).result()
        if not isinstance(result, Executed):
            raise JudgeFault(f"The judge failed: {result.message}")
        step = result.running or result.compiling
        return {
            "compiled": bool(result.running),
            "exit_status": step.exit_status,
            "seconds": step.seconds,
            "stdout": step.stdout[:MAX_PRINTED].decode(errors="replace"),
            "stderr": step.stderr[-MAX_PRINTED:].decode(errors="replace"),
            "is_cut": max(len(step.stdout), len(step.stderr)) > MAX_PRINTED,
        }

    def submit(self, problem: ProblemName, language: str, source: str) -> Reply:
        """Judges an answer on all tests, and returns when the result is on the board.

        Only a model's first attempt at a problem counts, so try the code first. `source` is bare code, with
        no Markdown. The verdict AC means solved. IE is a fault of the judge, and uses up nothing.
        """
        submission_id = self._seat.submit(NewSubmission(problem=problem, language=language, source=source))
        return self._seat.result(submission_id).model_dump(include=DETAILED)

    def list_submissions(
        self, problem: ProblemName | None = None, limit: Limit = 50, offset: int = 0
    ) -> Reply:
        """Lists your submissions, oldest first. `counted` marks those that are on the board."""
        page = self._seat.submissions(problem=problem, limit=limit, offset=offset)
        return {"items": [each.model_dump(include=RESULT) for each in page.items], "count": page.count}

    def read_submission(self, id: int) -> Reply:
        """Gives the result and the code of one of your submissions."""
        if not self._seat.submissions(id=[id]).count:
            raise NotFound(f"You have no submission {id}.")
        return self._seat.result(id).model_dump(include=DETAILED | {"source"})

    def _offered(self, problem: str, spelling: str) -> tuple[ProblemDetail, str]:
        detail, language = self._seat.problem(problem), language_named(spelling)
        if language not in detail.languages:
            raise Refused(f"{problem} is not offered in {language}. Use: {', '.join(detail.languages)}.")
        return detail, language


def _installed(language: str) -> str:
    if cause := missing_toolchain(LANGUAGES[language]):
        raise Refused(cause)
    return language
