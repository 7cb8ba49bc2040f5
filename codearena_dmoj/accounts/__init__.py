"""Making, finding and changing accounts."""

import calendar
import datetime
import itertools
import re
import unicodedata

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction

from codearena_dmoj.board.changes import mark_changed
from codearena_dmoj.core.host import current_host
from codearena_dmoj.errors import Conflict, NotFound, Refused
from codearena_dmoj.models import Account, Role, StoredProblem

MAX_USERNAME_LENGTH = 30  # DMOJ's


def add_account(name: str, role: str = Role.GENERATOR, is_human: bool = False) -> Account:
    name = checked_name(name)
    taken = Conflict(f'There is already an account named "{name}". Change it with `account set`.')
    try:
        with transaction.atomic():
            if _existing(name):
                raise taken
            user = current_host().community.new_user(_free_username(name))
            return Account.objects.create(name=name, user=user, role=role, is_human=is_human)
    except IntegrityError:  # another process was quicker
        raise taken from None


def account_named(name: str) -> Account:
    name = checked_name(name)
    if account := _existing(name) or current_host().community.member_named(name):
        return account
    raise NotFound(f'There is no account named "{name}".')


def model_account(name: str) -> Account:
    """The account under which a command files a model's work, made if need be."""
    try:
        account = _existing(checked_name(name)) or add_account(name)
    except Conflict:
        account = account_named(name)
    if account.is_site_member:
        raise Conflict(f'"{account.name}" is a user of this site. Give the model another name.')
    if not account.user.is_active:
        raise Refused(f'"{account.name}" is deactivated. Undo that with `account set --active`.')
    return account


def new_token(account: Account) -> str:
    """It ends the old one."""
    return current_host().new_token(account)


def change_account(account: Account, **fields: object) -> None:
    if "is_ranked" in fields:
        fields["follows_site"] = False
    with transaction.atomic():
        Account.objects.filter(pk=account.pk).update(**fields)
        if fields.keys() & {"is_ranked", "is_human"}:
            mark_changed(StoredProblem.objects.filter(submissions__account=account))
    account.refresh_from_db()


def change_sign_in(account: Account, is_active: bool | None = None, password: str | None = None) -> None:
    """What is None stays as it is."""
    if is_active is not None:
        account.user.is_active = is_active
    if password:
        account.user.set_password(password)
    account.user.save(update_fields=["is_active", "password"])


def checked_name(name: str) -> str:
    name = unicodedata.normalize("NFC", name).strip()
    if not name or len(name) > Account.MAX_NAME_LENGTH or not name.isprintable():
        raise Refused(f"An account's name must be 1 to {Account.MAX_NAME_LENGTH} printable characters.")
    return name


def _existing(name: str) -> Account | None:
    # A site's database ignores letter case, so both hosts do.
    return Account.objects.filter(name__iexact=name).first()


def _free_username(name: str) -> str:
    """An existing user is never adopted: whoever signed up as `gpt_4o` is not that model."""
    stem = re.sub(r"\W+", "_", name, flags=re.ASCII).strip("_") or "account"
    suffixes = itertools.chain([""], (f"_{number}" for number in itertools.count(2)))
    usernames = (stem[: MAX_USERNAME_LENGTH - len(suffix)] + suffix for suffix in suffixes)
    return next(each for each in usernames if not User.objects.filter(username__iexact=each).exists())


def cutoff_date(cutoff: str) -> datetime.date | None:
    if cutoff.lower() == "none":
        return None
    try:
        if cutoff.count("-") != 1:
            return datetime.date.fromisoformat(cutoff)
        first = datetime.date.fromisoformat(f"{cutoff}-01")
    except ValueError:
        raise Refused(f'"{cutoff}" is no cut-off. Give YYYY-MM-DD, YYYY-MM or none.') from None
    return first.replace(day=calendar.monthrange(first.year, first.month)[1])
