"""Small tools that need no Django."""
