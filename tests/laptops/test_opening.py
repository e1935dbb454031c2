"""`tiltyard open`, which the app's launcher runs, and stopping the server from its menu."""

import socket
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from campaign.hall.storage.backups import retention
from tests.hall.storage.files import sql
from tests.laptops.desktop import Desktop
from tests.live.client import Device
from tests.server import PROGRAM

pytestmark = pytest.mark.thorough


@pytest.fixture
def laptop(tmp_path):
    with Desktop(tmp_path, [*PROGRAM, "open"]) as laptop:
        yield laptop


def browser_at(laptop):
    browser = Device(laptop)
    browser.name = "Control"
    return browser, browser.get(laptop.welcome)[1]


def test_an_empty_laptop_opens_signed_in_and_offers_three_ways_to_begin(laptop):
    laptop.double_click()
    browser, page = browser_at(laptop)

    for way in ("Practise", "Start a campaign", "Carry on from a backup"):
        assert f"<h2>{way}</h2>" in page
    assert "no longer works" in Device(laptop).get(laptop.welcome)[1]
    for _ in range(2):
        assert browser.post("/practise")[0] == 200
    assert laptop.query("SELECT slug FROM campaign_campaign WHERE practice_era = era") == [
        ("practice",)
    ]


def test_a_second_double_click_opens_the_running_one_and_the_menu_stops_it(laptop):
    first = laptop.double_click()
    second = laptop.double_click()
    server, again = laptop.windows
    again.wait(60)
    browser, page = browser_at(laptop)
    browser.post("/campaigns/new", name="Leeds")

    assert urlsplit(first).netloc == urlsplit(second).netloc
    assert "Stop Tiltyard" in page
    assert laptop.query("SELECT name FROM campaign_account") == [("Control",)]
    assert "Everything is saved" in browser.submit("/stop")[1]
    server.wait(60)
    last = retention.newest(laptop.data / "backups")
    assert sql(last.path, "SELECT name FROM campaign_campaign") == [("Leeds",)]


def test_a_port_that_another_program_has_is_passed_over(laptop):
    with socket.create_server(("127.0.0.1", laptop.port)):
        assert urlsplit(laptop.double_click()).port > laptop.port


def test_a_failure_to_start_is_shown_in_the_browser(laptop):
    (laptop.data / "tiltyard.sqlite3").write_text("House,Player\n" * 500)

    page = Path(urlsplit(laptop.double_click()).path).read_text("utf-8")

    assert "Tiltyard could not start" in page
    assert "Cannot use the data" in page
