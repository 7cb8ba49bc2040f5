"""Reading samples, in our format or as another harness saved them. Their shape tells which."""

from collections.abc import Iterator
from pathlib import Path

from codearena_dmoj.runs.samples import batch_api, bigcode, harnesses
from codearena_dmoj.runs.samples.sample import PlacedSample, Sample, sample_in
from problem_importers.findings import InputError
from problem_importers.rows import read_rows, reading

__all__ = ["PlacedSample", "Sample", "read_samples"]


def read_samples(path: Path, language: str) -> Iterator[PlacedSample]:
    """`language` is for those with none."""
    is_empty = True
    with reading(path):
        for sample in _samples(path, language):
            is_empty = False
            yield sample
    if is_empty:
        raise InputError(f"{path}: there are no samples in it.")


def _samples(path: Path, language: str) -> Iterator[PlacedSample]:
    if bigcode.is_its_file(path):
        yield from bigcode.samples_in(path, language)
        return
    for row in harnesses.evalplus_folder(path) or read_rows(path):
        if batch_api.is_its_row(row):
            yield from batch_api.samples_in(row, language)
        else:
            yield from (
                PlacedSample(each.place, sample_in(each, language)) for each in harnesses.as_ours(row)
            )
