import pytest

from tests.codearena_dmoj.browser import PASSWORD, Browser, parsed
from tests.codearena_dmoj.caller import Caller


@pytest.fixture
def ada(empty_home):
    return Browser("generator", "org/Ada <b>", is_human=True)


@pytest.mark.parametrize(("wanted", "given"), [("/account/", "/account/"), ("//elsewhere.invalid/", "/")])
def test_signing_in_leads_back_but_only_within_the_arena(ada, wanted, given):
    browser = Browser()
    assert browser.get("/account/").url == "/sign-in/?next=/account/"
    assert browser.send(f"/sign-in/?next={wanted}", username=" ORG/ada <b>", password=PASSWORD).url == given
    assert browser.read("/account/").h2.text == "org/Ada <b>"
    assert browser.send("/sign-out/", "/account/").url == "/"
    assert browser.get("/account/").status_code == 302


def test_the_form_the_api_and_the_password_page_share_one_count(ada):
    browser, caller, wrong = Browser(), Caller(), {"username": "org/Ada <b>", "password": "guess"}
    new = dict.fromkeys(["new_password1", "new_password2"], "another long one")
    for _ in range(4):
        assert "is wrong" in parsed(browser.send("/sign-in/", **wrong), 403).text
        caller.call("POST", "authentication", wrong, 401)
    for _ in range(2):
        assert "not your current" in parsed(ada.send("/account/password/", old_password="x", **new), 400).text
    refused = browser.send("/sign-in/", username="org/Ada <b>", password=PASSWORD)
    assert (refused.status_code, int(refused["Retry-After"]) > 800) == (429, True)
    assert ada.send("/account/password/", old_password=PASSWORD, **new).status_code == 429


def test_the_admin_checks_no_password_itself(empty_home):
    Browser("curator")
    browser = Browser()
    sent = browser.send("/admin/login/", "/sign-in/", username="curator", password=PASSWORD)
    assert sent.url == "/sign-in/?next=/admin/"
    assert browser.get("/admin/").status_code == 302


def test_a_token_is_shown_once_and_ends_the_old_one(ada):
    replies = [ada.send("/account/") for _ in range(2)]
    old, new = (parsed(reply).select_one("input[readonly]")["value"] for reply in replies)
    assert "no-store" in replies[1]["Cache-Control"]
    assert new not in str(ada.read("/account/"))
    assert ada.post("/account/").status_code == 403  # no CSRF token
    for token, status in [(old, 401), (new, 200)]:
        Caller().call("GET", "problem", status=status, headers={"authorization": f"Bearer {token}"})
    assert ada.get("/api/problem").status_code == 401  # the API has no CSRF check, so it takes no session


def test_a_new_password_and_deactivation_end_sessions(ada, run):
    other = Browser()
    other.force_login(ada.account.user)
    new = dict.fromkeys(["new_password1", "new_password2"], "another long one")
    assert ada.send("/account/password/", old_password=PASSWORD, **new).url == "/account/"
    assert (ada.get("/account/").status_code, other.get("/account/").status_code) == (200, 302)
    run("account", "set", ada.account.name, "--inactive")
    assert ada.get("/account/").status_code == 302


@pytest.mark.parametrize(
    ("guesser", "neighbour", "owner"),
    [
        ("192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2"),
        ("::ffff:192.0.2.1", "192.0.2.1", "::ffff:192.0.2.2"),
        ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"),
    ],
)
def test_a_strangers_guesses_lock_out_only_the_stranger(ada, guesser, neighbour, owner):
    caller = Caller()

    def sign_in(address, password, status):
        body = {"username": ada.account.name, "password": password}
        caller.call("POST", "authentication", body, status, REMOTE_ADDR=address)

    for _ in range(10):
        sign_in(guesser, "guess", 401)
    sign_in(owner, PASSWORD, 200)
    sign_in(guesser, PASSWORD, 429)
    sign_in(neighbour, PASSWORD, 429)
