"""What a DMOJ site has no columns for. It travels in a case's extended feedback, which the site shows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from judge_executors.results import CaseResult, Timing, Verdict, WorkloadTime

OUTPUT, ERROR = "  > ", "  ! "  # no text of a program starts a line
TIMES = re.compile(
    r"CPU time: (\d+\.\d+) ms(?:\nTime for points, all cases: (\d+\.\d+) ms \(([\w.-]{1,20})\))?(?:\n|$)"
)
WORKLOAD = re.compile(
    r"^Size (\d{1,18}): (?:(\d+\.\d+) ms, (\d{1,12}) KB|no right answer in time)$", re.MULTILINE
)
RUNTIME = re.compile(r"^Runtime: (.+)$", re.MULTILINE)
EXAMPLE = re.compile(rf"^Example \d+: ({'|'.join(Verdict)})$", re.MULTILINE)


@dataclass(frozen=True)
class Note:
    cpu_ms: float | None = None
    timing: Timing | None = None
    stderr: str = ""  # only of a case that ran where nothing hidden was
    examples: Sequence[CaseResult] = ()
    runtime: str = ""

    def __str__(self) -> str:
        lines = [] if self.cpu_ms is None else [f"CPU time: {self.cpu_ms:.3f} ms"]
        if lines and self.timing:
            lines.append(f"Time for points, all cases: {self.timing.ms:.3f} ms ({self.timing.method})")
            lines += map(_workload_line, self.timing.growth)
        lines += [f"Runtime: {self.runtime}"] if self.runtime else []
        lines += _quoted(ERROR, self.stderr)
        for number, example in enumerate(self.examples, 1):
            lines.append(f"Example {number}: {example.verdict}")
            lines += _quoted(OUTPUT, example.output) + _quoted(ERROR, example.stderr or example.feedback)
        return "\n".join(lines)

    @classmethod
    def read(cls, text: str) -> "Note":
        times = TIMES.match(text)
        own, *pieces = EXAMPLE.split(text)
        growth = tuple(
            WorkloadTime(int(size), float(ms), int(memory_kb)) if ms else WorkloadTime(int(size))
            for size, ms, memory_kb in WORKLOAD.findall(own)
        )
        return cls(
            cpu_ms=float(times[1]) if times else None,
            timing=Timing(float(times[2]), times[3], is_final=True, growth=growth)
            if times and times[2]
            else None,
            stderr=_unquoted(ERROR, own),
            runtime="".join(RUNTIME.findall(own)),
            examples=tuple(
                CaseResult(Verdict(verdict), output=_unquoted(OUTPUT, lines), stderr=_unquoted(ERROR, lines))
                for verdict, lines in zip(pieces[::2], pieces[1::2], strict=True)
            ),
        )


def _workload_line(time: WorkloadTime) -> str:
    taken = "no right answer in time" if time.ms is None else f"{time.ms:.3f} ms, {time.memory_kb} KB"
    return f"Size {time.size}: {taken}"


def _quoted(mark: str, text: str) -> list[str]:
    return [mark + line for line in text.split("\n")] if text else []


def _unquoted(mark: str, text: str) -> str:
    return "\n".join(line.removeprefix(mark) for line in text.split("\n") if line.startswith(mark))
