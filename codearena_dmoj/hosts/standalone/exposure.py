"""How others reach the arena: `CODEARENA_PUBLIC_URL`, and the proxy in front of it."""

import ipaddress
import os
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.http.request import split_domain_port

from codearena_dmoj.errors import BadSetUp

DEFAULT_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class PublicUrl:
    """Its parts, as a browser sends them."""

    scheme: str
    host: str
    port: int

    @property
    def address(self) -> str:
        return self.host if self.port == DEFAULT_PORTS[self.scheme] else f"{self.host}:{self.port}"

    def __str__(self) -> str:
        return f"{self.scheme}://{self.address}"


def public_url() -> PublicUrl | None:
    if not (text := os.environ.get("CODEARENA_PUBLIC_URL", "").strip()):
        return None
    wrong = BadSetUp("CODEARENA_PUBLIC_URL must be like https://arena.example.org, with no path.")
    try:
        parts = urlsplit(text)
        host, _ = split_domain_port(parts.netloc.encode("idna").decode())
        url = PublicUrl(parts.scheme, host, parts.port or DEFAULT_PORTS[parts.scheme])
    except (KeyError, ValueError):
        raise wrong from None
    if not host or parts.scheme not in DEFAULT_PORTS or parts.path.strip("/") or parts.query:
        raise wrong
    return url


def trusted_proxy() -> str | None:
    """The one address whose `X-Forwarded-For` and `X-Forwarded-Proto` are believed."""
    if not (text := os.environ.get("CODEARENA_TRUSTED_PROXY", "").strip()):
        url = public_url()
        return "127.0.0.1" if url and url.scheme == "https" else None  # we speak no TLS, so there is one
    try:
        return str(ipaddress.ip_address(text))
    except ValueError:
        raise BadSetUp("CODEARENA_TRUSTED_PROXY must be one IP address, such as 127.0.0.1.") from None
