"""Long commands that a site carries out by itself, one at a time and in order."""
