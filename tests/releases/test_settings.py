"""Each released setting has its effect. A test here may be added to, but not relaxed."""

import csv
from contextlib import closing
from datetime import datetime, timedelta
from http.client import HTTPConnection

import pytest

from tests import postgres
from tests.hosting.waiting import until
from tests.releases.client import Client
from tests.server import CHECKOUT, MANAGE

pytestmark = pytest.mark.thorough

# Through Django's test client, so that nothing listens on the address.
CHOOSE_ADDRESS = """
from django.test import Client
from campaign.models import Account
from tests.pages import post
client = Client()
client.force_login(Account.objects.get(name="Ada"))
post(client, "/c/spring/cards/address", address="192.0.2.7")
print(client.get("/c/spring/herald").text)
"""


def test_the_data_folder_is_the_one_that_is_named(server, release, tmp_path):
    release.unpack_data(tmp_path / "elsewhere")
    server.environment["TILTYARD_DATA"] = str(tmp_path / "elsewhere")

    assert "spring" in server.run("verify").stdout


def test_the_host_is_an_address_that_control_can_choose_for_phones(game):
    game.environment["TILTYARD_HOST"] = "192.0.2.7"
    game.environment["PYTHONPATH"] = str(MANAGE.parent)
    game.run("migrate")

    herald = game.run("shell", "--command", CHOOSE_ADDRESS).stdout

    assert "192.0.2.7" in herald
    assert "192.0.2.7" in game.query("SELECT sentence FROM campaign_action ORDER BY id DESC")[0][0]


def test_the_url_is_given_to_phones(game):
    game.environment["TILTYARD_URL"] = "http://hall.test:81"
    game.start()

    assert b"hall.test:81" in Client(game).get("/c/spring/herald").body


def test_the_time_zone_moves_the_times_of_the_history(game, tmp_path):
    def first_time(zone):
        game.environment["TZ"] = zone
        game.run("export", "--campaign", "spring", "--output", tmp_path / "ledger.csv")
        lines = (tmp_path / "ledger.csv").read_text("utf-8-sig").splitlines()
        return datetime.fromisoformat(next(csv.DictReader(lines))["Time"])

    assert first_time("Asia/Tokyo") - first_time("UTC") == timedelta(hours=9)


def test_behind_a_proxy_its_headers_are_believed_and_cookies_are_secure(game):
    game.environment |= {"TILTYARD_BEHIND_PROXY": "1", "TILTYARD_URL": "https://joust.test"}
    game.start()
    game.new_welcome()
    client, forwarded = Client(game), {"Host": "joust.test", "X-Forwarded-Proto": "https"}

    # Django asks where a post came from only if it knows that the scheme was https.
    unvouched = client.post(game.welcome, {"name": "Ada"}, forwarded)
    client.post(game.welcome, {"name": "Ada"}, forwarded | {"Origin": "https://joust.test"})

    assert unvouched.status == 403
    assert client.cookies["tiltyard_session"]["secure"]


def test_a_hosted_server_lists_no_campaign_to_a_stranger(game):
    game.environment["TILTYARD_HOSTED"] = "1"
    game.start()

    assert b"/c/spring/" not in Client(game).get("/").body


def test_only_the_allowed_hosts_and_loopback_are_answered(game):
    game.environment["TILTYARD_ALLOWED_HOSTS"] = "one.test,two.test"
    game.start()

    hosts = ("one.test", "two.test", "127.0.0.1", "other.test")
    statuses = [Client(game).get("/ping", {"Host": host}).status for host in hosts]

    assert statuses == [204, 204, 204, 400]


def test_a_sign_in_lasts_as_long_as_the_secret_key(game):
    def restart(key):
        game.kill()
        game.environment["TILTYARD_SECRET_KEY"] = key
        game.start()

    client = Client(game)
    restart("one key")
    client.post(game.welcome, {"name": "Ada"})

    restart("one key")
    assert client.get("/control").status == 200
    restart("another key")
    assert client.get("/control").status == 302


def test_a_phone_beyond_the_cap_is_turned_away(game):
    def ping(connection):
        connection.request("GET", "/ping")
        connection.getresponse()

    game.environment["TILTYARD_MAX_CONNECTIONS"] = "1"
    game.start()
    # From another loopback address, since the laptop itself is never turned away.
    phone = HTTPConnection("127.0.0.1", game.port, timeout=30, source_address=("127.0.0.2", 0))

    with Client(game).watch("/c/spring/live"), closing(phone), pytest.raises(ConnectionError):
        ping(phone)


def test_a_server_listens_to_the_redis_that_is_named(game, redis):
    # The checkout, since TEST_PROGRAM may be installed without the hosting extra.
    game.program = CHECKOUT
    game.environment["REDIS_URL"] = redis.url
    game.start()

    with Client(game).watch("/c/spring/live?panels=clock-0"):
        until(redis.groups)
        assert redis.groups()


@pytest.mark.skipif(
    not postgres.IS_GIVEN, reason="No PostgreSQL: set TEST_DATABASE_URL, as .ci/run does."
)
def test_the_game_is_kept_in_the_postgresql_that_is_named(server):
    server.database = postgres.Database(server.data)
    server.environment["DATABASE_URL"] = server.database.url

    server.run("demo", "--players", 2, "--rounds", 0)

    assert server.database.query("SELECT slug FROM campaign_campaign") == [("practice",)]
    assert not (server.data / "tiltyard.sqlite3").exists()
