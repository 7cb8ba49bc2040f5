"""The lines that only try a function out, in the languages besides Python that run their top level."""

import re

from judge_executors.drivers.source_text import code_only

SCRIPT_LANGUAGES = ("javascript", "typescript", "ruby", "php")
FUNCTION = re.compile(r"(?m)^(?:(?:async )?function|def|const|let|var) (\w+)")
SHOWS = re.compile(
    r"console\.|\b(?:puts|p|print|print_r|echo|var_dump|assert|gets|fgets|STDIN|readFileSync)\b"
)
# A whole statement on one line at the margin.
CALL = re.compile(r"(?:await )?(?P<name>[\w.]+)(?:\(.*\))?;?|(?:puts|p|echo) .*[\w)\];]")


def without_examples(code: str, entry_point: str) -> str:
    """Drops the calls that print the function's result, and those of a `main` that does."""
    bare = code_only(code)
    name = re.compile(r"(?i)\b{}\b".format("_?".join(map(re.escape, entry_point.replace("_", "")))))
    _, *parts = FUNCTION.split(bare)
    demos = set()
    for function, after in zip(parts[::2], parts[1::2], strict=True):
        body = re.split(r"\n(?=\S)(?!\{)", after, maxsplit=1)[0]
        if not name.fullmatch(function) and name.search(body) and SHOWS.search(body):
            demos.add(function)

    def is_example(line: str) -> bool:
        if not (call := CALL.fullmatch(line.rstrip())) or line.count("(") != line.count(")"):
            return False
        return call["name"] in demos or bool(SHOWS.match(line) and name.search(line))

    lines = zip(code.split("\n"), bare.split("\n"), strict=True)
    return "\n".join(line for line, seen in lines if not is_example(seen))
