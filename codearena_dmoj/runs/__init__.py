"""From a file of samples, or from a model's name, to a place on the board."""
