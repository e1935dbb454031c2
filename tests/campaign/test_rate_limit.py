import pytest
from django.test import Client

from campaign.services import rate_limit
from campaign.views import throttle


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    now = [0]
    monkeypatch.setattr(rate_limit, "monotonic", lambda: now[0])
    monkeypatch.setattr(throttle, "guesses", rate_limit.Guesses())
    return now


def browser(address="127.0.0.1"):
    client = Client(REMOTE_ADDR=address)
    client.get("/join")
    return client


def tries(client, code):
    return client.post("/join", {"code": code}).status_code


def test_a_guesser_is_made_to_wait_and_the_hall_at_that_address_is_not(game, clock):
    guesser = browser()

    assert [tries(guesser, "WRONG") for _ in range(9)] == [200] * 8 + [429]
    assert tries(guesser, game.maud.code) == 429
    assert tries(browser(), game.maud.code) == 302

    clock[0] += 20
    assert tries(guesser, game.maud.code) == 302


def test_right_codes_use_up_nothing(game, monkeypatch):
    monkeypatch.setattr(throttle, "AN_ADDRESS", rate_limit.Allowance(2, 60))

    assert {tries(browser(), game.maud.code) for _ in range(10)} == {302}


def test_shedding_cookies_does_not_help_and_links_still_work(game, monkeypatch):
    monkeypatch.setattr(throttle, "AN_ADDRESS", rate_limit.Allowance(3, 60))

    assert [tries(browser(), "WRONG") for _ in range(4)] == [200, 200, 200, 429]
    assert browser().get(f"/p/{game.maud.link}").status_code == 302
    assert tries(browser("127.0.0.2"), game.maud.code) == 302


def test_a_password_cannot_be_guessed_at_and_its_owner_is_not_locked_out_elsewhere(ada):
    ada.set_password("a long enough one")
    ada.save()

    def signs_in(client, password, name="Ada"):
        return client.post("/sign-in", {"username": name, "password": password}).status_code

    assert {signs_in(browser(), "wrong") for _ in range(20)} == {200}
    assert signs_in(browser(), "wrong", name=" ADA ") == 429
    assert signs_in(browser("127.0.0.2"), "a long enough one") == 302


def test_behind_a_proxy_a_forged_address_does_not_help(game, monkeypatch, settings):
    settings.BEHIND_PROXY = True
    monkeypatch.setattr(throttle, "AN_ADDRESS", rate_limit.Allowance(1, 60))

    def tries_from(forwarded):
        headers = {"X-Forwarded-For": forwarded}
        return browser().post("/join", {"code": "WRONG"}, headers=headers).status_code

    forwards = ["127.0.0.5, 127.0.0.2", "127.0.0.6, 127.0.0.2", "127.0.0.3"]
    assert list(map(tries_from, forwards)) == [200, 429, 200]
