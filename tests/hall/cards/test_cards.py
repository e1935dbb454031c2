import re

import pytest

from campaign.services import network
from campaign.templatetags.marks import qr
from tests.pages import errors, post, save, text


@pytest.fixture
def networks(monkeypatch):
    """The laptop's addresses, as a list that a test can change."""
    addresses = ["192.168.1.20", "10.0.0.7"]
    monkeypatch.setattr(network, "hall_addresses", lambda listening_on: addresses)
    return addresses


CARDS = "print?parts=cards"
HALL, OTHER = "http://192.168.1.20:80", "http://10.0.0.7:80"


@pytest.fixture
def see(game, laptop):
    """A page, as opened on the laptop itself."""
    return lambda path, host="localhost": text(laptop.get(game.url(path), headers={"host": host}))


@pytest.fixture
def printed(game, laptop):
    return lambda url, everyone=True: post(
        laptop, game.url("cards/printed"), address=url, everyone=everyone
    )


def codes(page):
    return set(re.findall(r'class="code">(\w+)<', page))


def carries(page, url, player):
    return qr(f"{url}/p/{player.link}") in page


def test_every_player_has_a_card_with_their_code_and_qr(game, see, networks):
    page = see(CARDS)

    assert codes(page) == set(game.campaign.players.values_list("code", flat=True))
    assert carries(page, HALL, game.maud)


def test_cards_can_be_printed_for_one_house_or_one_player(game, see):
    assert codes(see(f"{CARDS}&house={game.corvane.pk}")) == {game.osric.code, game.wren.code}
    assert codes(see(f"{CARDS}&player={game.maud.pk}")) == {game.maud.code}
    assert "That is not in this campaign" in see(f"{CARDS}&player=nobody")


def test_a_code_only_card_has_no_qr_and_no_address(game, see, networks):
    card = see(f"{CARDS}&code_only=on&player={game.maud.pk}").partition("<article")[2]

    assert game.maud.code in card
    assert 'class="qr"' not in card
    assert "http" not in card


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1", "[::1]:8000", "localhost."])
def test_a_qr_never_points_at_localhost(game, see, settings, host):
    settings.HALL_URL = f"http://{host}"

    page = see(CARDS, host)

    assert 'class="qr"' not in page
    assert game.maud.code in page


def test_the_address_that_control_picks_holds_while_the_laptop_has_it(game, laptop, see, networks):
    post(laptop, game.url("cards/address"), address="10.0.0.7")

    assert carries(see(CARDS), OTHER, game.maud)
    assert OTHER in see("herald", host="192.168.1.20")

    networks.remove("10.0.0.7")
    assert carries(see(CARDS), HALL, game.maud)
    assert "several networks" not in see(CARDS)


def test_an_address_that_is_not_the_laptops_cannot_be_picked(game, laptop, networks):
    response = post(laptop, game.url("cards/address"), address="127.0.0.1")

    assert "no longer has that address" in errors(response)["address"]


def test_a_configured_address_leaves_nothing_to_pick(game, see, networks, settings):
    settings.HALL_URL = "https://tiltyard.example.org"

    assert carries(see(CARDS), settings.HALL_URL, game.maud)
    assert "several networks" not in see(CARDS)


def test_the_desk_warns_once_the_address_is_not_the_printed_one(see, printed, networks):
    printed(HALL)
    assert "cards were printed for" not in see("desk")

    del networks[0]
    assert re.search(f"cards were printed for .*{HALL}.*\n.*{OTHER}", see("desk"))


def test_the_warning_stays_until_every_card_is_reprinted(see, printed, networks):
    printed(OTHER)

    printed(HALL, everyone=False)
    assert "cards were printed for" in see("desk")

    printed("")
    assert "cards were printed for" not in see("desk")


def test_printing_the_same_cards_again_adds_no_history(game, printed):
    printed(HALL)
    printed(HALL)

    assert game.campaign.actions.filter(sentence__startswith="Cards were printed").count() == 1


def card_of(see, player):
    return see(f"{CARDS}&player={player.pk}").partition("<article")[2]


def test_a_role_that_control_gives_is_on_the_players_page_and_their_card(game, laptop, see):
    save(laptop, game.url(f"players/{game.maud.pk}"), role="<b>Spymaster")

    assert "<b>Spymaster ·" in see(f"players/{game.maud.pk}/overview")
    assert "<b>Spymaster · Ashgrove" in card_of(see, game.maud)
    assert b"<b>Spymaster" not in laptop.get(game.url(CARDS)).content


def test_a_card_names_the_home_region_and_not_land_won_from_another_house(game, laptop, see):
    assert "Home: Millford" in card_of(see, game.maud)

    url = game.url(f"regions/{game.millford.pk}/hand-over")
    assert post(laptop, url, holder=game.wren.pk, words="A dowry").status_code == 200

    assert "Millford" not in card_of(see, game.maud) + card_of(see, game.wren)
