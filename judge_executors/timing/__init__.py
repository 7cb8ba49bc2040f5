"""The time that counts for points. docs/explanation/scoring.md explains it."""
