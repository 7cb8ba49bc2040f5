"""Errors whose message is meant for the user. The command line and the API each show them in one place."""


class Refused(Exception):
    """The request is at fault."""

    status = 400


class UnknownFilter(Refused):
    def __init__(self, name: str, known: list[str]) -> None:
        choice = f"The filters are: {', '.join(known)}." if known else "This address takes none."
        super().__init__(f"There is no filter {name[:100]!r}. {choice}")


class Unauthenticated(Refused):
    status = 401


class Forbidden(Refused):
    status = 403


class NotFound(Refused):
    status = 404


class Conflict(Refused):
    status = 409


class TooLarge(Refused):
    status = 413


class TooMany(Refused):
    status = 429

    def __init__(self, message: str, retry_after_seconds: int = 5) -> None:
        super().__init__(message)
        self.retry_after_seconds = retry_after_seconds


class BadSetUp(Exception):
    """The installation is at fault. The message says how to mend it."""


class Unavailable(BadSetUp):
    """A remote arena cannot be reached, or it failed."""
