"""The record of one call to a model."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, JsonValue

CHARACTERS_PER_TOKEN = 4
MAX_TURNS = 100
Tokens = Annotated[int, Field(ge=0, lt=2**31)]


class Turn(BaseModel):
    """One reply of several to the same problem, and what the public tests made of it."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    reply: str
    reasoning: str = ""
    finish_reason: str = Field("", max_length=40)
    prompt_tokens: Tokens | None = None
    completion_tokens: Tokens | None = None
    latency_ms: float | None = Field(None, ge=0)
    source: str = Field("", description="The code that was taken from the reply.")
    feedback: str | None = Field(None, description="As the model was told it, if it had another turn.")
    public_passed: Tokens | None = None
    public_total: Tokens | None = None
    is_last: bool = False


class Reply(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    text: str
    prompt: str = ""
    settings: dict[str, JsonValue] = {}  # as really sent
    reasoning: str = ""  # what the provider gave apart from the text
    finish_reason: str = Field("", max_length=40)
    prompt_tokens: Tokens | None = None
    completion_tokens: Tokens | None = None
    reasoning_tokens: Tokens | None = None
    latency_ms: float | None = Field(None, ge=0)
    # With several turns, the texts are the first prompt and the last reply, and the figures are sums.
    trajectory: tuple[Turn, ...] = ()

    @property
    def tokens(self) -> int:
        characters, context = 0, len(self.prompt)
        for turn in self.trajectory:  # each request repeats the earlier ones
            characters += context + len(turn.reply) + len(turn.reasoning)
            context += len(turn.reply) + len(turn.feedback or "")
        return tokens_spent(
            self.prompt_tokens,
            self.completion_tokens,
            characters or context + len(self.text) + len(self.reasoning),
        )


def tokens_spent(prompt_tokens: int | None, completion_tokens: int | None, characters: int) -> int:
    """Estimated where the provider does not say, so that a budget still holds."""
    return (prompt_tokens or 0) + (completion_tokens or 0) or characters // CHARACTERS_PER_TOKEN
