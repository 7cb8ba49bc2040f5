from ninja import Router
from pydantic import Field

from codearena_dmoj.api.auth import Request, generator
from codearena_dmoj.api.errors import replying
from codearena_dmoj.api.problems import visible_problem
from codearena_dmoj.runs.prompt_submissions import submit_prompt
from codearena_dmoj.submissions.lookup import summary_of
from codearena_dmoj.wire.inputs import Input, Label, Name
from codearena_dmoj.wire.replies import Error, SubmissionSummary

router = Router(tags=["prompts"], auth=generator)


class NewPrompt(Input):
    problem: Name
    language: str = "python"
    prompt: str = Field(description="It is sent as it is. `{{problem}}` in it stands for the problem.")
    model: Label | None = Field(None, description="One that the curator has set up. By default, the first.")


@router.post("prompt", response=replying(SubmissionSummary) | {502: Error})
def send_prompt(request: Request, body: NewPrompt) -> SubmissionSummary:
    """Has a model answer the prompt, and submits its code as the caller's."""
    problem = visible_problem(request, body.problem)
    return summary_of(submit_prompt(request.auth, problem, body.language, body.prompt, body.model))
