"""Calling the API in this process."""

from django.core.cache import cache
from django.test import Client

from codearena_dmoj.accounts import add_account
from codearena_dmoj.core.host import current_host


class Caller(Client):
    """With no role, it has no token."""

    def __init__(self, role=None, name=None, **options):
        headers = {"host": "localhost"}
        if role:
            self.account = add_account(name or role, role, **options)
            headers["authorization"] = f"Bearer {current_host().new_token(self.account)}"
        cache.clear()
        super().__init__(headers=headers)

    def call(self, method, route, body=None, status=200, **options):
        if body is not None:
            options = {"data": body, "content_type": "application/json", **options}
        response = getattr(self, method.lower())(f"/api/{route}", **options)
        assert response.status_code == status, response.content
        if status != 200:
            assert (response.json()["status"], response.json()["error"]["code"]) == ("error", status)
        return response

    def read(self, route):
        return self.call("GET", route).json()

    def send(self, route, body, **options):
        return self.call("POST", route, body, **options).json()

    def refusal(self, method, route, body=None, status=400, **options):
        return self.call(method, route, body, status, **options).json()["error"]["message"]
