"""One class for each way in which a submission can fail, and the evidence for it."""

import re
from dataclasses import dataclass

from codearena_dmoj.llm.sizes import was_too_long
from codearena_dmoj.submissions.failures import symptoms
from codearena_dmoj.submissions.failures.missing_imports import is_library_name, missing_python_import
from codearena_dmoj.submissions.failures.wrong_answers import differs_only_in_format, is_example
from judge_executors.problem import Problem
from judge_executors.results import FAULTS, CaseResult, Result, Verdict

LABELS = {
    "no_code": "No code",
    "too_long": "Too long",
    "truncated": "Truncated",
    "syntax_error": "Syntax error",
    "type_error": "Type error",
    "missing_import": "Missing import or dependency",
    "wrong_signature": "Wrong signature",
    "exception": "Exception",
    "recursion": "Recursion",
    "timeout": "Timeout",
    "memory": "Memory",
    "output_format": "Output format",
    "wrong_on_examples": "Wrong on the examples",
    "wrong_on_hidden_only": "Wrong on hidden cases only",
    "deadlock": "Deadlock",
    "race": "Race",
    "wrong_retry_behaviour": "Wrong retry behaviour",
    "missed_edge_case": "Missed edge case",
}
# A task's failed test has its category as feedback. If several failed, the first of these counts.
CLASS_OF_CATEGORY = {
    "deadlock": "deadlock",
    "race": "race",
    "retry": "wrong_retry_behaviour",
    "edge_case": "missed_edge_case",
}
LIMITS = {
    Verdict.TLE: ("timeout", "It ran past the time limit."),
    Verdict.MLE: ("memory", "It used more memory than the limit."),
    Verdict.OLE: ("output_format", "It printed more than the limit."),
}


@dataclass(frozen=True)
class Answer:
    """What was judged."""

    language: str
    source: str
    problem: Problem | None = None  # None where the arena lacks the tests
    is_truncated: bool = False  # the reply that held the code


@dataclass(frozen=True)
class Failure:
    name: str  # one of `LABELS`, or `judge_fault`
    evidence: str  # it may quote the code, or what the code printed on `case`
    case: int | None = None  # from 0
    exception: str = ""  # a well-known type, or `other`: never text that the program chose
    message: str = ""  # the compiler's or the runtime's, without what differs between submissions


def failure_of(result: Result, answer: Answer) -> Failure:
    """Of any result but an accepted one."""
    if result.verdict in FAULTS:
        return Failure("judge_fault", "The judge failed. That says nothing about the code.")
    if was_too_long(answer.source):
        return Failure("too_long", answer.source.removeprefix("<?php ").strip())
    if answer.is_truncated:
        return Failure("truncated", "The reply was cut off before its end.")
    if result.verdict is Verdict.NC:
        return Failure("no_code", "The reply holds no code.")
    if result.verdict is Verdict.CE:
        return _compile_failure(result.message, answer)
    if result.verdict is Verdict.WA:
        return _wrong_answer(result, answer)
    at = next((at for at, case in enumerate(result.cases) if case.verdict is result.verdict), None)
    case = CaseResult(result.verdict) if at is None else result.cases[at]
    if result.verdict not in LIMITS:
        return _crash(case, at, answer)
    # Unwinding a full stack may itself break a limit.
    if result.verdict is not Verdict.OLE and (overflow := symptoms.RECURSION.search(case.stderr)):
        return Failure("recursion", overflow[0], at)
    return Failure(*LIMITS[result.verdict], at)


def _compile_failure(output: str, answer: Answer) -> Failure:
    error = symptoms.first_compile_error(output)
    missing_name = symptoms.unresolved_name(error.text)
    if symptoms.is_syntax_error(error, answer.language):
        name = "syntax_error"
    elif symptoms.NO_MAIN.search(error.text) or _lacks_entry_point(answer) or error.is_in_driver:
        name = "wrong_signature"
    elif symptoms.NO_MODULE.search(error.text) or is_library_name(missing_name, answer.language):
        name = "missing_import"
    else:
        name = "type_error"
    return Failure(name, error.line, message=symptoms.template(error.line))


def _crash(case: CaseResult, at: int | None, answer: Answer) -> Failure:
    line = symptoms.runtime_error_line(case.stderr, case.feedback)
    text = f"{case.feedback}\n{line}"
    exception = ""
    if symptoms.RECURSION.search(text):
        name = "recursion"
    elif symptoms.MEMORY.search(text):
        name = "memory"
    elif symptoms.NO_MAIN.search(text) or _lacks_entry_point(answer) or _is_miscalled(line, answer):
        name = "wrong_signature"
    elif symptoms.NO_MODULE.search(text) or is_library_name(symptoms.unresolved_name(line), answer.language):
        name = "missing_import"
    elif line == "NameError" and (module := missing_python_import(answer.source)):  # a site keeps no more
        name, line = "missing_import", f"NameError: name '{module}' is not defined"
    elif symptoms.LATE_SYNTAX.match(line):
        name = "syntax_error"
    elif symptoms.WRONG_TYPE.search(line):
        name = "type_error"
    else:
        name, exception = "exception", symptoms.exception_type(text)
    evidence = line or "It ended with an error, and no message."
    return Failure(name, evidence, at, exception, symptoms.template(line))


def _entry_point(problem: Problem | None) -> str:
    if problem and problem.signature:
        return problem.signature.function.name
    return problem.script.entry_point if problem and problem.script else ""


def _lacks_entry_point(answer: Answer) -> bool:
    """Languages spell `twoSum` as `TwoSum` or `two_sum` too."""
    name, source = (text.replace("_", "").lower() for text in (_entry_point(answer.problem), answer.source))
    return name not in source


def _is_miscalled(line: str, answer: Answer) -> bool:
    name = _entry_point(answer.problem)
    if not name or not symptoms.ARGUMENT_COUNT.search(line):
        return False
    if answer.language == "ruby" and answer.problem and answer.problem.signature:  # it names no method
        source = answer.source.replace("_", "")
        defined = re.search(rf"(?i)\bdef {name.replace('_', '')}\b[ (]*([^)\n]*)", source)
        wanted = len(answer.problem.signature.function.parameters)
        return bool(defined and len(re.findall(r"[^,]+", defined[1].strip())) != wanted)
    return bool(re.search(rf"\b{re.escape(name)}\(", line))


def _wrong_answer(result: Result, answer: Answer) -> Failure:
    wrong = {at: case for at, case in enumerate(result.cases) if case.verdict is Verdict.WA}
    problem = answer.problem
    if problem and problem.task:
        categories = {case.feedback: at for at, case in reversed(wrong.items())}
        # Code that fails at its plain job has not merely missed an edge case.
        for category, name in CLASS_OF_CATEGORY.items():
            if category in categories and "behaviour" not in categories:
                return Failure(name, f"A test of the category {category} failed.", categories[category])
    first = min(wrong, default=None)
    tally = f"{len(wrong)} of {len(result.cases)} cases got a wrong answer"
    if not problem or len(problem.cases) != len(result.cases):
        return Failure("wrong_on_hidden_only", f"{tally}. No case is known to be an example.", first)
    outputs = [(case.output, problem.cases[at].output) for at, case in wrong.items()]
    if problem.kind == "stdio" and differs_only_in_format(outputs):
        return Failure("output_format", f"{tally}, with the right values in another form.", first)
    example = next((at for at in wrong if is_example(problem, at)), None)
    if example is not None:
        return Failure("wrong_on_examples", f"{tally}, an example among them.", example)
    if any(each.verdict is Verdict.WA for each in result.examples):
        return Failure("wrong_on_examples", f"{tally}, and so did an example of the statement.", first)
    return Failure("wrong_on_hidden_only", f"{tally}, none of them an example.", first)
