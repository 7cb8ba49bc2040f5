class CannotGenerate(Exception):
    """There is no sound way to add tests to this problem. The message says why."""


class Fault(Exception):
    """What is wrong with a model's code."""
