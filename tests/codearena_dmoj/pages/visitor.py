"""Reading pages in this process."""

from tests.codearena_dmoj.browser import Browser, parsed


class Visitor(Browser):
    """A person who reads the main part of each page. It can post where a page has no form."""

    def __init__(self, role=None):
        super().__init__(role, is_human=True)
        self.handler.enforce_csrf_checks = False

    def read(self, path, status=200, **query):
        return parsed(self.get(path, query), status).main

    def words(self, path, status=200, **query):
        return words_of(self.read(path, status, **query))


def words_of(element):
    return " ".join(element.get_text().split())


def rows(page, region):
    """The words of each cell of the table that has this label."""
    found = page.select(f'[aria-label="{region}"] tbody tr')
    return [[words_of(cell) for cell in row.select("th, td:not([aria-hidden])")] for row in found]
