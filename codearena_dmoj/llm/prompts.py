"""Prompt templates. The default is the paper's protocol: one prompt with one example, for every model."""

import hashlib
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from codearena_dmoj.llm.extraction import completed
from codearena_dmoj.llm.questions import Question, declares
from judge_executors.drivers import driver_of
from judge_executors.languages import LANGUAGES
from judge_executors.markdown import code_block
from judge_executors.signature import Function, Parameter, Signature
from judge_executors.statements import USES_FILES
from problem_importers.findings import InputError
from problem_importers.rows import decode, reading

UNIFIED = Path(__file__).with_name("unified.txt")
EXAMPLES = Path(__file__).with_name("examples.yml")
MAX_TEMPLATE_BYTES = 100_000

FIELD = re.compile(r"\{\{ ?([A-Za-z_]+) ?\}\}")
FIELDS = ("problem", "statement", "starter_code", "language", "example_problem", "example_answer")
WRITE_A_PROGRAM = "Write a whole program that reads standard input and writes standard output."
COMPLETE_THIS = "Complete this code, and keep its names and signatures:"
ADD = Signature(Function("add", (Parameter("a", "int"), Parameter("b", "int")), "int"))


@dataclass(frozen=True)
class Template:
    name: str
    text: str

    @property
    def version(self) -> str:
        """It changes with the text, and with all that we put into it besides the problem."""
        wording = "\0".join([self.text, WRITE_A_PROGRAM, COMPLETE_THIS, repr(_examples())])
        return f"{self.name[:80]}-{hashlib.sha256(wording.encode(errors='replace')).hexdigest()[:8]}"

    def prompt_for(self, question: Question) -> str:
        example, answer = example_for(question)
        values = {
            "problem": _posed(question),
            "statement": question.statement.strip(),
            "starter_code": question.starter_code,
            "language": LANGUAGES[question.language].label,
            "example_problem": _posed(example),
            "example_answer": code_block(answer.rstrip(), example.language),
        }
        return FIELD.sub(lambda field: values.get(field[1], field[0]), self.text)


def read_template(path: Path = UNIFIED) -> Template:
    with reading(path), path.open("rb") as file:
        content = file.read(MAX_TEMPLATE_BYTES + 1)
    if len(content) > MAX_TEMPLATE_BYTES:
        raise InputError(f"{path}: it is larger than the limit of {MAX_TEMPLATE_BYTES:,} bytes.")
    text = decode(content, str(path)).replace("\r\n", "\n")
    for field in FIELD.finditer(text):
        if field[1] not in FIELDS:
            line = text.count("\n", 0, field.start()) + 1
            raise InputError(f"{path}, line {line}: {field[0]} is unknown. Use: {', '.join(FIELDS)}.")
    if not {"problem", "statement", "starter_code"}.intersection(FIELD.findall(text)):
        raise InputError(
            f"{path}: it has neither {{{{problem}}}}, {{{{statement}}}} nor {{{{starter_code}}}}."
        )
    return Template(path.stem, text.strip() + "\n")


def example_for(question: Question) -> tuple[Question, str]:
    """A question of the same shape, and the code that answers it; in Python if the language has none."""
    language = question.language if question.language in _examples() else "python"
    example = _examples()[language]
    if question.kind == "stdio":
        statement = "The input is one line with two integers. Print their sum."
        return Question(statement, language), example["program"]
    starter_code = driver_of(language).starter_code(ADD)
    if language == "python" and (question.kind == "task" or "class " not in question.starter_code):
        starter_code = "def add(a: int, b: int) -> int:\n    "
    asked = Question("Return the sum of two integers.", language, "function", "add", starter_code)
    return asked, completed(example["body"], asked)


def _posed(question: Question) -> str:
    statement, starter_code = question.statement.strip(), question.starter_code.strip()
    if question.kind == "stdio":
        return statement if USES_FILES in statement else f"{statement}\n\n{WRITE_A_PROGRAM}"
    is_stub = question.language != "python" or declares(starter_code, question.entry_point)
    if not question.entry_point or not is_stub or starter_code in statement:
        return statement
    return f"{statement}\n\n{COMPLETE_THIS}\n\n{code_block(starter_code.rstrip(), question.language)}"


@cache
def _examples() -> dict[str, dict[str, str]]:
    return yaml.safe_load(EXAMPLES.read_bytes())
