"""Reading pages in this process."""

from bs4 import BeautifulSoup
from django.core.cache import cache
from django.test import Client

from codearena_dmoj.accounts import add_account


class Visitor(Client):
    """With no role, it has not signed in."""

    def __init__(self, role=None, **options):
        cache.clear()
        super().__init__(headers={"host": "localhost"}, **options)
        if role:
            self.account = add_account(role, role, is_human=True)
            self.force_login(self.account.user)

    def read(self, path, status=200, **query):
        response = self.get(path, query)
        assert response.status_code == status, response.content
        return BeautifulSoup(response.content, "html.parser").main

    def words(self, path, status=200, **query):
        return words_of(self.read(path, status, **query))


def words_of(element):
    return " ".join(element.get_text().split())


def rows(page, region):
    """The words of each cell of the table that has this label."""
    found = page.select(f'[aria-label="{region}"] tbody tr')
    return [[words_of(cell) for cell in row.select("th, td:not([aria-hidden])")] for row in found]
