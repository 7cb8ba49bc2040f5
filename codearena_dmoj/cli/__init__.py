"""The commands. They are the same for `codearena` and for a site's `manage.py codearena`."""
