"""What a model is asked. Change VERSION with any of it."""

from collections.abc import Sequence
from contextlib import suppress

from judge_executors.drivers.python import starter_code
from judge_executors.problem import Problem
from judge_executors.runtime.python_values import arguments_from_json
from testgen.candidates import examples_of, shortened
from testgen.mutants import Mutant

VERSION = "2"
MAX_EXAMPLES = 3
MAX_EXAMPLE_LENGTH = 600
MAX_SURVIVORS = 12
PLAIN = "Reply with one block of Python 3 that uses only the standard library."
REPLY = f"{PLAIN} Fill in this outline:"


def validator(problem: Problem) -> str:
    given = ", ".join(_parameters(problem))
    return f"""{_problem(problem)}

Do not solve the problem. Write an input validator. It gets one input, and raises an exception that names \
the rule if the input breaks the format, a type, a constraint or any promise of the statement. \
It must accept the examples. Exponents may have been lost: `105` can mean 10^5. {REPLY}

```python
def validate({given}):
    assert ..., "the rule that is broken"
```"""


def generators(problem: Problem) -> str:
    return f"""{_problem(problem)}

Do not solve the problem. Write three input generators. {_generator_rules(problem)}

- `small`: a small random input, which a brute force solves at once. Vary its size, its range \
of values and its shape, and make every kind of answer likely.
- `edge`: a small input on a boundary, such as the least size, the extreme values, or all items equal.
- `large`: an input of the largest size, under 2 MB, on which a solution of too high a complexity is slowest.

{_outline(problem, "small(seed)", "edge(seed)", "large(seed)")}"""


def sized(problem: Problem) -> str:
    return f"""{_problem(problem)}

Do not solve the problem. Write a generator of inputs on which a solution of too high a complexity is \
slowest. `size` is the number of items, or for an input that is just numbers, the largest of them. Keep to \
it even past the statement's limits. {_generator_rules(problem)}

{_outline(problem, "sized(seed, size)")}"""


def aimed(problem: Problem, source: str, survivors: Sequence[Mutant]) -> str:
    changes = "\n".join(f"- {mutant.change}" for mutant in survivors[:MAX_SURVIVORS])
    return f"""{_problem(problem)}

This solution is right:

````python
{source}
````

No test notices any of these changes to it, though some may be harmless:

{changes}

Write a generator of small inputs on which they would change the answer. {_generator_rules(problem)}

{_outline(problem, "aimed(seed)")}"""


def solution(problem: Problem, number: int, is_brute_force: bool) -> str:
    kind = "the simplest brute force that is plainly right, however slow" if is_brute_force else "efficient"
    form = "It reads stdin and writes stdout."
    if problem.signature:
        starter = problem.starter_code or starter_code(problem.signature)
        form = f"Complete this code:\n\n````python\n{starter}\n````\n"
    return f"{_problem(problem)}\n\nWrite solution number {number}. Make it {kind}. {form} {PLAIN}"


def checker(problem: Problem) -> str:
    answers = "\n".join(
        f"````\n{shortened(case.output, MAX_EXAMPLE_LENGTH).rstrip()}\n````"
        for case in examples_of(problem)[:MAX_EXAMPLES]
    )
    form = "`input` is the text of stdin, and the other two are texts of stdout"
    if problem.signature:
        form = "`input` is the list of arguments, and the other two are returned values"
    return f"""{_problem(problem)}

One right answer to each of those:

{answers}

Do not solve the problem. It can have several right answers, so write a checker. `output` is the answer to \
judge, and `expected` is one right answer: {form}. Return True for every right answer, and False for any \
other. Test `output` against each rule of the statement. Take from `expected` only whether there is an \
answer, and how good the best one is. {REPLY}

```python
def check(input, output, expected):
    return ...
```"""


def repair(prompt: str, code: str, fault: str, number: int) -> str:
    shown = f"\n\n````python\n{shortened(code, 8000)}\n````" if code else ""
    return (
        f"{prompt}\n\nAttempt {number} failed.{shown}\n\nThe fault: {fault}\n\nWrite all of it again, mended."
    )


def _outline(problem: Problem, *headers: str) -> str:
    """It comes last, or a small model goes by the statement and solves the problem."""
    names = _parameters(problem)
    returned = f"[{', '.join(names)}]" if problem.signature else names[0]
    body = "".join(f"    {name} = ...\n" for name in names)
    functions = (
        f"def {each}:\n    rng = random.Random(seed)\n{body}    return {returned}\n" for each in headers
    )
    return "\n".join((REPLY, "", "```python", "import random\n", *functions)) + "```"


def _parameters(problem: Problem) -> list[str]:
    if not (signature := problem.signature):
        return ["text"]
    return (
        ["names", "arguments"]
        if signature.is_design
        else [each.name for each in signature.function.parameters]
    )


def _generator_rules(problem: Problem) -> str:
    result = "the list of arguments" if problem.signature else "the whole text of stdin"
    return (
        f"A generator is a plain function, with no `yield`. It returns one valid input, {result}, and never "
        "an expected output. It takes all its randomness from `random.Random(seed)`. Seeds count from 0, and "
        "each gives another input."
    )


def _problem(problem: Problem) -> str:
    examples = (_shown(problem, case.input) for case in examples_of(problem)[:MAX_EXAMPLES])
    shown = "\n".join(f"````\n{example.rstrip()}\n````" for example in examples)
    inputs = f"{_input_form(problem)} For example:\n\n{shown}"
    return f"# Problem\n\n{problem.statement.strip()}\n\n# Inputs\n\n{inputs}"


def _shown(problem: Problem, given: str) -> str:
    """Arguments go by name. Shown as one list, a list argument comes back nested once too often."""
    with suppress(ValueError, TypeError, RecursionError):
        if problem.signature:
            named = zip(_parameters(problem), arguments_from_json(given), strict=True)
            return "\n".join(
                f"{name} = {shortened(repr(value), MAX_EXAMPLE_LENGTH)}" for name, value in named
            )
    return shortened(given, MAX_EXAMPLE_LENGTH)


def _input_form(problem: Problem) -> str:
    if not (signature := problem.signature):
        return "An input is the text of stdin."
    if signature.is_design:
        return "An input has two arguments: the names of the class and the calls, and each one's arguments."
    parameters = ", ".join(
        f"{each.name}: {each.type}".removesuffix(": any") for each in signature.function.parameters
    )
    nodes = (
        " A linked list is the list of its values. A tree is its values level by level, with None for a gap."
    )
    has_nodes = signature.type_names() & {"ListNode", "TreeNode"}
    return f"An input is the list of arguments ({parameters}).{nodes if has_nodes else ''}"
