"""Looking into a solution's source, in languages with C's comments and strings."""

import re

# A comment that is never closed runs to the end, so that the scan stays linear.
NOT_CODE = re.compile(
    r"""//[^\n]*|/\*.*?(?:\*/|\Z)|"{3}.*?"{3}|'(?:\\.|[^\\'\n])'|"(?:\\.|[^\\"\n])*"?|`[^`]*`?""",
    re.DOTALL,
)


def code_only(source: str) -> str:
    """The source with its comments and the insides of its literals blanked. Positions stay the same."""

    def blanked(match: re.Match[str]) -> str:
        return re.sub(r"[^\n]" if match[0].startswith("/") else r'[^\n"`]', " ", match[0])

    return NOT_CODE.sub(blanked, source)


def as_comment(text: str) -> str:
    return "".join(f"// {line}".rstrip() + "\n" for line in text.splitlines())


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()
