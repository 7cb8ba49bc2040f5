"""A server behind a proxy: its settings, and a real nginx with TLS that is set up as the docs say."""

import os
import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
import requests

from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.hosts.standalone.exposure import public_url, trusted_proxy
from tests.arena import eventually
from tests.codearena_dmoj.conftest import COMMAND, serving
from tests.contracts.serving import PASSWORD

DOCS = Path(__file__).parents[3] / "docs/how-to/serve.md"
NGINX = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off; {temporary}
    ssl_certificate cert.pem; ssl_certificate_key key.pem;
    server {{ listen 127.0.0.1:{port} ssl; {location} }}
}}"""


@pytest.mark.parametrize(
    ("given", "origin", "proxy"),
    [
        (" HTTPS://Arena.Example:443/ ", "https://arena.example", "127.0.0.1"),
        ("https://bücher.example:8443", "https://xn--bcher-kva.example:8443", "127.0.0.1"),
        ("http://[::1]:8000", "http://[::1]:8000", None),
    ],
)
def test_the_public_url_is_read_as_a_browser_would(monkeypatch, given, origin, proxy):
    monkeypatch.setenv("CODEARENA_PUBLIC_URL", given)
    assert (str(public_url()), trusted_proxy()) == (origin, proxy)


@pytest.mark.parametrize(
    "given", ["a.example", "ftp://a:21", "https://", "https://a/b", "https://a:x", "http://*"]
)
def test_a_bad_public_url_is_refused(monkeypatch, given):
    monkeypatch.setenv("CODEARENA_PUBLIC_URL", given)
    with pytest.raises(BadSetUp, match="must be like"):
        public_url()


@pytest.mark.slow
@pytest.mark.parametrize(("url", "status", "text"), [("https://a.example", 0, "no issues"), ("", 1, "W012")])
def test_the_deployment_check(tmp_path, url, status, text):
    environment = {**os.environ, "CODEARENA_HOME": str(tmp_path), "CODEARENA_PUBLIC_URL": url}
    del environment["DJANGO_ALLOW_ASYNC_UNSAFE"]  # which the tests set, and the check refuses
    ran = subprocess.run([*COMMAND, "serve", "--check"], env=environment, capture_output=True, text=True)
    assert (ran.returncode, text in ran.stdout + ran.stderr) == (status, True), ran.stderr


def client_at(address, certificate=None):
    session = requests.Session()
    session.trust_env, session.verify = False, certificate or True
    for adapter in session.adapters.values():
        adapter.init_poolmanager(1, 1, source_address=(address, 0))
    return session


def is_throttled_within(tries, client, url):
    """Each try claims to be for another address. A name that is locked out costs no password check."""
    for number in range(tries):
        forged = {"X-Forwarded-For": f"10.0.0.{number}"}
        reply = client.post(f"{url}/api/authentication", {"username": "x", "password": "x"}, headers=forged)
        if "requests a minute" in reply.text:
            return True
    return False


@pytest.fixture
def proxied(tmp_path, monkeypatch):
    if not (nginx := shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")):
        pytest.skip("needs nginx")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    monkeypatch.setenv("CODEARENA_PUBLIC_URL", url := f"https://127.0.0.1:{port}")
    names = "-subj /CN=arena -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(f"openssl req -x509 -newkey rsa:2048 -nodes {names}".split(), cwd=tmp_path, check=True)
    with serving(tmp_path) as arena:
        location = re.search(r"(?s)```nginx(.*?)```", DOCS.read_text())[1].replace(
            "http://127.0.0.1:8000", arena.url
        )
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temporary = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, location=location, temporary=temporary))
        with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
            try:
                eventually((tmp_path / "nginx.pid").exists, True, seconds=20)
                yield arena, url, str(tmp_path / "cert.pem")
            finally:
                proxy.terminate()


@pytest.mark.slow
def test_behind_nginx(proxied):
    arena, url, certificate = proxied
    name, browser = arena.new_account(role="curator")["name"], client_at("127.0.0.2", certificate)
    arena.run("account", "set", name, "--password", PASSWORD)
    assert "max-age" in browser.get(f"{url}/sign-in/").headers["Strict-Transport-Security"]
    fields = {
        "username": name,
        "password": PASSWORD,
        "csrfmiddlewaretoken": browser.cookies["codearena_csrf"],
    }
    assert browser.post(f"{url}/sign-in/", fields, headers={"Origin": "https://a.example"}).status_code == 403
    admin = browser.post(f"{url}/sign-in/?next=/admin/", fields, headers={"Origin": url})
    assert (admin.url, admin.status_code) == (f"{url}/admin/", 200)
    assert [cookie.secure for cookie in browser.cookies] == [True, True]
    assert browser.get(f"{url}/static/admin/css/base.css").headers["Content-Type"].startswith("text/css")

    assert is_throttled_within(121, client_at("127.0.0.3", certificate), url)
    assert not is_throttled_within(1, browser, url)

    past_the_proxy = client_at("127.0.0.4")
    sent = past_the_proxy.get(arena.url, headers={"X-Forwarded-Proto": "https"}, allow_redirects=False)
    assert sent.headers["Location"] == f"{url}/"
    assert past_the_proxy.get(f"{arena.url}/health", allow_redirects=False).status_code == 200


@pytest.mark.slow
def test_with_no_proxy_a_forwarding_header_fools_no_throttle(arena):
    assert is_throttled_within(121, client_at("127.0.0.1"), arena.url)
