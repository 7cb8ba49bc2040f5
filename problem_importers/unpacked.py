"""Files that had to be taken out of a zip file, and from which large cases are read later."""

import shutil
import weakref
import zipfile
from pathlib import Path

from judge_executors.large_cases import LargeCase
from judge_executors.problem import Problem
from judge_executors.scratch import scratch_folder


class Unpacked:
    """A scratch folder. It goes when this object does."""

    def __init__(self) -> None:
        scratch = scratch_folder("unpacked")
        self.folder = Path(scratch.name)
        weakref.finalize(self, scratch.cleanup).atexit = False

    def add(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> Path:
        # Only these are unpacked no further than asked, whatever size a member claims.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(f"{member.filename[:40]!r} must be stored or deflated")
        with archive.open(member) as source, (self.folder / name).open("wb") as copy:
            shutil.copyfileobj(source, copy)
        return self.folder / name

    def keep_for(self, problem: Problem) -> None:
        """Each large case then holds this object."""
        for case in problem.all_cases:
            if isinstance(case, LargeCase):
                weakref.finalize(case, id, self)
