"""From what a user typed to a file or folder on this machine."""

import os
from pathlib import Path

from platformdirs import user_cache_path

from problem_importers.findings import InputError


def locate(format_name: str, address: str) -> Path:
    """Downloads what is not a local path. The libraries for that are slow to load, so they load late."""
    path = Path(os.path.expanduser(address))
    if os.path.exists(path):
        if path.is_fifo():
            raise InputError(f"{address}: an import reads its input twice, so it needs a file, not a pipe.")
        return path
    if address.startswith("hf:"):
        from problem_importers.hub import download

        return download(address)
    # A misspelt file name must not be sent to LeetCode.
    if format_name == "leetcode" and ("://" in address or not {"/", "."} & set(address)):
        from problem_importers.leetcode.download import fetch_records

        return fetch_records(address.split(","), user_cache_path("codearena-downloads") / "leetcode")
    return path
