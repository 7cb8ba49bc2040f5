"""What travels between a client and an arena. It needs no Django."""
