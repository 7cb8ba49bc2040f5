"""Sending code, or a prompt from which a model writes it."""

from ninja import Header, Router
from pydantic import Field

from codearena_dmoj.accounts import model_account
from codearena_dmoj.api.auth import Request, generator
from codearena_dmoj.api.errors import replying
from codearena_dmoj.api.problems import visible_problem
from codearena_dmoj.errors import Forbidden, Refused, TooMany
from codearena_dmoj.models import Account, Role
from codearena_dmoj.runs.prompt_submissions import submit_prompt
from codearena_dmoj.submissions.intake import receive, receive_one
from codearena_dmoj.submissions.lookup import summary_of
from codearena_dmoj.wire.inputs import Input, Label, Name, NewBatch, NewSubmission
from codearena_dmoj.wire.replies import Cause, Error, Page, Receipt, SubmissionSummary

router = Router(tags=["submissions"], auth=generator)

KEY_HEADER = Header(None, alias="Idempotency-Key", max_length=255, description="As `idempotency_key`.")


@router.post("submission", response=replying(SubmissionSummary))
def submit(request: Request, body: NewSubmission, key: str | None = KEY_HEADER) -> SubmissionSummary:
    """Queues the code, and answers at once. `verdict` is null until it is judged."""
    body.idempotency_key = body.idempotency_key or key or None
    return summary_of(receive_one(body, request.auth, request.auth))


@router.post("submission/batch", response=replying(Page[Receipt]))
def submit_batch(request: Request, body: NewBatch) -> dict[str, object]:
    """Queues the items in order, and gives a receipt for each. A refused item does not stop the others.

    When the queue fills up, that item and all after it get the error 429: send those again later.
    """
    results = receive(body.items, account_for(body.account, request.auth), request.auth)
    if results and isinstance(results[0], TooMany):
        raise results[0]
    receipts = [
        Receipt(error=Cause(code=each.status, message=str(each)))
        if isinstance(each, Refused)
        else Receipt(submission=summary_of(each))
        for each in results
    ]
    return {"items": receipts, "count": len(receipts)}


def account_for(name: str | None, caller: Account) -> Account:
    if not name or name.strip().casefold() == caller.name.casefold():
        return caller
    if not caller.has_role(Role.CURATOR):
        raise Forbidden(f'This token is of "{caller.name}". Only a curator may submit for another account.')
    return model_account(name)


class NewPrompt(Input):
    problem: Name
    language: str = "python"
    prompt: str = Field(description="It is sent as it is. `{{problem}}` in it stands for the problem.")
    model: Label | None = Field(None, description="One that the curator has set up. By default, the first.")


@router.post("prompt", response=replying(SubmissionSummary) | {502: Error}, tags=["prompts"])
def send_prompt(request: Request, body: NewPrompt) -> SubmissionSummary:
    """Has a model answer the prompt, and submits its code as the caller's."""
    problem = visible_problem(request, body.problem)
    return summary_of(submit_prompt(request.auth, problem, body.language, body.prompt, body.model))
