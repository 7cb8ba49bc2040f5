"""Question records by slug, from LeetCode itself."""

import hashlib
import json
import os
import re
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

import requests
from requests.adapters import HTTPAdapter, Retry

from problem_importers.findings import InputError
from problem_importers.leetcode.common import SLUG_PATTERN

URL_VARIABLE = "CODEARENA_LEETCODE_URL"
DEFAULT_URL = "https://leetcode.com/graphql/"
PAUSE_SECONDS = 1.0
TIMEOUT_SECONDS = 30
MAX_REPLY_BYTES = 4 << 20
QUERY = """query question($titleSlug: String!) { question(titleSlug: $titleSlug) {
  questionFrontendId title titleSlug content difficulty categoryTitle isPaidOnly exampleTestcases
  metaData stats topicTags { name } codeSnippets { langSlug code }
} }"""
SLUG_OR_URL = re.compile(
    rf"({SLUG_PATTERN})|https?:/+(?:www\.)?leetcode\.com/problems/({SLUG_PATTERN})(?:[/?#].*)?"
)


def fetch_records(names: Iterable[str], cache_folder: Path) -> Path:
    """A file for the format `leetcode`, with just these problems. Each name is a slug or a problem's URL.

    A record is asked for once and then kept in `cache_folder`.
    """
    slugs = list(dict.fromkeys(_slug(name.strip()) for name in names if name.strip()))
    if not slugs:
        raise InputError("Give a file, a folder, or LeetCode slugs such as two-sum,add-two-numbers.")
    files = {slug: cache_folder / f"{slug}.json" for slug in slugs}
    with _session() as session:
        for number, slug in enumerate(slug for slug in slugs if not files[slug].exists()):
            if number:
                time.sleep(PAUSE_SECONDS)
            _save(files[slug], [_download(session, slug)])
    chosen = cache_folder / "lists" / f"{hashlib.sha256(','.join(slugs).encode()).hexdigest()[:16]}.jsonl"
    _save(chosen, (file.read_bytes() for file in files.values()))
    return chosen


def _slug(name: str) -> str:
    if not (match := SLUG_OR_URL.fullmatch(name)):
        raise InputError(f"{name}: there is no such file or folder, and it is not a LeetCode slug or URL.")
    return (match[1] or match[2]).lower()


def _session() -> requests.Session:
    session = requests.Session()
    session.headers["User-Agent"] = "codearena-dmoj"
    # The query changes nothing, so it may be repeated. Retry obeys the header Retry-After.
    retry = Retry(total=3, backoff_factor=2, status_forcelist=(429, 502, 503, 504), allowed_methods=["POST"])
    for scheme in ("http://", "https://"):
        session.mount(scheme, HTTPAdapter(max_retries=retry))
    return session


def _download(session: requests.Session, slug: str) -> bytes:
    url = os.environ.get(URL_VARIABLE) or DEFAULT_URL
    request = {"query": QUERY, "variables": {"titleSlug": slug}}
    content = b""
    try:
        with session.post(url, json=request, timeout=TIMEOUT_SECONDS, stream=True) as response:
            response.raise_for_status()
            for chunk in response.iter_content(1 << 16):
                content += chunk
                if len(content) > MAX_REPLY_BYTES:
                    raise InputError(f"{slug}: the reply from {url} is over {MAX_REPLY_BYTES >> 20} MB.")
        reply = json.loads(content)
    except requests.RequestException as error:
        raise InputError(
            f"{slug}: it could not be fetched: {error}. Records fetched so far are kept."
        ) from None
    except (ValueError, RecursionError):
        raise InputError(f"{slug}: the reply from {url} is not JSON.") from None
    match reply:
        case {"data": {"question": {"titleSlug": str()}}}:
            return json.dumps(reply).encode() + b"\n"
        case {"data": {"question": None}}:
            raise InputError(f"{slug}: there is no such file or folder, and LeetCode has no such problem.")
    raise InputError(f"{slug}: the reply from {url} has no question: {json.dumps(reply)[:200]}")


def _save(path: Path, lines: Iterable[bytes]) -> None:
    """Whole or not at all, so that an interrupted import leaves nothing broken in the cache."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".", delete=False) as file:
        file.writelines(lines)
    Path(file.name).replace(path)
