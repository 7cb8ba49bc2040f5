"""The two places where an arena runs: inside a DMOJ site, or alone."""
