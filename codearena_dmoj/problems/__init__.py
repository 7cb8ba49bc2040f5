"""Storing and finding problems."""
