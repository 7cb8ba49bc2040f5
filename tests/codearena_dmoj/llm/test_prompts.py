import pytest

from codearena_dmoj.llm.extraction import extract_code
from codearena_dmoj.llm.prompts import ADD, example_for, read_template
from codearena_dmoj.llm.questions import Question, question_of
from judge_executors.drivers import why_not_offered
from judge_executors.languages import LANGUAGES
from judge_executors.problem import Case, Problem
from judge_executors.signature import Function, Signature
from problem_importers.findings import InputError
from tests.provider import fenced
from tests.toolchains import skip_without

PROGRAM = Problem("1", "", (Case("1 2\n", "3\n"),))
FUNCTION = Problem("2", "", (Case("[1, 2]", "3"),), kind="function", signature=ADD)


def test_a_prompt_has_the_statement_the_language_and_its_starter_code_but_no_test():
    signature = Signature(Function("countAll", (), "int"))
    problem = Problem("1", "Count {{language}}.", (Case("[]", "4711"),), kind="function", signature=signature)
    prompt = read_template().prompt_for(question_of(problem, "rust"))
    for part in ("problem in Rust.", "Count {{language}}.", "pub fn count_all() -> i32", "a + b"):
        assert part in prompt
    assert "4711" not in prompt


def test_a_template_has_one_version_however_it_is_saved_and_another_once_it_changes(tmp_path):
    def saved(text):
        (tmp_path / "mine.txt").write_bytes(text.encode())
        return read_template(tmp_path / "mine.txt")

    plain = saved("In {{language}}:\n{{ statement }}")
    assert plain.prompt_for(Question("Add $a$ and {b}.", "cpp")) == "In C++:\nAdd $a$ and {b}.\n"
    assert plain.version == saved("\ufeffIn {{language}}:\r\n{{ statement }}\r\n\r\n").version
    assert plain.version != saved("{{statement}}").version
    with pytest.raises(InputError, match=r"mine.txt, line 2: \{\{problme\}\} is unknown"):
        saved("Hi\n{{problme}}")
    with pytest.raises(InputError, match="it has neither"):
        saved("{problem}")


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_examples_are_right(judge, language):
    skip_without(language)
    for problem in (each for each in (PROGRAM, FUNCTION) if not why_not_offered(each, language)):
        asked, answer = example_for(question_of(problem, language))
        result = judge(problem, extract_code(fenced(answer, language), asked), language)
        assert result.verdict == "AC", result
