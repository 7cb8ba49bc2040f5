"""A jury's programs. Each one's folder is the verdict that it should get, unless the package says more."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fnmatch import fnmatchcase

from judge_executors.problem import KnownWrong, Reference
from problem_importers.contests.kattis.settings import Lenient, Settings, Words
from problem_importers.contests.packages import Package
from problem_importers.contests.programs import CRASHES, TOO_SLOW, WRONG, language_of, solution

OURS = {"WA": WRONG, "TLE": TOO_SLOW, "RTE": CRASHES}
FOLDERS = {
    "accepted": {"AC"},
    "wrong_answer": {"WA"},
    "time_limit_exceeded": {"TLE"},
    "run_time_error": {"RTE"},
    "brute_force": {"TLE", "RTE"},
    "rejected": set(OURS),
    "partially_accepted": set(OURS),
}
# DOMjudge's way to say it, in a comment.
EXPECTED = re.compile(r"@EXPECTED_(?:RESULTS|SCORE)@: *(.*)", re.IGNORECASE)
DOMJUDGE = {
    "ACCEPTED|CORRECT": "AC",
    "WRONG|NO.OUTPUT": "WA",
    "TIME.?LIMIT": "TLE",
    "RUN.(TIME.)?ERROR": "RTE",
}
BRACES = re.compile(r"\{([^{}]*)\}")
MAX_PATTERNS = 1000


class Rule(Lenient):
    permitted: Words | None = None
    required: Words | None = None


def read_submissions(package: Package, settings: Settings) -> Iterator[Reference | KnownWrong]:
    """Without those of several files, and those that may either pass or fail."""
    listed = package.settings("submissions/submissions.yaml")
    rules = {str(pattern): Rule.model_validate(rule or {}) for pattern, rule in listed.items()}
    sources: dict[str, list[str]] = {}
    for path in package.under("submissions"):
        if path.count("/") > 1 and language_of(package, path):
            sources.setdefault("/".join(path.split("/")[1:3]), []).append(path)
    for name, (path, *more) in sources.items():
        verdicts = _verdicts(name, package.source(path), rules)
        if verdicts and not more and (verdicts == {"AC"} or "AC" not in verdicts):
            found = solution(package, path, name, " ".join(OURS[each] for each in OURS if each in verdicts))
            assert found
            yield replace(found, source=settings.filled(found.source))


def _verdicts(name: str, source: str, rules: dict[str, Rule]) -> set[str]:
    """Those that it may get, where judging ends at the first failure."""
    if stated := EXPECTED.search(source):
        return {ours for theirs, ours in DOMJUDGE.items() if re.search(theirs, stated[1], re.IGNORECASE)}
    folder, everything = name.partition("/")[0], {"AC", *OURS}
    default = FOLDERS.get(folder.lower(), everything)
    own = rules.get(folder, Rule())  # the folder's own name replaces its default
    permitted, required = set(own.permitted or {"AC", *default}), set(own.required or default)
    for pattern, rule in rules.items():
        if pattern != folder and _matches(name, pattern):
            permitted &= set(rule.permitted or everything)
            required = set(rule.required) if rule.required and "AC" not in rule.required else required
    return permitted & everything if "AC" in required else permitted & OURS.keys()


def _matches(name: str, pattern: str) -> bool:
    patterns = [pattern.strip("/")]
    while len(patterns) < MAX_PATTERNS and (braces := BRACES.search(patterns[0])):
        first = patterns.pop(0)
        patterns += [first[: braces.start()] + each + first[braces.end() :] for each in braces[1].split(",")]
    parts = name.split("/")
    return any(
        each.count("/") < len(parts) and all(map(fnmatchcase, parts, each.split("/"))) for each in patterns
    )
