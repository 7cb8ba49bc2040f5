import json
import re

import pytest
from django.contrib.auth import authenticate
from django.contrib.auth.models import User

from codearena_dmoj.accounts import add_account
from codearena_dmoj.models import Account


def test_a_token_is_shown_once_and_not_stored(run):
    made = json.loads(run("account", "add", "org/Model-7B", "--role", "Reader", "--json").stdout)
    assert (made["name"], made["role"], made["ranked"]) == ("org/Model-7B", "reader", True)
    assert made["token"] not in str(Account.objects.values().get())
    assert "token" not in json.loads(run("account", "set", "org/Model-7B", "--json").stdout)


def test_a_name_is_taken_in_any_letter_case(run):
    run("account", "add", "Model")
    assert "already an account" in run("account", "add", "model", status=2).stderr


@pytest.mark.parametrize("name", [" ", "a" * 129, "line\nbreak", "\x1b[2J"])
def test_an_unusable_name_is_refused(run, name):
    assert "printable characters" in run("account", "add", name, status=2).stderr


def test_usernames_fit_a_site_and_never_adopt_a_user(empty_home):
    User.objects.create_user("GPT_4o")
    names = ["gpt-4o", "gpt/4o", "\u6a21\u578b", "x" * 100, "x" * 101]
    usernames = [add_account(name).user.username for name in names]
    assert usernames[:2] == ["gpt_4o_2", "gpt_4o_3"]
    assert len(set(usernames)) == len(names)
    assert all(re.fullmatch(r"\w{1,30}", username) for username in usernames)


def test_set_changes_only_what_is_named(run):
    run("account", "add", "ada", "--role", "curator")
    changed = json.loads(run("account", "set", "ada", "--human", "--password", "s3cret!", "--json").stdout)
    assert (changed["role"], changed["human"], changed["ranked"], changed["active"]) == (
        "curator",
        *[True] * 3,
    )
    assert authenticate(username="ada", password="s3cret!")
    assert "no account" in run("account", "set", "nobody", "--human", status=2).stderr
