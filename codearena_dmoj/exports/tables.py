"""The tables of an export. Writing, loading and the data card all follow these lists.

To export another field of a model, add its name to the list for those who may see it. A column added
later must not be required, or older exports would no longer load.
"""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter

from codearena_dmoj.exports.columns import (
    COUNT,
    EXACT_TEXT,
    FLAG,
    ID,
    NUMBER,
    TEXT,
    Column,
    Kind,
    copied,
    json_text,
    list_of,
    struct,
)
from codearena_dmoj.llm.replies import MAX_TURNS, Turn
from codearena_dmoj.models import Account, Run, StoredProblem, Submission, Transcript
from judge_executors.problem import Kind as ProblemKind
from judge_executors.results import Verdict


def _checked_turns(text: str) -> str:
    _TURNS.validate_json(text)
    return text


_TURNS: TypeAdapter[list[Turn]] = TypeAdapter(Annotated[list[Turn], Field(max_length=MAX_TURNS)])
TRAJECTORY = Kind(TEXT.arrow, Annotated[json_text(list).python, AfterValidator(_checked_turns)])
VERDICT = Kind(TEXT.arrow, Literal[tuple(verdict.value for verdict in Verdict)])
PROBLEM_KIND = Kind(TEXT.arrow, Literal[get_args(ProblemKind)])

PROBLEM = [
    *copied(StoredProblem, "dataset task_id title statement points", is_required=True),
    Column("kind", PROBLEM_KIND, is_required=True, field="kind"),
    *copied(StoredProblem, "url difficulty date case_count example_count base_case_count human_acceptance"),
    *copied(StoredProblem, "held_out is_curated embargo_until is_opened"),
    Column("tags", list_of(TEXT), field="tags"),
    Column("reference_times_ms", list_of(NUMBER), field="reference_times_ms"),
]
ACCOUNT = [*copied(Account, "name is_human is_ranked", is_required=True), *copied(Account, "training_cutoff")]

# As open as the ranking.
RESULT = [
    *copied(Submission, "language created_at", is_required=True),
    Column("verdict", VERDICT, field="verdict"),
    *copied(Submission, "is_solved passed total cpu_ms wall_ms memory_kb failure not_counted"),
    *copied(Submission, "passed_in_a_row partial_score failure_case judge time_method runtime"),
]
CASE_RESULT = [
    Column("verdict", VERDICT, is_required=True),
    Column("cpu_ms", NUMBER),
    Column("wall_ms", NUMBER),
    Column("memory_kb", COUNT),
    Column("share", NUMBER),
]
RUN = [*copied(Run, "model provider"), *copied(Run, "name prompt_version settings created_at voided", "run_")]
REPLY_FACTS = [
    *copied(Transcript, "sample prompt_version settings finish_reason is_truncated"),
    *copied(Transcript, "prompt_tokens completion_tokens reasoning_tokens latency_ms"),
]
# As open as the solution.
SOLUTION = copied(Submission, "source message metadata")
REPLY_TEXTS = [
    *copied(Transcript, "prompt reasoning reply"),
    Column("trajectory", TRAJECTORY, field="trajectory", is_json=True),
]
# As open as the solution and the tests both, since a program may print its input.
EVIDENCE = copied(Submission, "exception failure_message failure_evidence")
CASE_OUTPUT = [Column(name, TEXT) for name in ("feedback", "output", "stderr")]


@dataclass(frozen=True)
class Table:
    name: str
    about: str
    row: Kind

    @property
    def shape(self) -> type[BaseModel]:
        return self.row.python


def _table(name: str, about: str, *columns: Column) -> Table:
    return Table(name, about, struct(*columns))


def _required(name: str, kind: Kind) -> Column:
    return Column(name, kind, is_required=True)


PROBLEMS = _table(
    "problems",
    "a problem: its statement, its reference solutions, and how it is judged",
    _required("id", TEXT),
    *PROBLEM,
    Column("warning", TEXT),  # where release 0.1 said why a right answer might be refused
    Column("origin", TEXT),
    Column("starter_code", EXACT_TEXT),
    Column(
        "references",
        list_of(struct(_required("language", TEXT), _required("source", EXACT_TEXT), Column("name", TEXT))),
    ),
    Column("judging", json_text(dict)),
    Column("withheld", TEXT),
)
TESTS = _table(
    "tests",
    "a test case of a problem",
    _required("problem", TEXT),
    _required("number", COUNT),
    _required("is_example", FLAG),
    _required("input", EXACT_TEXT),
    _required("output", EXACT_TEXT),
    _required("other_outputs", list_of(EXACT_TEXT)),
    Column("provenance", json_text(dict)),
)
ACCOUNTS = _table("accounts", "a model or a person", *ACCOUNT)
JOBS = _table(
    "jobs",
    "a submission, with the model's reply and the result of each case, in the order of acceptance",
    _required("id", ID),
    _required("order", ID),
    _required("account", TEXT),
    _required("problem", TEXT),
    Column("dataset", TEXT),
    Column("task_id", TEXT),
    *RESULT,
    Column("time_state", TEXT),  # not loaded, or a rough time would be taken again
    Column("counted", FLAG),
    *SOLUTION,
    *EVIDENCE,
    Column("cases", list_of(struct(*CASE_RESULT, *CASE_OUTPUT))),
    Column(
        "growth", list_of(struct(_required("size", ID), Column("ms", NUMBER), Column("memory_kb", COUNT)))
    ),
    Column("examples", list_of(struct(*CASE_RESULT, *CASE_OUTPUT))),  # as open as the solution
    Column("run", ID),
    *RUN,
    *REPLY_FACTS,
    *REPLY_TEXTS,
    Column("withheld", TEXT),
)
RANKING = _table(
    "ranking",
    "an account's place on the overall board",
    _required("rank", COUNT),
    _required("account", TEXT),
    *(_required(name, NUMBER) for name in ("points", "challenge", "efficiency")),
    *(_required(name, COUNT) for name in ("solved", "attempted")),
    *(Column(name, NUMBER) for name in ("rating", "rating_low", "rating_high")),
)
TABLES = (PROBLEMS, TESTS, ACCOUNTS, JOBS, RANKING)
