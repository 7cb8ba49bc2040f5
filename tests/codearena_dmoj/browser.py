"""Using the pages in this process, as a browser with no JavaScript does."""

from bs4 import BeautifulSoup
from django.core.cache import cache
from django.test import Client

from codearena_dmoj.accounts import add_account, change_sign_in

PASSWORD = "only for these tests"


class Browser(Client):
    """With no role, nobody is signed in."""

    def __init__(self, role=None, name=None, **options):
        super().__init__(enforce_csrf_checks=True, headers={"host": "localhost"})
        cache.clear()
        if role:
            self.account = add_account(name or role, role, **options)
            change_sign_in(self.account, password=PASSWORD)
            self.force_login(self.account.user)

    def read(self, url, status=200):
        return parsed(self.get(url), status)

    def send(self, url, form_url=None, **fields):
        """Fills in the form of the page, with its hidden fields."""
        hidden = self.read(form_url or url).select("input[type=hidden]")
        return self.post(url, {each["name"]: each.get("value", "") for each in hidden} | fields)


def parsed(response, status=200):
    assert response.status_code == status, response.content[-2000:]
    return BeautifulSoup(response.content, "html.parser")
