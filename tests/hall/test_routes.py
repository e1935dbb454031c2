"""Every route, walked: who gets in, what nonsense does, and whether campaigns stay apart."""

import pytest
from django.test import Client

from campaign.services import setup
from jousts.rules.sides import Side
from jousts.services import duels, wagers
from tests.game import Game, found
from tests.pages import post, text
from tests.routes import routes

FIELDS = """name house home holder alliance person reason renown infamy challenger challenged giver
receiver players houses alliances hosts venue attending side winner number count face showing_0
showing_1 dice_0 dice_1 minutes leaving seen round challenge ending deed format code page player
password username planned_rounds region table banner banners carrier custody army points victor
in_person is_down outcome backing words dice renown_0 renown_1 region_0 backing_0 next""".split()  # noqa: SIM905
NONSENSE = ["", "-1", "9" * 30, "1.5", "²", "\0", "<b>" * 200]
# These need no field, so nonsense beside them is still a fair request.
NEED_NO_FIELDS = {"sign-out", "invite", "reissue", "pause", "start", "end", "undo", "abandon"}


@pytest.fixture
def ids(game):
    joust = game.to_the_lists()
    demurral = game.challenge(1, game.yelena, game.osric)
    wagers.demur(game.control, demurral, Side.CHALLENGED)
    duels.call(game.control, demurral)
    return {
        "duels": demurral.duel.pk,
        "battles": game.attack("Fen").pk,
        "jousts": joust.pk,
        "bouts": game.start(2).pk,
        "players": game.maud.pk,
        "houses": game.ashgrove.pk,
        "regions": game.millford.pk,
        "alliances": game.pact.pk,
        "history": game.campaign.actions.last().pk,
    }


def test_every_route_states_its_access():
    assert [route.name for route in routes() if route.access is None] == []


def test_nobody_gets_past_a_door_that_is_not_theirs(game, ids, phone_of, laptop):
    elsewhere = phone_of(Game(found("Autumn")).maud)
    outsiders = {
        "control": [Client(), phone_of(game.maud), elsewhere],
        "staff": [Client(), phone_of(game.maud), elsewhere],
        "player": [Client(), elsewhere, laptop],
    }
    before = game.state()
    for route in routes():
        for client in outsiders.get(route.access, ()):
            path = route.path("spring", **ids)
            assert client.get(path).status_code in (302, 403), path
            assert post(client, path).status_code == 403, path
    assert game.state() == before


def test_one_campaigns_rows_cannot_be_reached_through_another(game, ids, laptop, phone_of):
    autumn = Game(found("Autumn"))
    autumn.to_the_lists()
    clients = {"control": laptop, "staff": laptop, "player": phone_of(autumn.maud)}
    before = game.state()
    fields = {"side": 0, "winner": 0, "attending": "yes", "reason": "x", "renown": 1}
    for route in routes():
        if "<slug:slug>" in route.pattern and "<int:" in route.pattern:
            path = route.path("autumn", **ids)
            assert clients[route.access].get(path).status_code in (404, 405), path
            assert post(clients[route.access], path, **fields).status_code in (404, 422), path

    award = {"players": game.maud.pk, "renown": 1, "reason": "x", "deed": "award"}
    assert "not in this campaign" in text(post(laptop, autumn.url("purses/award"), **award))
    assert game.state() == before


@pytest.mark.parametrize("nonsense", NONSENSE, ids=range(len(NONSENSE)))
def test_nonsense_in_every_field_never_breaks_a_page(game, ids, laptop, phone_of, nonsense):
    clients = {
        "control": laptop,
        "staff": laptop,
        "player": phone_of(game.maud),
        "anyone": Client(),
    }
    fields = dict.fromkeys(FIELDS, nonsense)
    for route in routes():
        client, path = clients[route.access], route.path("spring", **ids)
        assert client.get(path, fields).status_code < 500, path
        if route.name not in NEED_NO_FIELDS:
            assert post(client, path, **fields).status_code < 500, path


def test_names_stay_text_on_every_page(game, control, ids, laptop, phone_of):
    for thing in (game.maud, game.ashgrove, game.millford, game.league):
        setup.edit(control, thing, {"name": '<img src=x>"'})
    game.configure(name="<img src=x>")
    phone = phone_of(game.maud)

    pages = [
        (phone if route.access == "player" else laptop).get(route.path("spring", **ids))
        for route in routes()
    ]

    html = [page.content for page in pages if "html" in page.get("Content-Type", "")]
    assert sum(b"&lt;img src=x&gt;" in page for page in html) > 20
    assert not any(b"<img src=x>" in page for page in html)
