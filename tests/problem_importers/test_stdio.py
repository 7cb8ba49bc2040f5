import pytest

from judge_executors.problem import Case
from problem_importers.stdio import as_markdown, problem_of

CASES = [Case("1 2\n", "3\n"), Case("2 2\n", "4\n"), Case("1\n", "2\n")]


@pytest.mark.parametrize(
    "examples",
    [
        "-----Examples-----\nInput\n1 2\n\nOutput\n3\n\nInput\n2 2\n\nOutput\n4\n",
        "Sample Input 1\n\n1 2\n\nSample Output 1\n\n3\n\nSample Input 2\n\n2 2\n\nSample Output 2\n\n4\n",
    ],
)
def test_the_cases_that_the_statement_shows_are_examples(examples):
    assert problem_of("1", f"Add 1 2.\n\n{examples}", CASES).example_count == 2


def test_bare_headings_are_marked_and_examples_keep_their_lines():
    plain = "Add.\nInput\nTwo numbers.\nExample\nInput\n1 2\nOutput\n3\nNote\nEasy."
    assert as_markdown(plain) == (
        "Add.\n\n## Input\n\nTwo numbers.\n\n"
        "## Example\n\n```\nInput\n1 2\nOutput\n3\n```\n\n## Note\n\nEasy.\n"
    )
