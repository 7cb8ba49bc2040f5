"""What a model is asked about one problem, and how code is taken from what it says."""

import re
from dataclasses import dataclass

from codearena_dmoj.llm.extraction import completed, extract_code
from codearena_dmoj.llm.prompts import Template
from codearena_dmoj.llm.questions import Question, declares
from codearena_dmoj.llm.sizes import within_limit

# Where a base model has finished: a function's body as in the Codex paper, a module, or a fenced block.
END_OF_BODY = ("\ndef", "\nclass", "\nif", "\nprint", "\n#")
END_OF_MODULE = ('\n"""', "\nassert", "\nprint", "\nif __name__")
END_OF_BLOCK = ("\n```",)
OPEN_FENCE = re.compile(r"(?m)^```\w*\n\Z")


@dataclass(frozen=True)
class Request:
    question: Question
    prompt: str
    stop: tuple[str, ...] = ()
    continues_code: bool = False  # the prompt ends with the starter code

    def code_in(self, reply: str) -> str:
        if self.continues_code:
            return within_limit(completed(reply, self.question), self.question.language)
        fence = OPEN_FENCE.search(self.prompt) if self.stop == END_OF_BLOCK else None
        return extract_code(f"{fence[0]}{reply}\n```" if fence else reply, self.question)


def chat_request(question: Question, template: Template) -> Request:
    return Request(question, template.prompt_for(question))


def completion_request(question: Question, template: Template, is_own: bool) -> Request:
    """For a base model. Starter code that states the problem is the prompt, as in HumanEval's own harness."""
    starter, prompt = question.starter_code, template.prompt_for(question)
    is_python_stub = question.language == "python" and question.kind != "task"
    if not is_own and is_python_stub and _states_the_problem(starter):
        prompt = starter
    if is_python_stub and starter.strip() and prompt.rstrip().endswith(starter.rstrip()):
        opening = prompt.rstrip().removesuffix(starter.rstrip())
        stop = END_OF_BODY if declares(starter, question.entry_point) else END_OF_MODULE
        return Request(question, opening + starter, stop, continues_code=True)
    if not is_own:
        prompt += f"\n```{question.language}\n"
    return Request(question, prompt, END_OF_BLOCK if OPEN_FENCE.search(prompt) else ())


def _states_the_problem(starter_code: str) -> bool:
    """LeetCode's has a docstring too at times, but only to show a class of nodes."""
    return starter_code.rstrip().endswith(('"""', "'''")) and not re.search(r"(?m)^class ", starter_code)
