import pytest

from campaign.templatetags.marks import qr
from tests.pages import errors, post, text
from tests.releases import reading
from tests.routes import routes

PASSWORD = "portcullis-42"


@pytest.fixture
def save_wifi(game, laptop):
    return lambda name, password: post(
        laptop, game.url("cards/wifi"), wifi_name=name, wifi_password=password
    )


@pytest.fixture
def card(game, laptop):
    url = game.url(f"print?parts=cards&player={game.maud.pk}")
    return lambda: text(laptop.get(url)).partition("<article")[2]


def test_a_card_has_the_wifi_in_words_and_as_a_qr_until_it_is_taken_off(save_wifi, card):
    save_wifi("Hall; west", PASSWORD)
    assert "<b>Hall; west</b>" in card()
    assert f"<b>{PASSWORD}</b>" in card()
    assert qr(rf"WIFI:T:WPA;S:Hall\; west;P:{PASSWORD};;") in card()

    save_wifi("Open house", "")
    assert qr("WIFI:T:nopass;S:Open house;;") in card()
    assert "Password" not in card()

    save_wifi("", "")
    assert "Wi-Fi" not in card()


@pytest.mark.parametrize(
    ("name", "password", "field", "sentence"),
    [
        ("", PASSWORD, "wifi_name", "Name the network"),
        ("é" * 17, "", "wifi_name", "at most 32"),
        ("Hall", "short", "wifi_password", "at least 8"),
        ("Hall", "x" * 64, "wifi_password", "at most 63"),
    ],
)
def test_what_no_network_could_have_is_refused(game, save_wifi, name, password, field, sentence):
    assert sentence in errors(save_wifi(name, password))[field]

    game.campaign.refresh_from_db()
    assert (game.campaign.wifi_name, game.campaign.wifi_password) == ("", "")


def test_the_password_is_in_no_history_export_json_or_page_of_an_organisers(
    game, laptop, organiser, save_wifi
):
    answer = save_wifi("Great Hall", PASSWORD)

    def read(client, path):
        got = client.get(path)
        return str(reading.content(got.content, got["Content-Type"]) or got.content)

    named = {"print", "history", "herald", "settings", "set-up", "doors", "desk"}
    paths = [
        route.path("spring")
        for route in routes()
        if route.name in named or route.name.startswith(("api-", "export-"))
    ]
    seen = [read(organiser, path) for path in paths]
    seen += [read(laptop, path) for path in paths if not path.endswith("/print")]
    seen += [text(answer), str(list(game.campaign.actions.values()))]

    assert sum("Great Hall" in one for one in seen) >= 4
    assert not any(PASSWORD in one for one in seen)
