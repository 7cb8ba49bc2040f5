"""How large one record may be. An import holds one at a time, so this bounds its memory."""

import os

from problem_importers.findings import InputError

VARIABLE = "CODEARENA_MAX_RECORD_MB"
DEFAULT_MB = 64
LARGE_MB = 512  # for LiveCodeBench, whose tests can fill hundreds of megabytes
PACKAGE_MB = 4096  # for packages and bundles, whose tests stay on disk
SKIPPABLE = 16  # times the limit


def max_record_bytes(default_mb: int = DEFAULT_MB) -> int:
    megabytes = os.environ.get(VARIABLE, "").strip() or str(default_mb)
    if not megabytes.isdecimal() or not 0 < int(megabytes[:9]) < 10**8:
        raise InputError(f"{VARIABLE} is {megabytes[:40]!r}. Give a whole number of megabytes, such as 256.")
    return int(megabytes) << 20


def too_large(default_mb: int = DEFAULT_MB) -> str:
    return (
        f"it is larger than the limit of {max_record_bytes(default_mb) >> 20} MB, which {VARIABLE} can raise"
    )


def max_skippable_bytes() -> int:
    return SKIPPABLE * max_record_bytes()


def check_skippable(size: int, place: str, default_mb: int = DEFAULT_MB) -> None:
    """A record must be read to be skipped, and a small compressed file can hold one of any length."""
    if size > max_skippable_bytes():
        megabytes = max_skippable_bytes() >> 20
        raise InputError(f"{place}: it has not ended after {megabytes:,} MB, and {too_large(default_mb)}.")
