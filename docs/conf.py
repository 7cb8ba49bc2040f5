"""Sphinx's settings. The whole repository is the source folder, so links may lead out of docs/."""

project = html_title = "CodeArena for DMOJ"
extensions = ["myst_parser", "sphinx_external_toc"]
include_patterns = ["README.md", "CHANGELOG.md", "docs/**.md"]
external_toc_path = "docs/contents.yml"
myst_heading_anchors = 3
nitpicky = True
html_theme = "furo"
html_show_copyright = False
