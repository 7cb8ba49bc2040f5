"""What a run is to do, from options and from a YAML file."""

from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError, field_validator, model_validator

from codearena_dmoj.llm.replies import MAX_TURNS
from codearena_dmoj.llm.settings import ModelSettings
from judge_executors import plain_yaml
from judge_executors.languages import find_language
from problem_importers.findings import InputError
from problem_importers.rows import first_cause, reading

MAX_FILE_BYTES = 1_000_000
MAX_SAMPLES = 10_000


class RunSpec(ModelSettings):
    account: str | None = None  # the name on the board, if not the model's
    run: str | None = Field(None, max_length=200)  # its name
    dataset: str | None = None
    contest: str | None = Field(None, min_length=1, max_length=200)  # its key on the site
    languages: tuple[str, ...] = Field(("python",), min_length=1)
    n: int = Field(1, ge=1, le=MAX_SAMPLES)
    turns: int = Field(1, ge=1, le=MAX_TURNS)
    limit: int | None = Field(None, ge=1, le=10**9)
    prompt: Path | None = None
    concurrency: int = Field(8, ge=1, le=1024)
    token_budget: int | None = Field(None, ge=1)

    @property
    def account_name(self) -> str:
        return self.account or (self.model if self.turns == 1 else f"{self.model} ({self.turns} turns)")

    @property
    def run_name(self) -> str:
        temperature = "" if self.temperature is None else f"t{self.temperature:g}"
        parts = (self.prompt.stem if self.prompt else "", temperature)
        return self.run or "-".join(filter(None, parts))[:200]

    @property
    def run_settings(self) -> dict[str, Any]:
        """Those that tell runs apart."""
        named = {"system": self.system, "completions": self.completions, "stop": list(self.stop)}
        others = named | {"turns": self.turns if self.turns > 1 else None}
        return self.sampling | {name: value for name, value in others.items() if value}

    @model_validator(mode="after")
    def _fit_together(self) -> "RunSpec":
        if self.completions and self.turns > 1:
            raise ValueError("a base model takes no turns")
        if self.contest and self.dataset:
            raise ValueError("a contest has its own problems, so give no data set")
        return self

    @field_validator("languages", mode="before")
    @classmethod
    def _usual_spellings(cls, given: Any) -> Any:
        spellings = given.split(",") if isinstance(given, str) else given
        if not isinstance(spellings, list | tuple):
            return given
        return tuple(dict.fromkeys(find_language(str(spelling)).name for spelling in spellings))


def specs_of(path: Path | None, options: dict[str, Any]) -> list[RunSpec]:
    """One for each model. An option wins over a model's own value, and that over the file's."""
    if not path:
        return [_spec(options, "")]
    shared = _read(path)
    models = shared.pop("models", [{}])
    if not isinstance(models, list) or not models:
        raise InputError(f'{path}: "models" must be a list of names, or of settings with a "model".')
    specs = []
    for number, entry in enumerate(models, 1):
        fields = shared | (_plain_keys(entry) if isinstance(entry, dict) else {"model": entry})
        if isinstance(fields.get("prompt"), str):
            fields["prompt"] = path.parent / fields["prompt"]
        specs.append(_spec(fields | options, f"{path}, model {number}: "))
    return specs


def _read(path: Path) -> dict[str, Any]:
    with reading(path), path.open("rb") as file:
        content = file.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"{path}: it is larger than the limit of {MAX_FILE_BYTES:,} bytes.")
    try:
        fields = plain_yaml.load(content)
    except ValueError as error:
        raise InputError(f"{path}: {error}.") from None
    if not isinstance(fields, dict):
        raise InputError(f'{path}: expected settings, such as "dataset: humaneval" and a list of "models".')
    return _plain_keys(fields)


def _plain_keys(fields: dict[Any, Any]) -> dict[str, Any]:
    """A setting may be spelt as its option is."""
    plain = {str(key).strip().lower().replace("-", "_"): value for key, value in fields.items()}
    return {"languages" if key == "language" else key: value for key, value in plain.items()}


def _spec(fields: dict[str, Any], place: str) -> RunSpec:
    if unknown := fields.keys() - RunSpec.model_fields.keys():
        raise InputError(f'{place}"{min(unknown)}" is unknown. Use: {", ".join(RunSpec.model_fields)}.')
    try:
        return RunSpec.model_validate(fields)
    except ValidationError as error:
        raise InputError(f"{place}{first_cause(error).rstrip('.')}.") from None
