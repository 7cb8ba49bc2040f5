"""The arena as an open data set or as bundles, and loading such a data set. See docs/how-to/export.md."""
