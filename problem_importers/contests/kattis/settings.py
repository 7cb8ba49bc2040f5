"""`problem.yaml`."""

import re
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from judge_executors.problem import JuryProgram
from problem_importers.contests.packages import Package

CONSTANT = re.compile(r"\{\{(\w+)(?:\.(\w+))?\}\}|\\constant\{(\w+)(?:\.(\w+))?\}")


def _as_words(value: Any) -> Any:
    return str(value).split() if isinstance(value, str | int | float) else value


Words = Annotated[list[str], BeforeValidator(_as_words)]


class Lenient(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)


class Multipliers(Lenient):
    ac_to_time_limit: float = Field(2, gt=0)


class StatedLimits(Lenient):
    time_limit: float | None = None
    time_multiplier: float = Field(5, gt=0)
    time_multipliers: Multipliers = Multipliers()
    time_resolution: float = Field(1, gt=0)
    memory: int | None = None


class Settings(Lenient):
    problem_format_version: str = "legacy"
    name: str | dict[str, str] = ""
    type: Words = []
    validation: Words = []
    validator_flags: Words = []
    keywords: Words = []
    limits: StatedLimits = StatedLimits()
    grading: dict[str, Any] = {}
    scoring: dict[str, Any] = {}
    constants: dict[str, str | dict[str, str]] = {}

    @property
    def is_legacy(self) -> bool:
        return self.problem_format_version.startswith("legacy")

    @property
    def traits(self) -> set[str]:
        """Such as `scoring`, `interactive` and `custom`, whichever key this version has for them."""
        return {word.lower() for word in (*self.type, *self.validation)}

    @property
    def time_multiplier(self) -> float:
        return (
            self.limits.time_multiplier if self.is_legacy else self.limits.time_multipliers.ac_to_time_limit
        )

    def filled(self, text: str) -> str:
        """With each `{{name}}` replaced by that constant."""

        def value(match: re.Match[str]) -> str:
            constant = self.constants.get(match[1] or match[3], {})
            variants = constant if isinstance(constant, dict) else {"value": constant}
            return variants.get(match[2] or match[4] or "value", match[0])[:1000]

        return CONSTANT.sub(value, text) if self.constants else text

    def with_constants(self, program: JuryProgram) -> JuryProgram:
        files = {name: self.filled(text) for name, text in program.files.items()}
        return replace(program, source=self.filled(program.source), files=files)


def read_settings(package: Package) -> Settings:
    fields = package.settings("problem.yaml")
    return Settings.model_validate(
        fields | {"problem_format_version": str(fields.get("problem_format_version", "legacy"))}
    )
