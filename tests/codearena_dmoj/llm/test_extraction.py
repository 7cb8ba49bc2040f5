import pytest
from hypothesis import given
from hypothesis import strategies as st

from codearena_dmoj.llm.extraction import completed, extract_code
from codearena_dmoj.llm.markup import parts_of
from codearena_dmoj.llm.questions import Question, question_of
from judge_executors.problem import Case, Problem, Script
from judge_executors.signature import Function, Parameter, Signature
from tests.provider import fenced

STARTER = (
    'from typing import List\n\n\ndef half(x):\n    return x / 2\n\n\ndef f(xs: List[int]):\n    """Sum."""\n'
)
SCRIPT = Problem(
    "1", "", (Case("assert f([1, 2]) == 3"),), kind="script", script=Script("f"), starter_code=STARTER
)
SIGNATURE = Signature(Function("addUp", (Parameter("a", "int"), Parameter("b", "int")), "int"))
METHOD = Problem("2", "", (Case("[1, 2]", "3"),), kind="function", signature=SIGNATURE)
FUNCTION, PROGRAM = question_of(SCRIPT, "python"), Question("")

RIGHT = "def f(xs):\n    return sum(xs)"
DRAFT = "def f(xs):\n    return 0"
SUM = "a, b = map(int, input().split())\nprint(a + b)"
CPP = "#include <iostream>\nint main() {\n    int a, b;\n    std::cin >> a >> b;\n    std::cout << a + b;\n}"

REPLIES = {
    "code in the reasoning": "<think>\n{draft}\n</think>\n{block}",
    "a block in the reasoning only comes last": "{block}\n<think>\n{draft_block}\n</think>",
    "only the closing tag": "hmm, it's {draft_block}so</think>{right}",
    "reasoning leaves a fence open": "<think>\n```python\n{draft}\n</think>\n```\n{right}\n```",
    "the tag is mentioned": "{block}It ignores `</think>`.",
    "a draft": "{draft_block}That fails, so:\n{block}",
    "a draft whose fence is never closed": "```python\n{draft}\n```python\n{right}\n```",
    "a usage example": "{block}Use it so:\n```python\nprint(f([2]))\n```",
    "output": "{block}It prints\n```\n4\n```\n```text\nn = 4\n```\nRun\n```bash\npython a.py\n```",
    "a session": "{block}```python\n>>> f([2])\n2\n```",
    "a signature afterwards": "{block}Note\n```python\ndef f(xs):\n```\nand\n```py\ndef f(xs): ...\n```",
    "a line of it explained": "{block}This line:\n```python\nreturn sum(xs)\n```",
    "a translation afterwards": "{block}In C++:\n```cpp\n"
    + CPP.replace("{", "{{").replace("}", "}}")
    + "\n```",
    "tag py": "```py\n{right}\n```",
    "tag Python3 with a title": '``` Python3 title="a.py"\n{right}\n```',
    "no tag": "```\n{right}\n```",
    "another language's tag": "```c++\n{right}\n```",
    "tag text": "```text\n{right}\n```",
    "tildes": "~~~python\n{right}\n~~~",
    "four backticks": "````python\n{right}\n````",
    "fences on shared lines": "Here: ```python\n{right}```\nDone.",
    "in a list": "1. The code:\n   ```python\n{indented}\n   ```",
    "an open fence": "```python\n{right}",
    "only the closing fence": "{right}\n```\nThis adds them.",
    "no fence": "{right}",
    "no fence, in prose": "Sure! Here it is:\n\n{right}\n\nThis function adds them up (in O(n) time).",
    "in tags": "<code>\n{right}\n</code>",
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("layout", REPLIES.values(), ids=REPLIES)
@pytest.mark.parametrize(
    ("question", "right", "draft"), [(FUNCTION, RIGHT, DRAFT), (PROGRAM, SUM, "print(input())")]
)
def test_every_layout_gives_the_same_code(question, right, draft, layout, line_end):
    indented = "\n".join(f"   {line}" for line in right.splitlines())
    reply = layout.format(
        right=right, draft=draft, block=fenced(right), draft_block=fenced(draft), indented=indented
    )
    assert extract_code(reply.replace("\n", line_end), question) == f"{right}\n"


@pytest.mark.parametrize(
    "code",
    [
        'def f(s):\n    return s.split("</think>")',
        "def f(s):\n    # all after </think>\n    return s",
        'def f(s):\n    return s.strip("```")',
        'def f(s):\n    return """\n```python\nx\n```\n"""',
    ],
)
@pytest.mark.parametrize("before", ["", "<think>Hmm.</think>\n"])
def test_tags_and_backticks_in_code_stay(code, before):
    assert extract_code(before + fenced(code), FUNCTION) == f"{code}\n"


@pytest.mark.parametrize("question", [FUNCTION, PROGRAM, Question("", "cpp"), question_of(METHOD, "java")])
@pytest.mark.parametrize(
    "reply",
    [
        "",
        "Sorry, no.",
        "Sorry",
        "Note: impossible",
        "```python\n```",
        "```\n4\n```",
        f"<think>{fenced(RIGHT)}",
    ],
)
def test_a_reply_with_no_code_gives_none(question, reply):
    assert extract_code(reply, question) == ""


def test_a_reply_that_ends_too_early_is_cut_off():
    replies = [f"```python\n{RIGHT}", "<think>Hmm", fenced(RIGHT), "<think>Hmm</think>No."]
    assert [parts_of(reply).is_cut_off for reply in replies] == [True, True, False, False]
    assert parts_of(replies[3]).reasoning == "Hmm"


def test_an_open_fence_is_judged_as_it_is_and_not_the_draft_before_it():
    cut = "def f(xs):\n    return sum("
    assert extract_code(f"{fenced(DRAFT)}Better:\n```python\n{cut}", FUNCTION) == f"{cut}\n"


@pytest.mark.parametrize(
    "reply",
    [
        fenced("import math\ndef f(xs):\n    def fact(n): return math.factorial(n)\n    return fact(3) // 2"),
        fenced("import math\nK = 3")
        + fenced("def g():\n    return math.floor(K)")
        + fenced("def f(xs): return g()"),
        fenced("def f(xs: List[int]):\n    return half(6)"),
        fenced("from __future__ import annotations\ndef f(xs):\n    return half(6)"),
        fenced(f"{RIGHT}\n\nxs = input()\nanswer = f(xs)\nprint(answer)\nassert f([]) == 1"),
        fenced("def f(xs):\n    return f.seen + TABLE[0]\nf.seen = 1\nTABLE = []\nTABLE.append(2)"),
        fenced("f = lambda xs: sum(xs)"),
        fenced("    total = sum(xs)\n    return total"),
        fenced("total = sum(xs)\nreturn total"),
        "if xs:\n        return sum(xs)\n    return 0",
        fenced("    def f(n):\n        return n + 1\n    return f(2)"),
    ],
)
def test_nothing_that_the_function_needs_is_lost(judge, reply):
    assert judge(SCRIPT, extract_code(reply, FUNCTION)).verdict == "AC"


@pytest.mark.parametrize("code", ["N, M = input().split()\nprint(N)", "for line in open(0): print(line)"])
def test_unfenced_code_is_not_taken_for_prose(code):
    assert extract_code(f"Try this:\n{code}\nThat is all.", PROGRAM) == f"{code}\n"


def test_a_program_in_two_blocks_is_joined():
    main = "def main():\n    print(input())"
    assert extract_code(fenced(main) + fenced("main()"), PROGRAM) == f"{main}\n\nmain()\n"


def test_a_completion_is_a_body_or_a_whole_function(judge):
    assert completed("    return sum(xs)\n", FUNCTION) == f"{STARTER}    return sum(xs)\n"
    for completion in (
        "def f(xs: List[int]):\n    return half(6)",
        "    return g(xs)\n\ng = sum",
        "return 3",
    ):
        assert judge(SCRIPT, completed(completion, FUNCTION)).verdict == "AC"


def test_a_whole_class_gets_no_starter_code_before_it():
    stub = 'class Solution(object):\n \xa0 \xa0def addUp(self, a, b):\n \xa0 \xa0 \xa0 \xa0"""Add."""\n'
    question = question_of(Problem("2", "", (), "function", signature=SIGNATURE, starter_code=stub), "python")
    for whole in (
        "class Solution(object):\n    def addUp(self, a, b):\n        return a + b",
        "class Solution: (",
    ):
        assert completed(whole, question) == whole
    assert completed("        return a + b", question) == stub.replace("\xa0", " ") + "        return a + b"


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", "return a + b"),
        ("python", "def addUp(self, a, b):\n    return a + b"),
        (
            "python",
            "class Solution:\n    def addUp(self, a, b):\n        return a + b\nprint(Solution().addUp(0))",
        ),
        ("c", "return a + b;"),
        pytest.param(
            "cpp", "#include <map>\nint addUp(int a, int b) { return a + b; }", marks=pytest.mark.slow
        ),
    ],
)
def test_a_body_or_a_method_is_made_whole(judge, language, code):
    source = extract_code(fenced(code, language), question_of(METHOD, language))
    assert judge(METHOD, source, language).verdict == "AC"


@pytest.mark.parametrize(
    ("language", "code", "usage"),
    [
        (
            "java",
            "class Solution {\n    public int addUp(int a, int b) { return a + b; }\n}",
            "s.addUp(1, 2);",
        ),
        ("go", "func addUp(a int, b int) int { return a + b }", "func main() { println(addUp(1, 2)) }"),
        ("ruby", "def add_up(a, b)\n  a + b\nend", "puts add_up(1, 2)"),
        ("javascript", "const addUp = (a, b) => a + b;", "const x = addUp(1, 2);"),
        ("csharp", "class Solution { public int AddUp(int a, int b) => a + b; }", "var x = s.AddUp(1, 2);"),
    ],
)
def test_a_call_is_no_definition_in_any_language(language, code, usage):
    reply = fenced(code, language) + fenced(usage, language)
    assert extract_code(reply, question_of(METHOD, language)) == f"{code}\n"


@pytest.mark.parametrize(
    "reply", [fenced(CPP, "c++") + fenced("cin >> a; cout << a;", "cpp"), f"Sure:\n{CPP}\nEnjoy it."]
)
def test_a_compiled_program_is_the_block_with_main(reply):
    assert extract_code(reply, Question("", "cpp")) == f"{CPP}\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    "unit", ["`", "```\n", "```a\n", "</think>", " ", "'", '"""\n```\n', "(", "1+", "a ", "/*"]
)
def test_junk_does_not_stall_extraction(unit):
    """At quadratic cost it would not end."""
    junk = unit * (10**6 if unit == "`" else 20_000)
    for question in (FUNCTION, question_of(METHOD, "java")):
        assert "addUp" in extract_code(f"{junk}\n\nx = addUp(1);", question)


PIECES = [
    "```",
    "```python",
    "\n",
    "    ",
    "<think>",
    "</think>",
    RIGHT,
    "return 1",
    '"""',
    "\0",
    "\r",
    "é",
    "x = (",
]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_an_answer_after_any_reasoning_is_found_and_no_text_raises(text):
    for question in (FUNCTION, PROGRAM, question_of(METHOD, "cpp")):
        extract_code(text, question), completed(text, question)
    assert (
        extract_code(f"<think>{text.replace('think', '')}\n</think>\n{fenced(RIGHT)}", FUNCTION)
        == f"{RIGHT}\n"
    )


ONE_MODULE = Question("", kind="task", starter_code="def f(xs): ...\nclass Error: ...\n", files=("a.py",))
TWO_MODULES = Question("", kind="task", files=("a.py", "pkg/b.py"))
MODULE = f"{RIGHT}\nclass Error(Exception): pass"
BOTH = f"# file: a.py\n{RIGHT}\n# file: pkg/b.py\nK = 1"
DIFF = "--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-K = 0\n+K = 1"


@pytest.mark.parametrize(
    ("question", "reply", "answer"),
    [
        (ONE_MODULE, f"{fenced(MODULE)}Use `a.py` so:\n```py\nprint(f([]))\n```{fenced(DRAFT)}", MODULE),
        (ONE_MODULE, MODULE, MODULE),
        (ONE_MODULE, fenced(DIFF, "diff"), DIFF),
        (TWO_MODULES, fenced(BOTH) + fenced("print(f([]))"), BOTH),
        (TWO_MODULES, BOTH, BOTH),
        (TWO_MODULES, fenced(f"# file: a.py\n{RIGHT}") + fenced("# file: pkg/b.py\nK = 1"), BOTH),
        (TWO_MODULES, f"I changed a.py so:\n```py\n{RIGHT}\n```\n### 2. `pkg/b.py`\n```py\nK = 1\n```", BOTH),
    ],
)
def test_the_answer_to_a_task_is_a_module_files_or_a_diff(question, reply, answer):
    assert extract_code(reply, question).rstrip() == answer
