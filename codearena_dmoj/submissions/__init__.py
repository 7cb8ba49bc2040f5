"""Taking code in, storing its result, and saying why it failed."""
