"""How large one record may be. An import holds one at a time, so this bounds its memory."""

import os

from problem_importers.findings import InputError

VARIABLE = "CODEARENA_MAX_RECORD_MB"
DEFAULT_MB = 64
SKIPPABLE = 16  # times the limit


def max_record_bytes() -> int:
    megabytes = os.environ.get(VARIABLE, "").strip() or str(DEFAULT_MB)
    if not megabytes.isdecimal() or not 0 < int(megabytes[:9]) < 10**8:
        raise InputError(f"{VARIABLE} is {megabytes[:40]!r}. Give a whole number of megabytes, such as 256.")
    return int(megabytes) << 20


def too_large() -> str:
    return f"it is larger than the limit of {max_record_bytes() >> 20} MB, which {VARIABLE} can raise"


def max_skippable_bytes() -> int:
    return SKIPPABLE * max_record_bytes()


def check_skippable(size: int, place: str) -> None:
    """A record must be read to be skipped, and a small compressed file can hold one of any length."""
    if size > max_skippable_bytes():
        raise InputError(
            f"{place}: it has not ended after {max_skippable_bytes() >> 20:,} MB, and {too_large()}."
        )
