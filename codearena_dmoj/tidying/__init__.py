"""Renaming and removing what is stored."""
