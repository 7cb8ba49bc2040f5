"""What chat formats and tokenizers add to code is removed, and nothing else is."""
# ruff: noqa: RUF001 - the letters and marks of other scripts are meant

import pytest
from hypothesis import given
from hypothesis import strategies as st

from codearena_dmoj.llm import extract_code, question_of
from codearena_dmoj.llm.extraction import as_submitted, completed
from codearena_dmoj.llm.markup import parts_of
from codearena_dmoj.llm.questions import Question
from tests.codearena_dmoj.llm.test_extraction import (
    CPP,
    DRAFT,
    FUNCTION,
    METHOD,
    PROGRAM,
    RIGHT,
    SCRIPT,
    STARTER,
    SUM,
)
from tests.provider import fenced
from tests.toolchains import skip_without

BODY = "    total = 0\n    for x in xs:\n        total += x\n    return total"
WAYS_IN = pytest.mark.parametrize("read", [extract_code, completed, as_submitted])
REASONING = [
    ("<think>", "</think>"),
    ("", "</think>"),
    ("<Thinking>", "</Thinking>"),
    ("<seed:think>", "</seed:think>"),
    ("<|im_start|>assistant\n<think>", "</think>"),
    ("<｜Assistant｜><think>", "</think>"),
    ("[THINK]", "[/THINK]"),
    ("◁think▷", "◁/think▷"),
    ("<|begin_of_thought|>", "<|end_of_thought|><|begin_of_solution|>"),
    ("<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>"),
    ("<|channel>thought\n", "<channel|>"),
    ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
    (
        "<|start|>assistant<|channel|>analysis<|message|>",
        "<|end|><|start|>assistant<|channel|>final<|message|>",
    ),
    ("analysis", "assistantfinal"),
]
END_TOKENS = (
    "<|endoftext|> <|im_end|> <|eot_id|> </s> <eos> <end_of_turn> <｜end▁of▁sentence｜> <|EOT|> <EOT>"
)
END_TOKENS += " <|end|> <|return|> <file_sep> [|endofturn|] <|END_OF_TURN_TOKEN|> <seed:eos> </s><pad><pad>"


@WAYS_IN
@pytest.mark.parametrize(("opening", "closing"), REASONING)
def test_the_answer_follows_the_reasoning_however_they_are_joined(read, opening, closing):
    for thought in (
        "Easy.",
        f"Try\n```python\n{DRAFT}\n```",
        f"Try\n```python\n{DRAFT}",
        f"So {fenced(DRAFT)}",
    ):
        for answer in f"```python\n{RIGHT}\n```", f"```\n{RIGHT}\n```", f" ```py\n{RIGHT}```", fenced(RIGHT):
            assert read(opening + thought + closing + answer, FUNCTION) == f"{RIGHT}\n"


@WAYS_IN
@pytest.mark.parametrize("opening", [opening for opening, _ in REASONING if opening])
@pytest.mark.parametrize("ending", ["But wait", "<|end|>"])
def test_a_draft_in_reasoning_that_never_ends_is_no_answer(read, opening, ending):
    reply = opening + fenced(RIGHT) + ending
    assert read(reply, FUNCTION) == "" and parts_of(reply).is_cut_off


@WAYS_IN
@pytest.mark.parametrize("token", END_TOKENS.split())
def test_an_end_token_goes_with_all_that_follows_it(read, token):
    halving = "def f(xs):\n    return xs[0] // 2"
    for question, code in (FUNCTION, RIGHT), (FUNCTION, halving), (PROGRAM, SUM), (Question("", "cpp"), CPP):
        for ending in token, f"\n{token}\n", f" {token}", f"{token}\n{fenced(DRAFT)}":
            assert read(code + ending, question).rstrip() == code
        assert read(f"```\n{code}\n```{token}", question).rstrip() == code


@WAYS_IN
@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", 'print(input().split("<|endoftext|>"))'),
        ("python", 'print(input())  # up to </s>\nprint("""\n<|im_end|>\n```\n""")'),
        (
            "cpp",
            '/*\n```\n*/\nint main() {\n    vector<pad> v; // a <|end|> or ```.\n    puts("</think>");\n}',
        ),
        ("haskell", "main = print (Just 1 <|> Nothing)"),
    ],
)
def test_markup_that_the_code_only_mentions_stays(read, language, code):
    text = f"````{language}\n{code}\n````" if read is extract_code else code
    assert read(text, Question("", language)).rstrip() == code


def test_an_echo_of_the_prompt_is_not_the_answer():
    chat = f"<|im_start|>user\n{fenced(DRAFT)}<|im_end|>\n<|im_start|>assistant\n{RIGHT}<|im_end|>"
    assert extract_code(chat, FUNCTION) == f"{RIGHT}\n"


@WAYS_IN
@pytest.mark.parametrize(
    ("opening", "closing"),
    [("````", "```"), ("```", "`````"), ("~~~~", "~~~"), ("~~~", "```"), ("```", "``")],
)
def test_fences_need_not_match(read, opening, closing):
    draft, right = (f"{opening}python\n{code}\n{closing}\nThat is all.\n" for code in (DRAFT, RIGHT))
    for reply in right, draft + right, right + "```\n3\n```":
        assert read(reply, FUNCTION) == f"{RIGHT}\n"


@pytest.mark.parametrize(
    "ending", ["\n```", "```\n", "\n    ```", f"\n```\nOr, worse:\n{fenced(DRAFT)}", "\n```<|im_end|>"]
)
def test_a_completion_ends_at_its_fence(ending):
    assert completed(BODY + ending, FUNCTION).rstrip() == STARTER + BODY
    assert as_submitted(RIGHT + ending, FUNCTION).rstrip() == RIGHT
    assert completed(CPP + ending, Question("", "cpp")).rstrip() == CPP


@pytest.mark.parametrize(
    "sentence",
    [
        "here is the code:",
        "solution:",
        "ok, try this",
        "try this:",
        "i think this works",
        "it's linear, i.e. O(n) in the length of the list.",
        "for this problem we can simply loop:",
        "the function `f` adds them",
        "OK here you go",
        "SOLUTION:",
        "Voilà le code :",
        "aquí está la solución:",
        "¡Claro!",
        "Вот решение:",
        "以下是代码：",
        "时间复杂度为 O(n)。",
        "コードは次のとおりです",
        "다음은 코드입니다.",
        "إليك الحل:",
        "✅ done",
        "* adds them up",
        "---",
    ],
)
def test_unfenced_code_is_found_amid_any_prose(sentence):
    for question, code in (FUNCTION, RIGHT), (PROGRAM, SUM), (Question("", "cpp"), CPP):
        for reply in f"{sentence}\n\n{code}", f"{sentence}\n{code}\n\n{sentence}\n":
            assert extract_code(reply, question) == f"{code}\n"


@pytest.mark.parametrize(
    ("language", "code"),
    [
        *(
            ("python", f"{SUM}\n{mistake}")
            for mistake in [
                "improt sys",
                "form math import sqrt",
                "print a, b",
                "fro i in range(3):\n    print(i)",
                "for i in xs\n    print(i)",
                "else if a:\n    print(a)",
                "if a：\n    print(a)",
                "print（a）",
                "try:\n    pass\nfinally:\n    pass",
                "结果 = a + b",
                "'''\nsome words in a string.\n'''",
            ]
        ),
        ("c", "static unsigned long long\nf(void) { return 1; }\nint main() {\ndone:\n    return 0;\n}"),
        ("haskell", "go a b c d\n  | a = b\nadd a b c d = a\nmain :: IO ()\nmain = interact id"),
        ("ruby", "a = gets.to_i\nif a.even?\n  puts a.to_s\nend\nputs solve a"),
    ],
)
def test_odd_or_broken_code_is_not_taken_for_prose(language, code):
    assert extract_code(f"here it is:\n{code}", Question("", language)) == f"{code}\n"


@pytest.mark.parametrize("read", [extract_code, completed])
@pytest.mark.parametrize("body", [BODY, "    if not xs:\n        return 0\n    return sum(xs)"])
@pytest.mark.parametrize("first", ["   ", "     ", ""])
def test_the_first_line_gets_its_indent_back(read, body, first):
    assert read(first + body[4:], FUNCTION).endswith((body, f"{body}\n"))
    deeper = body.replace("\n", "\n    ")
    whole = read((first and f"    {first}") + deeper[4:], question_of(METHOD, "python"))
    compile(whole, "", "exec")


def test_a_space_before_a_program_goes_and_other_bad_indents_stay():
    assert completed(f" {SUM}", PROGRAM) == extract_code(f" {SUM}", PROGRAM).rstrip() == SUM
    broken = "    total = 0\n   total += 3\n    return total"
    assert completed(broken, FUNCTION) == STARTER + broken


@pytest.mark.parametrize("read", [extract_code, completed])
@pytest.mark.parametrize(
    ("language", "body"),
    [
        ("javascript", "    return a + b;\n};\n"),
        ("javascript", "    return plus(a, b);\n}\nfunction plus(a, b) {\n    return a + b;\n}\n"),
        ("javascript", "    if (/}/.test('}}')) {\n        return a + b;\n    }\n"),
        ("c", "    if (a) { return a + b; } // }\n    return b; }"),
        ("ruby", "  if a\n    return a + b\n  end\nend\n"),
        ("ruby", "if a\n  return a + b\nend\n"),
        ("php", "        return $a + $b;\n    }\n"),
        ("php", "        return $a + $b;\n    }\n}\n"),
    ],
)
def test_a_body_may_close_its_own_function(judge, read, language, body):
    skip_without(language)
    assert judge(METHOD, read(body, question_of(METHOD, language)), language).verdict == "AC"


@pytest.mark.parametrize("language", ["cpp", "java", "go", "rust", "csharp", "kotlin", "scala", "typescript"])
def test_the_starter_code_closes_only_what_the_body_leaves_open(language):
    question = question_of(METHOD, language)
    head, tail = question.starter_code.rsplit("    \n", 1)
    closings = tail.splitlines(keepends=True)
    for count in range(len(closings) + 1):
        whole = completed("return a + b;\n" + "".join(closings[:count]), question)
        assert whole.split() == f"{head}return a + b;\n{tail}".split()


USES_TABLE = "def f(xs):\n    return sum(TABLE)"


@pytest.mark.parametrize(
    "blocks",
    [
        ["TABLE = []\nfor n in (1, 2):\n    TABLE.append(n)\nprint(TABLE)", USES_TABLE],
        [USES_TABLE, "TABLE = [0, 0]\nTABLE[0] = 3"],
        ["TABLE = [1]", "TABLE += [2]", USES_TABLE, "TABLE = [1]"],
        ["TABLE = [9]", "TABLE = []", "import heapq\nheapq.heappush(TABLE, 3)", USES_TABLE],
        ["TABLE = []\ndef fill():\n    TABLE.append(3)", "fill()", USES_TABLE],
        ["def fill():\n    global TABLE\n    TABLE = [3]\nfill()", USES_TABLE],
        ["TABLE = []\nput = TABLE.append\nput(3)\nassert 0", USES_TABLE],
        ["try:\n    TABLE = [3]\nexcept ValueError:\n    pass", USES_TABLE],
        ["n = 3", "TABLE = []\nwhile n:\n    n -= 1\n    TABLE.append(1)\n    print(n)", "n = 0", USES_TABLE],
        [f"TABLE = [1]\nTABLE.append(2)\n{DRAFT}\nassert f(input())", USES_TABLE],
        ["def g(): return 0", "def f(xs): return g()", "def g(): return 3"],
    ],
)
def test_a_variable_from_another_block_comes_with_all_that_fills_it(judge, blocks):
    assert judge(SCRIPT, extract_code("".join(map(fenced, blocks)), FUNCTION)).verdict == "AC"


def test_a_program_in_steps_is_joined_whole_and_a_draft_gives_only_its_helpers():
    steps = ["n = int(input())\nxs = input().split()", "xs.sort()", "print(xs[0])"]
    assert extract_code("".join(map(fenced, steps)), PROGRAM) == "\n\n".join(steps) + "\n"
    helper, final = "def g(n):\n    return n", "print(g(input()) * 2)"
    draft = f"{helper}\nn = input()\nm = n * 3\nprint(g(m))"
    assert extract_code(fenced(draft) + fenced(final), PROGRAM) == f"{helper}\n\n{final}\n"


@pytest.mark.parametrize(
    ("language", "blocks"),
    [
        ("javascript", ["const T = [];", "T.push(1);", "var addUp = (a, b) => a + b * T[0];"]),
        ("c", ["int plus(int a, int b) { return a + b; }", "int addUp(int a, int b) { return plus(a, b); }"]),
    ],
)
def test_blocks_in_other_languages_are_joined_whole(language, blocks):
    reply = "".join(fenced(block, language) for block in ["int a = 1;\nfoo(a);", *blocks])
    assert extract_code(reply, question_of(METHOD, language)) == "\n\n".join(blocks) + "\n"


@pytest.mark.parametrize("read", [extract_code, completed])
@pytest.mark.parametrize(
    "demo",
    [
        "def main():\n    print(f([int(input())]))\nmain()",
        "def main():\n    show()\ndef show():\n    assert f([]) == 1\nraise SystemExit(main())",
        "import sys\ndata = sys.stdin.read().split()[5]\ndef main():\n    print(f(data))\nmain()",
        "class Demo:\n    def run(self):\n        f(None)\ndemo = Demo()\ndemo.run()",
        "show = lambda: f(None)\nresults = {}\nresults[0] = show()",
        "def ask():\n    return int(input())\nn = ask()\nprint(n)",
        "import unittest\nclass T(unittest.TestCase):\n    def test(self): f(None)\nunittest.main()",
    ],
)
def test_code_that_tries_the_function_out_is_not_run(judge, read, demo):
    assert judge(SCRIPT, read(f"{RIGHT}\n\n{demo}", FUNCTION)).verdict == "AC"


@pytest.mark.parametrize("read", [extract_code, completed])
@pytest.mark.parametrize(
    ("language", "code", "demo"),
    [
        (
            "javascript",
            "var addUp = (a, b) => a + b;\nfunction main() {\n  console.log(addUp(x.y));\n}\nfill();",
            "main();\nconsole.log(addUp(null)); // 3",
        ),
        ("ruby", "def add_up(a, b)\n  a + b\nend\ndef go\n  puts add_up(gets)\nend", "go\np add_up(1)"),
    ],
)
def test_other_scripts_lose_their_examples_too(read, language, code, demo):
    assert read(f"{code}\n{demo}", question_of(METHOD, language)).rstrip() == code


def test_set_up_that_calls_the_function_stays():
    code = (
        "T = []\ndef f(xs):\n    return len(T)\ndef fill():\n    T.append(f([]))\nfill()\nT.append(f([]))\n"
    )
    assert extract_code(code, FUNCTION) == code


@given(st.text("ab(){}:;=#/\"' \n\r\t", max_size=40), st.sampled_from(["python", "cpp"]))
def test_a_solution_without_markup_is_judged_as_it_is(text, language):
    assert as_submitted(text, Question("", language)) == text


@pytest.mark.parametrize(
    "reply",
    [
        f"<think>Add a and b's sum.</think>Here's the code:\n{fenced(RIGHT)}",
        f'<think>It is 5" long.</think>Here is "add":\n{fenced(RIGHT)}',
        f"````markdown\nThe answer:\n{fenced(RIGHT)}\n````",
        f"answer (python):\n{RIGHT}",
        f"ok, so total(xs) is simple\n{RIGHT}",
    ],
)
def test_stray_quotes_remarks_and_an_outer_fence_hide_no_code(reply):
    question = question_of(SCRIPT, "python")
    assert extract_code(reply, question).strip() == extract_code(fenced(RIGHT), question).strip()
