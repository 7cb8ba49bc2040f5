"""Accounts for the site's own users."""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from codearena_dmoj.board.changes import mark_changed
from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.models import Account, StoredProblem


def accounts_of(user_ids: Collection[int]) -> dict[int, Account]:
    """By user id. A user who has none yet gets one, as a person."""
    accounts = {account.user_id: account for account in Account.objects.filter(user__in=user_ids)}
    for user in User.objects.filter(id__in=set(user_ids) - accounts.keys()):
        person = {
            "name": name_of(user),
            "is_ranked": _ranked_users().filter(pk=user.pk).exists(),
            **dict.fromkeys(["is_human", "is_site_member", "follows_site"], True),
        }
        accounts[user.pk], _ = Account.objects.get_or_create(user=user, defaults=person)
    return accounts


def pull_people() -> None:
    """Follows the site in who is ranked, and in their names."""
    following = Account.objects.filter(follows_site=True)
    _set_ranked(following.filter(is_ranked=False, user__in=_ranked_users()), True)
    _set_ranked(following.filter(is_ranked=True).exclude(user__in=_ranked_users()), False)
    members = Account.objects.filter(is_site_member=True).values_list("id", "name", "user__username")
    for account_id, name, username in members:
        if name.partition(" ")[0] != username:
            Account.objects.filter(id=account_id).update(name=name_of(User.objects.get(username=username)))


def _set_ranked(accounts: QuerySet[Account], is_ranked: bool) -> None:
    if ids := list(accounts.values_list("id", flat=True)):
        with transaction.atomic():
            Account.objects.filter(id__in=ids).update(is_ranked=is_ranked)
            mark_changed(StoredProblem.objects.filter(submissions__account__in=ids))


def _ranked_users() -> QuerySet[User]:
    settings = arena_settings()
    if settings.ranked_people == "approved":
        return User.objects.none()
    listed = User.objects.filter(**{"profile__is_unlisted": False})
    return listed.filter(groups__name=settings.ranked_group) if settings.ranked_group else listed


def name_of(user: User) -> str:
    is_taken = Account.objects.filter(name__iexact=user.username).exclude(user=user).exists()
    return f"{user.username} (user {user.pk})" if is_taken else user.username
