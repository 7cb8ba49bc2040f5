"""Which model to ask, where and how. This loads without the SDK, which is slow to import."""

from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    StringConstraints,
    field_validator,
    model_validator,
)

COMPLETION_TOKENS = 1024  # unless it is told, that route stops at 16
OURS_TO_SET = {"model", "messages", "prompt", "n", "stream", "stream_options"}


class ModelSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, hide_input_in_errors=True)

    model: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
    base_url: str | None = Field(None, repr=False)  # else OPENAI_BASE_URL, else OpenAI's
    api_key_env: str = "OPENAI_API_KEY"
    temperature: float | None = Field(0.7, ge=0)
    top_p: float | None = Field(None, gt=0, le=1)
    max_tokens: int | None = Field(None, gt=0)
    system: str = Field("", max_length=100_000)  # the system prompt
    completions: bool = False  # a base model continues a text, where a chat model answers one
    stop: tuple[Annotated[str, Field(min_length=1, max_length=200)], ...] = Field((), max_length=50)
    extra: dict[str, JsonValue] = {}  # more fields of the request, such as `reasoning_effort`
    stream: bool = False
    timeout: float = Field(600, gt=0, le=86_400)  # seconds of silence
    retries: int = Field(5, ge=0, le=100)

    @field_validator("base_url")
    @classmethod
    def _is_web_address(cls, url: str | None) -> str | None:
        return url and checked_url(url)

    @field_validator("api_key_env")
    @classmethod
    def _is_a_name(cls, name: str) -> str:
        if not name.isidentifier():
            raise ValueError("give the name of an environment variable, not the key itself")
        return name

    @field_validator("extra")
    @classmethod
    def _leaves_the_request_whole(cls, extra: dict[str, JsonValue]) -> dict[str, JsonValue]:
        if taken := OURS_TO_SET.intersection(extra):
            raise ValueError(f'"{min(taken)}" cannot be set here')
        return extra

    @field_validator("stop", mode="before")
    @classmethod
    def _one_or_several(cls, given: Any) -> Any:
        return [given] if isinstance(given, str) else given

    @model_validator(mode="after")
    def _has_one_route(self) -> "ModelSettings":
        if self.system and self.completions:
            raise ValueError("the completions route takes no system prompt")
        return self

    @property
    def sampling(self) -> dict[str, Any]:
        """The fields of a request that bear on the reply."""
        max_tokens = self.max_tokens or (COMPLETION_TOKENS if self.completions else None)
        named = {"temperature": self.temperature, "top_p": self.top_p, "max_tokens": max_tokens}
        return {name: value for name, value in named.items() if value is not None} | self.extra


def checked_url(url: str) -> str:
    """The message leaves the URL out, since it may hold a password."""
    url = url.strip()
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable():
            return url
    except ValueError:
        pass
    raise ValueError("it must be a URL such as http://localhost:8000/v1")
