"""An answer that is too long is a failed one. Refusing it would give its model another try."""

MAX_SOURCE_LENGTH = 256 * 1024
TOO_LONG = "The code was not kept, as it is longer than the limit of"


def within_limit(source: str, language: str, limit: int = MAX_SOURCE_LENGTH) -> str:
    """The source, or else a note in its place, which no language compiles. So every judge fails it."""
    if len(source) <= limit:
        return source
    opening = "<?php " if language == "php" else ""
    return f"{opening}{TOO_LONG} {limit:,} characters: it has {len(source):,}.\n"


def was_too_long(source: str) -> bool:
    return source.removeprefix("<?php ").startswith(TOO_LONG)
