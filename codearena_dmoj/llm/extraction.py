"""From a model's reply or completion to the code that is judged."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from codearena_dmoj.llm import other_answers, python_answers, script_examples
from codearena_dmoj.llm.chat_tokens import LONG_STRING, QUOTED, without_tokens
from codearena_dmoj.llm.markup import REASONING_TAG, Block, blocks_of, parts_of
from codearena_dmoj.llm.prose import CODE_LINE, code_between_prose
from codearena_dmoj.llm.python_blocks import PythonBlock, with_what_it_lacks, without_examples
from codearena_dmoj.llm.python_statements import parsed
from codearena_dmoj.llm.questions import Question, declares
from codearena_dmoj.llm.sizes import within_limit
from codearena_dmoj.llm.task_answers import task_answer
from judge_executors.languages import UnknownLanguage, find_language
from judge_executors.tasks.diffs import is_diff
from judge_executors.tasks.files import HEADER

MAX_CANDIDATES = 50  # the last ones; a model in a loop writes thousands
NEEDS_MAIN = {"c", "cpp", "java", "go", "haskell", "rust", "csharp", "kotlin", "scala"}

MAIN = re.compile(r"\b[Mm]ain\b|extends App")
READS = re.compile(
    r"(?i)\binput\b|stdin|open\(0|read_?(?:line|ln|file|int)|\bf?gets\b|scan|\bcin\b|getchar|fread"
    r"|System\.in|Console\.(?:In|Open)|getline|getContents|interact|ARGF|\$<"
)
WRITES = re.compile(r"(?i)print|write|stdout|\bcout\b|\bputs\b|putStr|putchar|\becho\b|console\.log|interact")
# A sentence with no spaces, or a fence's tag, parses as a name.
LONE_WORD = re.compile(r"\A(?:python3?|[^\0-\x7f]\w*)\n|\n[^\0-\x7f]\w*\Z")
# Strings and comments may hold a fence or a tag, and are passed over.
MARKUP = re.compile(
    rf"""{LONG_STRING} | /\*[\s\S]*?(?:\*/|\Z) | R"\([\s\S]*?(?:\)"|\Z)
    | (?:^|(?<=\ ))(?:\#|//|--)(?:(?!```$)[^\n])*
    | (?P<fence> ^[ \t]*(?:`{{3,}}|~{{3,}})[\w+\# ]*$ | (?<!`)`{{3,}}\w*$ ) | {QUOTED}""",
    re.VERBOSE | re.MULTILINE,
)


@dataclass(frozen=True)
class _Candidate:
    code: str
    fit: int  # 2 under this language's tag or none, 1 under another language's, 0 under any other
    is_fenced: bool

    @cached_property
    def as_python(self) -> PythonBlock:
        return PythonBlock(self.code)


def extract_code(reply: str, question: Question) -> str:
    """The last block that is a solution, made whole. Empty if the reply has no code."""
    return within_limit(_code_in(parts_of(reply).answer, question), question.language)


def _code_in(answer: str, question: Question) -> str:
    if question.kind == "task" and (files := task_answer(answer, question)):
        return files
    found = list(_candidates(answer, question.language))
    last_first = list(dict.fromkeys(reversed(found)))[:MAX_CANDIDATES]
    blocks = list(dict.fromkeys(filter(set(last_first).__contains__, found)))

    def merit(candidate: _Candidate) -> tuple[int, int, bool]:
        return _completeness(candidate, question, blocks), candidate.fit, candidate.is_fenced

    best = max(last_first, key=merit, default=None)  # the last wins a tie
    if not best:
        return ""
    is_whole_or_body = question.entry_point and merit(best)[0]
    if question.language != "python":
        code = _with_other_blocks(best, blocks, question)
        code = _whole_in_other_language(code, question) if is_whole_or_body else code
        return f"{(code if question.entry_point else textwrap.dedent(code)).rstrip()}\n"
    code = best.code if question.entry_point else python_answers.at_the_margin(best.code)
    if is_whole_or_body:
        code = python_answers.as_whole(code, question)
    if question.entry_point:
        code = without_examples(code, question.entry_point)
    return f"{_with_python_blocks(code, best, blocks, question).rstrip()}\n"


def as_submitted(solution: str, question: Question) -> str:
    """Whole code stays as it is, but for what a chat format has added."""
    code = _without_markup(solution, question)
    return extract_code(solution, question) if code is None else code


def completed(completion: str, question: Question) -> str:
    """A completion continues the starter code, unless it starts again with the whole function or class."""
    completion = completion.replace("\r\n", "\n")
    code = _without_markup(completion, question)
    if code is None:
        return extract_code(completion, question)
    if not code.strip():
        return ""
    if question.kind == "task":
        return code
    if question.language != "python":
        return _whole_in_other_language(code, question) if question.entry_point else code
    if not question.entry_point:
        return question.starter_code + code if question.starter_code else python_answers.at_the_margin(code)
    return without_examples(_continued(code, question), question.entry_point)


def _whole_in_other_language(code: str, question: Question) -> str:
    whole = other_answers.as_whole(code, question)
    if question.language in script_examples.SCRIPT_LANGUAGES:
        return script_examples.without_examples(whole, question.entry_point)
    return whole


def _continued(completion: str, question: Question) -> str:
    continued = question.starter_code + completion
    if not declares(question.starter_code, question.entry_point):
        return continued
    starts_again = re.search(r"(?m)^class Solution\b", completion) and not completion[0].isspace()
    if starts_again or python_answers.defines(completion, question.entry_point):
        whole = python_answers.as_whole(completion, question)
        return with_what_it_lacks(whole, [PythonBlock(question.starter_code)], [], question.entry_point)
    return continued if python_answers.compiles(continued) else python_answers.as_whole(completion, question)


def _without_markup(text: str, question: Question) -> str | None:
    """Of what should be bare code: all before an end token or a closing fence. None for a chat reply."""
    code = _before_markup(text, question)
    return text if code != text and question.language == "python" and parsed(textwrap.dedent(text)) else code


def _before_markup(text: str, question: Question) -> str | None:
    code = without_tokens(text)
    if question.kind == "task" and (is_diff(code) or HEADER.match(code)):
        return code
    bare = MARKUP.sub(lambda found: found[0] if found["fence"] else " " * len(found[0]), text)
    if any(tag.lastgroup for tag in REASONING_TAG.finditer(bare)):
        return None
    marks = MARKUP.finditer(code) if "```" in code or "~~~" in code else ()
    if not (fence := next((each for each in marks if each["fence"]), None)):
        return code
    before = code[: fence.start()].rstrip()
    is_code = next(code_between_prose(before), None) == before.strip("\n")
    return f"{before}\n" if is_code or re.match(r"\n*(?:  |\t)\s*\S", before) else None


def _with_python_blocks(code: str, own: _Candidate, blocks: list[_Candidate], question: Question) -> str:
    at = blocks.index(own)
    earlier, later = ([each for each in part if each.fit == 2] for part in (blocks[:at], blocks[at + 1 :]))
    if own.is_fenced:  # code amid the prose then only explains, so it comes second to any block
        loose = [each for each in earlier + later if not each.is_fenced]
        earlier = loose + [each for each in earlier if each.is_fenced]
        later = [each for each in later if each.is_fenced]
    starter = [PythonBlock(question.starter_code)] if question.entry_point else []
    before, after = starter + [each.as_python for each in earlier], [each.as_python for each in later]
    return with_what_it_lacks(code, before, after, question.entry_point)


def _with_other_blocks(own: _Candidate, blocks: list[_Candidate], question: Question) -> str:
    def is_part(code: str) -> bool:
        """Unlike a draft or an example."""
        is_draft = question.entry_point and other_answers.defines(code, question.entry_point)
        return not (is_draft or MAIN.search(code) or WRITES.search(code))

    earlier = (each.code for each in blocks[: blocks.index(own)] if each.is_fenced and each.fit == 2)
    return other_answers.with_what_it_lacks(own.code, list(filter(is_part, earlier)))


def _candidates(answer: str, language: str) -> Iterator[_Candidate]:
    if language == "python" and CODE_LINE.search(answer) and parsed(answer):
        # Any fence is inside a string.
        yield _Candidate(LONE_WORD.sub("", answer.strip("\n")).strip("\n"), 2, is_fenced=False)
        return
    at = 0
    for block in blocks_of(answer):
        yield from _unfenced(answer[at : block.start])
        fit, at = _fit(block, language), block.end
        if block.code.strip() and (CODE_LINE.search(block.code) or (block.tag and fit)):
            yield _Candidate(block.code.strip("\n"), fit, is_fenced=True)
    yield from _unfenced(answer[at:])


def _unfenced(text: str) -> Iterator[_Candidate]:
    return (_Candidate(code, 2, is_fenced=False) for code in code_between_prose(text))


def _fit(block: Block, language: str) -> int:
    try:
        return 2 if not block.tag or find_language(block.tag).name == language else 1
    except UnknownLanguage:
        return 0


def _completeness(candidate: _Candidate, question: Question, blocks: list[_Candidate]) -> int:
    """Higher for what is more surely meant as the solution. 0 for a mere snippet."""
    code, is_python = candidate.code, question.language == "python"
    if question.entry_point:
        if (python_answers if is_python else other_answers).defines(code, question.entry_point):
            return 2
        return int(_is_body(code, question))
    if question.language in NEEDS_MAIN:
        return 2 * bool(MAIN.search(code)) + bool(READS.search(code))
    if is_python and not python_answers.runs_something(code):
        return 1
    if READS.search(code) and WRITES.search(code):
        return 4
    whole = _with_python_blocks(code, candidate, blocks, question) if is_python else code
    return 3 if READS.search(whole) and WRITES.search(whole) else 2 * bool(WRITES.search(code))


def _is_body(code: str, question: Question) -> bool:
    if question.language == "python":
        return python_answers.is_body(code)
    return not MAIN.search(code) and not WRITES.search(code)
