"""Data sets on the Hugging Face hub. Only data files are fetched: a set's loading script is never run."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from huggingface_hub import HfApi, cached_assets_path, constants, errors

from problem_importers.findings import InputError
from problem_importers.rows import data_files_among

REVISION = r"refs/(?:pr|convert|heads|tags)/[\w.-]+|[\w.%-]+"
ADDRESS = re.compile(rf"hf:(?://datasets/)?([\w.-]+/[\w.-]+)(?:@({REVISION}))?((?:/[^/]+)*)/?")
# LiveCodeBench's names for test.jsonl, test2.jsonl and so on: all up to one, just one, or a range.
VERSIONS = re.compile(r"release_(?:latest|v(?P<up_to>\d{1,3}))|v(?P<first>\d{1,3})(?:_v(?P<last>\d{1,3}))?")
SPLITS = ("train", "test", "validation", "valid", "dev", "eval", "prompt")
MAX_CHOICES_SHOWN = 12


def download(address: str) -> Path:
    """A file, or a folder of shards, in the hub's own cache.

    The address is `hf:OWNER/NAME[@REVISION][/PART]...`. Each part is a folder, a split or a file.
    Together they must leave one split of one configuration, since ids may repeat between those.
    """
    match = ADDRESS.fullmatch(address.strip())
    if not match:
        raise InputError(f"{address}: write it as hf:OWNER/NAME, or as hf:OWNER/NAME/SPLIT.")
    name, revision, parts = match[1], match[2] and unquote(match[2]), match[3].split("/")[1:]
    api = HfApi()
    try:
        info = api.dataset_info(name, revision=revision)
        listed = [Path(file.rfilename) for file in info.siblings or ()]
        chosen = _chosen(listed, parts, address.strip().removesuffix("/").removesuffix(match[3]))
        files = [
            Path(api.hf_hub_download(name, str(file), repo_type="dataset", revision=info.sha))
            for file in chosen
        ]
        return files[0] if len(files) == 1 else _folder_of(files, name)
    except errors.GatedRepoError:
        raise InputError(f"{address}: it is gated. Accept its terms on the hub, and set HF_TOKEN.") from None
    except errors.RepositoryNotFoundError:
        raise InputError(
            f"{address}: the hub has no such data set. If it is private, set HF_TOKEN."
        ) from None
    except errors.RevisionNotFoundError:
        raise InputError(f"{address}: it has no revision {revision}.") from None
    except InputError:
        raise
    except Exception as error:  # the client lets through the errors of whichever HTTP library it is built on
        raise InputError(f"{address}: it cannot be downloaded: {' '.join(str(error).split())}") from error


def _chosen(listed: list[Path], parts: list[str], base_address: str) -> list[Path]:
    files = data_files_among([file for file in listed if set(parts) <= _names_of(file)])
    if not files and (files := _versions(listed, parts)):
        return files
    # A split may be there twice: as JSON Lines, and as the Parquet files that the hub's own loader reads.
    files = [file for file in files if file.suffix == ".parquet"] if _is_stored_twice(files) else files
    if len(set(map(_group, files))) == 1:
        return [file for file in files if _stem(file) in parts] or files  # `test` is not also `test2`
    groups = sorted(set(map(_group, files or data_files_among(listed))))
    if not groups:
        raise InputError(f"{base_address}: it has no JSON, JSON Lines, Parquet or Arrow file.")
    cause = "it has several splits or configurations" if files else f"it has no {'/'.join(parts)}"
    choices = ", ".join("/".join((base_address, *group)) for group in groups[:MAX_CHOICES_SHOWN])
    raise InputError(f"{base_address}: {cause}. Choose one of: {choices}")


def _versions(listed: list[Path], parts: list[str]) -> list[Path]:
    """Nothing, unless the parts name versions that are all there."""
    names = [part for part in parts if part != "test"]
    if len(names) != 1 or not (match := VERSIONS.fullmatch(names[0])):
        return []
    numbered = (re.fullmatch(r"test(\d{0,3})\.jsonl", str(file)) for file in listed)
    files = {int(each[1] or 1): Path(each[0]) for each in numbered if each}
    last = match["up_to"] or match["last"] or match["first"] or max(files, default=0)
    numbers = range(int(match["first"] or 1), int(last) + 1)
    return [files[number] for number in numbers] if files.keys() >= set(numbers) else []


def _is_stored_twice(files: list[Path]) -> bool:
    splits = {tuple(part for part in _group(file) if part != "data") for file in files}
    return len(splits) == 1 and {file.suffix == ".parquet" for file in files} == {True, False}


def _group(file: Path) -> tuple[str, ...]:
    """`full` and `test` for `full/test-00000-of-00002.parquet`. Its shards have the same."""
    shard_name = re.sub(r"-\d+-of-\d+.*", "", _stem(file))
    split = next((word for word in re.findall("[a-z]+", shard_name.lower()) if word in SPLITS), None)
    return (*file.parent.parts, split or re.sub(r"[-_]?\d+$", "", shard_name) or "all")


def _names_of(file: Path) -> set[str]:
    return {*_group(file), file.name, _stem(file)}


def _stem(file: Path) -> str:
    return re.sub(r"(\.[a-z]\w*)+$", "", file.name, flags=re.IGNORECASE)


def _folder_of(files: list[Path], name: str) -> Path:
    """The cache keeps all splits side by side, so the chosen shards get a folder of links."""
    key = hashlib.sha256("\n".join(map(str, files)).encode()).hexdigest()[:16]
    folder = cached_assets_path("codearena", name, key, assets_dir=constants.HF_ASSETS_CACHE)
    for file in files:
        with suppress(FileExistsError):
            (folder / file.name).symlink_to(file.absolute())
    return folder
