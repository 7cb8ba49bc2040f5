"""One problem as a zip file, as the API takes and gives it."""

import io
import itertools
import zipfile
from pathlib import Path

from codearena_dmoj.errors import Refused
from judge_executors.bundle import write_bundle
from judge_executors.problem import Problem
from judge_executors.scratch import scratch_folder
from problem_importers import InputError, Skipped, bundles

MAX_UPLOAD_BYTES = 256 << 20


def zipped(bundle: Problem) -> bytes:
    content = io.BytesIO()
    with scratch_folder("zip") as folder, zipfile.ZipFile(content, "w") as archive:
        write_bundle(bundle, Path(folder))
        for path in sorted(Path(folder).iterdir()):
            archive.write(path, path.name)
    return content.getvalue()


def unzipped(path: Path) -> Problem:
    try:
        found, *more = itertools.islice(bundles.read(path), 2)
    except InputError as error:
        raise Refused(str(error).replace(str(path), "The upload")) from None
    if more:
        raise Refused("The upload holds several bundles. Send one at a time.")
    if isinstance(found, Skipped):
        raise Refused(f"The upload cannot be used: {found.reason}")
    assert isinstance(found, Problem)
    return found
