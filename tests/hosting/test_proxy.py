"""A hosted game, with only its address set."""

import pytest
from playwright.sync_api import expect

from tests.browser.hall import PHONE, Hall, live, press, sees, settled
from tests.browser.test_backups import open_a_bout
from tests.hosting.proxy import HOST, nginx
from tests.server import free_port

pytestmark = pytest.mark.thorough


def test_a_bout_is_ridden_over_https(stocked, chromium, tmp_path):
    port = free_port()
    stocked.environment["TILTYARD_URL"] = origin = f"https://{HOST}:{port}"
    stocked.start()
    with nginx(tmp_path, port, to=stocked.port), Hall(chromium, stocked, origin) as hall:
        laptop = hall.control()
        _, _, code = stocked.player(open_a_bout(laptop, stocked))
        phone = hall.open("/", PHONE)
        expect(phone.get_by_text("Watch the Herald")).to_have_count(0)
        phone.get_by_label("The code on your card").fill(code)
        press(phone, "Open my ledger")
        sees(live(phone), "Stakes 1 renown")

        settled(laptop).keyboard.type("a")

        expect(phone.locator("#renown")).to_have_text("4")
        cookies = [*laptop.context.cookies(), *phone.context.cookies()]
        assert {(one["name"], one["secure"]) for one in cookies} == {
            ("tiltyard_session", True),
            ("tiltyard_csrf", True),
        }
