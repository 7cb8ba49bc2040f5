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

    challenge: Literal["equation", "shared"] = Field(
        "equation",
        description="How the Challenge Score is worked out. `shared` divides a problem's points among its "
        "solvers.",
    )
    tie_ms: NonNegativeFloat = Field(
        DEFAULT_RULES.tie_ms,
        description="Two times count as a tie if they differ by at most this many milliseconds.",
    )
    tie_share: NonNegativeFloat = Field(
        DEFAULT_RULES.tie_share,
        description="They also tie if they differ by at most this share of the solver's own time.",
    )
    ranked_people: Literal["listed", "approved"] = Field(
        "listed",
        description="On a site, `listed` ranks its listed users. `approved` ranks only those given `account"
        " set NAME --ranked`.",
    )
    ranked_group: str | None = Field(
        None, description="On a site, rank only the listed users in this Django group."
    )
    monthly_checkpoints: bool = Field(True, description="Whether the board is frozen after each month.")
    public_pages: bool = Field(
        True, description="If false, all pages but the ranking and its history need a sign-in."
    )
    requests_per_minute: PositiveInt = Field(
        12_000,
        description="How many API requests one account may make. For the ranking, this is counted by "
        "address.",
    )
    max_waiting: PositiveInt = Field(
        5000, description="How many of one account's submissions may wait for a verdict."
    )
    worker_timeout_seconds: float = Field(
        20, ge=1, le=3600, description="How long a worker may be silent before others take its work."
    )
    bundle_cache_mb: NonNegativeInt = Field(
        2048, description="How much disk a worker uses to cache problems. The least recently read go first."
    )
    prompt_models: dict[str, PromptModel] = Field(
        {},
        description="The models that answer prompt submissions, by the names that callers use. The first is"
        " the default.",
    )
    prompts_per_day: NonNegativeInt = Field(
        20, description="How many prompt submissions one account may make in a day."
    )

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
