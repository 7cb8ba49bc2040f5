"""The `CODEARENA` dictionary of Django's settings, and its defaults."""

from functools import cache
from typing import Literal

from django.conf import settings
from django.core.signals import setting_changed
from django.dispatch import receiver
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveInt,
    ValidationError,
)

from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.llm.settings import ModelSettings
from scoring.points import DEFAULT_RULES, Rules


class PromptModel(ModelSettings):
    """A web request waits for its reply, and the operator pays for it."""

    max_tokens: int | None = Field(4096, gt=0)
    timeout: float = Field(50, gt=0, le=3600)
    retries: int = Field(0, ge=0, le=5)


class ArenaSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    challenge: Literal["equation", "shared"] = "equation"
    tie_ms: NonNegativeFloat = DEFAULT_RULES.tie_ms
    tie_share: NonNegativeFloat = DEFAULT_RULES.tie_share
    # Which of a site's own users are ranked, besides those that a curator has approved.
    ranked_people: Literal["listed", "approved"] = "listed"
    ranked_group: str | None = None
    monthly_checkpoints: bool = True
    public_pages: bool = True  # else all but the ranking and its history need a sign-in
    # The API's limits for one account.
    requests_per_minute: PositiveInt = 12_000
    max_waiting: PositiveInt = 5000
    # Of one machine of a standalone arena: see docs/workers.md.
    worker_timeout_seconds: float = Field(20, ge=1, le=3600)
    bundle_cache_mb: NonNegativeInt = 2048
    # The models that answer prompt submissions, by the names that callers use. The first is the default.
    prompt_models: dict[str, PromptModel] = {}
    prompts_per_day: NonNegativeInt = 20  # for each account

    @property
    def rules(self) -> Rules:
        return Rules(self.challenge, self.tie_ms, self.tie_share)


@cache
def arena_settings() -> ArenaSettings:
    try:
        return ArenaSettings.model_validate(getattr(settings, "CODEARENA", {}))
    except ValidationError as error:
        cause = error.errors()[0]
        name = ".".join(map(str, cause["loc"])) or "CODEARENA"
        known = ", ".join(ArenaSettings.model_fields)
        raise BadSetUp(f'The setting "{name}" is wrong: {cause["msg"]}. The settings are: {known}.') from None


@receiver(setting_changed)
def _forget_settings(**_: object) -> None:
    arena_settings.cache_clear()
