import re

from campaign.services import signin
from tests.pages import text


def connected(laptop, game):
    response = laptop.get(game.url("doors"), headers={"HX-Request": "true"})
    assert "<html" not in text(response)
    return re.findall(r'class="name">(.*?)<', text(response).partition("latest first")[2])


def test_a_link_or_a_code_marks_its_player_as_connected(game, laptop, client, phone_of):
    phone_of(game.maud)
    client.post("/join", {"code": game.soren.code})

    assert connected(laptop, game) == ["Søren", "Maud"]
    assert "2 of 7 signed in" in text(laptop.get(game.url("doors")))


def test_signing_in_leaves_the_history_alone(game, phone_of):
    phone_of(game.maud)

    assert game.campaign.actions.count() == game.campaign.revision


def test_control_trying_a_players_link_is_not_that_player_arriving(game, laptop):
    laptop.get(f"/p/{game.maud.link}")

    assert connected(laptop, game) == []


def test_a_reissued_or_recast_seat_is_awaited_again(game, control, laptop, phone_of):
    for player in (game.maud, game.soren, game.wren):
        phone_of(player)

    signin.reissue(control, game.maud)
    signin.recast(control, game.soren, "Ann")

    assert connected(laptop, game) == ["Wren"]
