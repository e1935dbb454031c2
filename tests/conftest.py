import gc
import os
import shutil

import pytest
from playwright.sync_api import Error, sync_playwright

from campaign.hall.storage import backups
from campaign.models import Account, Campaign
from campaign.services.presence import onlookers, phones
from tests import postgres
from tests.browser.hall import launch
from tests.game import Game, create_campaign, rolled_back
from tests.server import Server
from tests.visitors import as_control, as_organiser, as_player

PRACTICE = ("demo", "--rounds", "0", "--players", "8")

gc.set_threshold(50_000)  # as the command does, for speed


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """The standing cast is made once. Each test's transaction rolls back to it."""
    with django_db_blocker.unblock():
        create_campaign("Spring", Account.objects.create(name="Ada", is_owner=True))


@pytest.fixture(autouse=True)
def no_phone_is_connected():
    """Presence is kept in memory, so no transaction rolls it back."""
    phones.here.clear()
    phones.elsewhere.clear()
    phones.imagined.clear()
    onlookers.last_heard.clear()


@pytest.fixture
def ada(db):
    return Account.objects.get(name="Ada")


@pytest.fixture
def game(ada):
    return Game(Campaign.objects.get(slug="spring"), ada)


@pytest.fixture(scope="module")
def shared_game(django_db_setup, django_db_blocker):
    """For a module's fixture to play once. Each test starts from there, and `game` carries on."""
    with django_db_blocker.unblock(), rolled_back():
        yield Game(Campaign.objects.get(slug="spring"), Account.objects.get(name="Ada"))


@pytest.fixture
def control(game):
    return game.control


@pytest.fixture
def laptop(ada):
    return as_control(ada)


@pytest.fixture
def organiser(ada):
    return as_organiser(ada)


@pytest.fixture
def phone_of(db):
    return as_player


@pytest.fixture
def no_backups(monkeypatch):
    """The test's own transaction is in no file to copy."""
    monkeypatch.setattr(backups, "take", lambda occasion: None)
    monkeypatch.setattr(backups, "soon", lambda: None)


@pytest.fixture
def server(tmp_path):
    """A real `tiltyard serve` on an empty data folder, not yet started."""
    with Server(tmp_path / "data") as server:
        yield server


@pytest.fixture(scope="session", autouse=True)
def practice_campaigns_are_shared(tmp_path_factory):
    own = tmp_path_factory.getbasetemp()
    Server.made = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(scope="session")
def practice_data(tmp_path_factory):
    """A SQLite data folder to copy."""
    server = Server(tmp_path_factory.mktemp("practice") / "data", on_postgres=False)
    server.stock(*PRACTICE)
    return server.data


@pytest.fixture(scope="session")
def practice_database(tmp_path_factory):
    """The same campaign, as a PostgreSQL database to copy."""
    with Server(tmp_path_factory.mktemp("template")) as server:
        server.run(*PRACTICE)
        yield server.database


@pytest.fixture
def stocked(server, request):
    """The server with the practice campaign in its database, not yet started."""
    if postgres.IS_GIVEN:
        server.database.copy(request.getfixturevalue("practice_database"))
    else:
        shutil.copytree(request.getfixturevalue("practice_data"), server.data)
    return server


@pytest.fixture
def practice(stocked):
    """A running server at High Noon of round 1: eight players, with a joust ready to ride."""
    stocked.start()
    return stocked


@pytest.fixture(scope="module")
def chromium():
    """Module-scoped, since Playwright holds this thread's event loop while it runs."""
    with sync_playwright() as playwright:
        try:
            browser = launch(playwright)
        except Error as error:
            if os.environ.get("CI") == "true":
                raise
            pytest.skip(
                f"No Chromium: install it, or set CHROMIUM. {error.message.splitlines()[0]}"
            )
        yield browser
        browser.close()
