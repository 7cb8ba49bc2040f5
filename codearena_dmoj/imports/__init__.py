"""Bringing data sets in, and checking their problems."""
