"""The site's contests: our format for them, models in them, and their boards."""
