"""A statement's images, as a browser can show them."""

import base64
import io
import posixpath
import re

from judge_executors.validation import FIGURE_NAME, MAX_FIGURE_BYTES
from problem_importers.contests.packages import Package

SUFFIXES = ("", ".png", ".jpg", ".jpeg", ".svg", ".pdf", ".PNG", ".JPG")  # LaTeX lets one leave it out
PDF_PIXELS = 1000  # along the longer side


class Figures:
    def __init__(self, package: Package, folder: str) -> None:
        self.by_name: dict[str, str] = {}
        self._package, self._folder, self._room = package, folder, MAX_FIGURE_BYTES
        self._names: dict[str, str | None] = {}

    def markdown(self, address: str, caption: str = "") -> str:
        """A figure that is missing, or that there is no room for, leaves only its mention."""
        place = posixpath.normpath(posixpath.join(self._folder, address.strip()))
        path = next((place + each for each in SUFFIXES if place + each in self._package.files), None)
        if path and path not in self._names:
            self._names[path] = self._add(path)
        name = path and self._names[path]
        return f"![{caption}]({name})" if name else f"(A figure is left out{caption and ': '}{caption}.)"

    def _add(self, path: str) -> str | None:
        if self._package.files[path].size > self._room:
            return None
        content = self._package.content(path, MAX_FIGURE_BYTES)
        stem, suffix = posixpath.splitext(posixpath.basename(path))
        if suffix.lower() == ".pdf":
            content, suffix = _first_page(content), ".png"
        name = f"{len(self.by_name) + 1}-{re.sub('[^A-Za-z0-9]+', '-', stem)[:40]}{suffix.lower()}"
        if not (FIGURE_NAME.fullmatch(name) and 0 < len(content) < self._room - 3):
            return None
        self._room -= len(content) + 3  # Base64 pads it
        self.by_name[name] = base64.b64encode(content).decode()
        return name


def _first_page(pdf: bytes) -> bytes:
    import pypdfium2

    png = io.BytesIO()
    try:
        with pypdfium2.PdfDocument(pdf) as document:
            page = document[0]
            page.render(scale=PDF_PIXELS / max(*page.get_size(), PDF_PIXELS / 2)).to_pil().save(png, "png")
    except (pypdfium2.PdfiumError, ValueError):
        return b""
    return png.getvalue()
