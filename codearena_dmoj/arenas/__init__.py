"""This arena and a remote one, behind one interface for the commands."""
