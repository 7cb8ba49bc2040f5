"""Readings of the stored results: reports, pass@k, comparisons, checkpoints and suspected leaks."""
