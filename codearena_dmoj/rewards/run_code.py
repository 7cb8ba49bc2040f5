"""SandboxFusion's `run_code` request and reply, in terms of our sandbox."""

import base64
import re
from pathlib import PurePosixPath
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator, model_validator

from judge_executors.executions import Executed, Execution, Step
from judge_executors.languages import find_language
from judge_executors.results import Result

MAX_FILES = 1000
MAX_SECONDS = 600
USUAL_MEMORY_MB, MAX_MEMORY_MB = 4096, 65_536
MAX_PATH_LENGTH = 200
PYTEST_FILE = "test_submitted_code.py"
RUN_PYTEST = f"import pytest\nraise SystemExit(pytest.main(['-p', 'no:cacheprovider', {PYTEST_FILE!r}]))"
# SandboxFusion has no compile step for these, so a syntax error is a failed run.
INTERPRETED = ("python", "javascript", "typescript", "php", "ruby")


def _inside_the_folder(name: str) -> str:
    path = PurePosixPath(name)
    is_plain = name.isprintable() and len(name.encode()) <= MAX_PATH_LENGTH
    if not is_plain or not path.parts or path.is_absolute() or ".." in path.parts:
        raise ValueError(f"{name[:MAX_PATH_LENGTH]!r} is not a plain path inside the working folder")
    return name


Path = Annotated[str, AfterValidator(_inside_the_folder)]
Seconds = Annotated[float, Field(gt=0, le=MAX_SECONDS)]


class RunCode(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    code: str
    language: str
    stdin: str | None = None
    compile_timeout: Seconds = 10
    run_timeout: Seconds = 10
    memory_limit_MB: int = Field(-1, le=MAX_MEMORY_MB)
    files: dict[Path, bytes | None] = Field({}, max_length=MAX_FILES)
    fetch_files: list[Path] = Field([], max_length=MAX_FILES)

    @field_validator("language")
    @classmethod
    def _is_ours(cls, name: str) -> str:
        return name if name == "pytest" else find_language(name).name

    @field_validator("files")
    @classmethod
    def _decoded(cls, files: dict[str, bytes | None]) -> dict[str, bytes | None]:
        return {
            str(PurePosixPath(name)): base64.b64decode(re.sub(rb"\s", b"", content), validate=True)
            for name, content in files.items()
            if content is not None
        }

    @model_validator(mode="after")
    def _is_a_tree(self) -> "RunCode":
        names = {*self.files, PYTEST_FILE}
        if clash := names & {str(folder) for name in names for folder in PurePosixPath(name).parents}:
            raise ValueError(f"{min(clash)} is both a file and a folder")
        return self

    def execution(self) -> Execution:
        files = {name: content or b"" for name, content in self.files.items()}
        language, source = self.language, self.code
        if language == "pytest":
            language, source, files[PYTEST_FILE] = "python", RUN_PYTEST, source.encode(errors="replace")
        return Execution(
            language,
            source,
            stdin=(self.stdin or "").encode(errors="replace"),
            files=files,
            fetched_paths=tuple(self.fetch_files),
            compile_seconds=self.compile_timeout,
            run_seconds=self.run_timeout,
            memory_kb=1024 * (self.memory_limit_MB if self.memory_limit_MB > 0 else USUAL_MEMORY_MB),
        )


def reply_to(execution: Execution, result: Result) -> dict[str, Any]:
    reply: dict[str, Any] = dict.fromkeys(["compile_result", "run_result", "executor_pod_name"])
    if not isinstance(result, Executed):
        return reply | {"status": "SandboxError", "message": result.message, "files": {}}
    if execution.language in INTERPRETED:
        reply["run_result"] = _step(result.running or result.compiling)
    else:
        reply["compile_result"] = _step(result.compiling)
        reply["run_result"] = result.running and _step(result.running)
    return reply | {
        "status": "Success" if result.running and result.running.exit_status == 0 else "Failed",
        "message": "",
        "files": {name: base64.b64encode(content).decode() for name, content in result.files.items()},
    }


def _step(step: Step) -> dict[str, Any]:
    return {
        "status": "TimeLimitExceeded" if step.exit_status is None else "Finished",
        "execution_time": step.seconds,
        "return_code": step.exit_status,
        "stdout": step.stdout.decode(errors="replace"),
        "stderr": step.stderr.decode(errors="replace"),
    }
