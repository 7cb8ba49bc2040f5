"""A whole arena as one zip file: `backup.json`, the database, and the rest of the home."""
