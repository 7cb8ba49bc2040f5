"""Who is asking, by their password, token or session, and whether they may."""

import datetime
import hashlib
import ipaddress
import math
import time
from contextlib import suppress

from django.contrib.auth import authenticate
from django.contrib.auth.models import User
from django.core.cache import cache
from django.http import HttpRequest
from django.utils import timezone

from codearena_dmoj.core.host import current_host
from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.errors import Forbidden, TooMany, Unauthenticated
from codearena_dmoj.models import Account, Role, SignInTry

SIGN_INS_PER_MINUTE = 120  # from one address: checking a password is slow on purpose
MAX_WRONG_PASSWORDS = 10  # for one name, from one address
WINDOW = datetime.timedelta(minutes=15)


def account_with_password(request: HttpRequest, name: str, password: str) -> Account:
    """The one check of a password, so that all ways in share its limits. `name` may be a username."""
    network = _network_of(request)
    count_request(f"sign-in {network}", SIGN_INS_PER_MINUTE)
    name = name.strip()
    user = (
        User.objects.filter(codearena_account__name__iexact=name).first()
        or User.objects.filter(username__iexact=name).first()
    )
    username = user.username if user else name
    # Counted for the name alone, a stranger's guesses would lock its owner out.
    digest = hashlib.sha256(f"{network} {username.casefold()}".encode()).hexdigest()
    _count_try(digest)
    user = authenticate(username=username, password=password)
    account = user and _account_of(user)
    if not account:
        raise Unauthenticated("The username or the password is wrong.")
    SignInTry.objects.filter(username_digest=digest).delete()
    return account


def token_for_password(request: HttpRequest, name: str, password: str) -> str:
    """The new token ends the old one."""
    host, account = current_host(), account_with_password(request, name, password)
    if host.community.has_second_factor(account):
        raise Forbidden("This account has two-factor sign-in. Make its token on the site's profile page.")
    return host.new_token(account)


def signed_in_account(request: HttpRequest) -> Account | None:
    """That of the browser's session."""
    user = request.user
    return _account_of(user) if user.is_authenticated and user.is_active else None


def account_with_token(request: HttpRequest, token: str) -> Account | None:
    account = current_host().caller(request, token)
    # A site lets the tokens of deactivated users through.
    return account if account and account.user.is_active else None


def admit(account: Account, role: Role) -> None:
    """Counts a request against the account's limit, and refuses it if the account lacks the role."""
    count_request(f"account {account.pk}")
    if not account.has_role(role):
        raise Forbidden(f"This needs the role {role}, and your account is a {account.role}.")


def _account_of(user: User) -> Account | None:
    return getattr(user, "codearena_account", None) or current_host().community.member_named(user.username)


def _network_of(request: HttpRequest) -> str:
    """The caller's address. With IPv6, one caller has all that share their first 64 bits."""
    text = request.META.get("REMOTE_ADDR", "")
    try:
        address = ipaddress.IPv6Address(text)
    except ValueError:
        return text
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def _count_try(digest: str) -> None:
    """Written before the password is checked, so that guesses made at once count too."""
    now = timezone.now()
    SignInTry.objects.filter(tried_at__lt=now - WINDOW).delete()
    this = SignInTry.objects.create(username_digest=digest)
    others = SignInTry.objects.filter(username_digest=digest).exclude(pk=this.pk)
    times = sorted(others.values_list("tried_at", flat=True))
    if len(times) >= MAX_WRONG_PASSWORDS:
        this.delete()
        seconds = max(1, math.ceil((times[0] + WINDOW - now).total_seconds()))
        raise TooMany(f"Too many wrong passwords. Try again in {seconds} seconds.", seconds)


def count_request(caller: str, limit: int | None = None) -> None:
    limit = limit or arena_settings().requests_per_minute
    key, now = f"codearena:rate:{hashlib.sha256(caller.encode()).hexdigest()}", time.time()
    # A caller's minute starts with its first request.
    started = cache.get_or_set(key, now, 60) or now
    counter = f"{key}:{started}"
    cache.add(counter, 0, 60)
    with suppress(ValueError):  # the cache has dropped it, or keeps nothing
        if cache.incr(counter) > limit:
            raise TooMany(f"The limit is {limit:,} requests a minute.", max(1, math.ceil(started + 60 - now)))
