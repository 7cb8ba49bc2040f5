"""The ground that the rest stands on: the interface of a host, the settings and the locks."""
