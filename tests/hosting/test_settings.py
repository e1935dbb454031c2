import sys
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlsplit

import pytest

from campaign.config import hosting
from tests.live.client import Device
from tests.server import CHECKOUT, Server, free_port


def ask(server, method, path, body=None, **headers):
    """As a proxy would pass it on."""
    forwarded = {"Host": "joust.test", "X-Forwarded-Proto": "https"}
    connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request(method, path, body, forwarded | headers)
    response = connection.getresponse()
    cookies = SimpleCookie("; ".join(response.headers.get_all("Set-Cookie", [])))
    connection.close()
    return response.status, cookies


@pytest.mark.thorough
def test_behind_a_proxy_only_its_name_is_served_and_cookies_are_secure(stocked):
    stocked.environment |= {
        "TILTYARD_URL": "https://joust.test",
        "TILTYARD_SECRET_KEY": "the same for every process",
    }
    stocked.start()
    link = urlsplit(stocked.run("link").stdout.strip())
    token = ask(stocked, "GET", link.path)[1]["tiltyard_csrf"]
    form = {
        "Cookie": f"{token.key}={token.value}",
        "X-CSRFToken": token.value,
        "Content-Type": "application/x-www-form-urlencoded",
    }

    # Django asks where a post came from only if it knows that the scheme was https.
    assert ask(stocked, "POST", link.path, "name=Ada", **form)[0] == 403
    _, cookies = ask(stocked, "POST", link.path, "name=Ada", Origin="https://joust.test", **form)

    assert (link.scheme, link.netloc) == ("https", "joust.test")
    assert token["secure"]
    assert cookies["tiltyard_session"]["secure"]
    assert ask(stocked, "GET", "/ping", Host="other.test")[0] == 400
    assert ask(stocked, "GET", "/ping", Host="127.0.0.1:8000")[0] < 300
    assert not (stocked.data / "secret-key").exists()


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "value", "sentence"),
    [
        ("DATABASE_URL", "nonsense", "DATABASE_URL must look like"),
        ("DATABASE_URL", "mysql://ada:hush@127.0.0.1/game", "DATABASE_URL must look like"),
        ("DATABASE_URL", "postgres://ada:hush@127.0.0.1:{port}/game", "Cannot use the data in"),
        ("REDIS_URL", "127.0.0.1", "REDIS_URL must look like"),
        ("TILTYARD_BEHIND_PROXY", "perhaps", "must be 1 or 0"),
        ("TILTYARD_BEHIND_PROXY", "1", "set TILTYARD_URL"),
    ],
)
def test_a_bad_setting_gets_a_plain_message(tmp_path, name, value, sentence):
    server = Server(tmp_path / "data", on_postgres=False)
    server.program = CHECKOUT
    server.environment[name] = value.format(port=free_port())

    done = server.run("verify", check=False)

    assert done.returncode == 1
    assert sentence in done.stderr
    assert "Traceback" not in done.stderr
    assert "hush" not in done.stderr


def test_an_https_address_never_runs_as_if_there_were_no_proxy(monkeypatch):
    url = hosting.address(" HTTPS://joust.test/ ")
    assert hosting.behind_proxy(url)
    assert not hosting.behind_proxy("http://joust.test")

    monkeypatch.setenv("TILTYARD_BEHIND_PROXY", "0")
    with pytest.raises(hosting.Misconfigured, match="Set TILTYARD_BEHIND_PROXY=1"):
        hosting.behind_proxy(url)


@pytest.mark.thorough
def test_a_hosted_server_prints_a_link_only_while_there_is_no_control(stocked):
    # A database server is enough to show that it is hosted.
    stocked.environment["TILTYARD_HOSTED"] = "" if stocked.database else "1"
    stocked.start()
    Device(stocked).as_control()
    stocked.kill()

    stocked.start()

    assert stocked.welcome == "/sign-in"
    assert stocked.query("SELECT * FROM campaign_invitation") == []
    assert Device(stocked.new_welcome()).as_control().get("/backups/download/none")[0] == 404


def test_without_the_extra_either_address_says_what_to_install(monkeypatch, tmp_path):
    for module in ("psycopg", "channels_redis"):
        monkeypatch.setitem(sys.modules, module, None)

    with pytest.raises(hosting.Misconfigured, match=r"Install “tiltyard\[hosting\]”"):
        hosting.database("postgres://127.0.0.1/game", tmp_path)
    with pytest.raises(hosting.Misconfigured, match="unset REDIS_URL"):
        hosting.channel_layer("redis://127.0.0.1")
