"""Who is calling, and whether they may."""

from django.http import HttpRequest
from ninja import Router
from ninja.security import HttpBearer

from codearena_dmoj.accounts.authentication import account_with_token, admit, token_for_password
from codearena_dmoj.api.errors import replying
from codearena_dmoj.errors import Unauthenticated
from codearena_dmoj.models import Account, Role
from codearena_dmoj.wire import replies
from codearena_dmoj.wire.inputs import Credentials


class Request(HttpRequest):
    auth: Account


class Token(HttpBearer):
    def __init__(self, role: Role) -> None:
        super().__init__()
        self.role = role

    def authenticate(self, request: HttpRequest, token: str) -> Account | None:
        if account := account_with_token(request, token):
            admit(account, self.role)
        return account


reader = Token(Role.READER)
generator = Token(Role.GENERATOR)
curator = Token(Role.CURATOR)


def optional_caller(request: HttpRequest) -> Account | None:
    """For a route that needs no token. One that is sent must be valid."""
    if not (account := reader(request)) and "Authorization" in request.headers:
        raise Unauthenticated("The token is not valid.")
    return account


router = Router(tags=["accounts"])


@router.post("authentication", response=replying(replies.Token))
def authenticate(request: HttpRequest, body: Credentials) -> replies.Token:
    """Gives a new token, and ends the old one. An account with two-factor sign-in is refused."""
    return replies.Token(token=token_for_password(request, body.username, body.password))
