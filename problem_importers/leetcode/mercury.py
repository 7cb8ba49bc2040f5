"""Mercury (Du et al., 2024): LeetCode problems with generated tests, and many solutions to compare with."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, AliasChoices, AliasPath, BaseModel, BeforeValidator, Field, TypeAdapter

from judge_executors.problem import Problem, Reference
from judge_executors.signature import Signature
from problem_importers.findings import Finding
from problem_importers.leetcode import statements
from problem_importers.leetcode.common import Slug, Tag, function_problem, human_acceptance, stub_signature
from problem_importers.leetcode.examples import example_cases
from problem_importers.leetcode.generated_tests import as_finding, problem_with_tests
from problem_importers.leetcode.mercury_hooks import UNKNOWN_CONVERSION, Hooks
from problem_importers.leetcode.records import read_records
from problem_importers.python_code import with_unix_lines
from problem_importers.python_signatures import fit_to_cases
from problem_importers.records import Named, embedded_json, findings_in


def _unless_missing(field: Any) -> Any:
    """A field that a record lacks holds the word None."""
    return "" if isinstance(field, str) and field.strip() in ("", "None") else field


def _with_plain_spaces(code: str) -> str:
    return with_unix_lines(code).replace("\xa0", " ")


Code = Annotated[str, BeforeValidator(_unless_missing), AfterValidator(_with_plain_spaces)]


class Solution(BaseModel):
    solution: Code


class Test(BaseModel):
    input: list[Any]
    expected: Any


TESTS = TypeAdapter(list[Test])


class Question(BaseModel):
    content: str | None = None
    questionTitle: str | None = None
    topicTags: list[Tag] | None = None
    stats: Any = None


class Record(Named):
    task_id: Slug = Field(validation_alias="slug_name")
    prompt: Code
    question: Question = Field(Question(), validation_alias=AliasPath("meta_info", "data", "question"))
    plain_statement: str = Field(
        "", validation_alias=AliasChoices(AliasPath("pretty_content", 0), "pretty_content")
    )
    difficulty: str = ""
    solutions: list[Solution] = []
    entry_point: Code = ""
    test_cases: Annotated[Any, BeforeValidator(_unless_missing)] = ""
    convert_offline: Code = ""
    evaluate_offline: Code = ""


def read(path: Path) -> Iterator[Finding]:
    return findings_in(read_records(path), Record, "a Mercury problem", _finding)


def _finding(record: Record) -> Finding:
    question = record.question
    if question.content:
        statement, text = statements.as_markdown(question.content), statements.as_text(question.content)
    else:
        statement, text = statements.plain_as_markdown(record.plain_statement), record.plain_statement
    signature = stub_signature(record.prompt, record.entry_point.strip())
    if tests := TESTS.validate_python(embedded_json(record.test_cases, "test_cases") or []):
        problem = _with_hooks(record, statement, text, signature, tests)
    elif cases := example_cases(text, signature):
        problem = function_problem(record.task_id, statement, fit_to_cases(signature, cases), cases)
        problem = replace(problem, example_count=len(cases))
    else:
        raise ValueError("it has no tests, and its statement has no example that fits its signature")
    sources = dict.fromkeys(each.solution for each in record.solutions if each.solution)
    return as_finding(
        replace(
            problem,
            title=(question.questionTitle or "").strip(),
            difficulty=record.difficulty.strip().lower(),
            tags=tuple(tag.name for tag in question.topicTags or ()),
            starter_code=record.prompt,
            references=tuple(Reference("python", source) for source in sources),
            human_acceptance=human_acceptance(question.stats),
        )
    )


def _with_hooks(
    record: Record, statement: str, text: str, signature: Signature, tests: list[Test]
) -> Problem:
    hooks = Hooks(record.convert_offline, record.evaluate_offline)
    signature = hooks.with_answer_located(signature)
    pairs = [(test.input, test.expected) for test in tests]
    problem = problem_with_tests(record.task_id, statement, text, signature, pairs)
    if problem.cases[0].output and (checker := hooks.own_checker(signature)):
        held_out = "" if hooks.checks_against_arguments(signature) else problem.held_out
        problem = replace(problem, checker=checker, held_out=held_out)
    return problem if hooks.only_builds_nodes else replace(problem, held_out=UNKNOWN_CONVERSION)
