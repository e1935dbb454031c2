"""Every route, walked: who gets in, what nonsense does, and whether campaigns stay apart."""

import re

import pytest
from django.test import Client

from campaign.models import Role
from campaign.services import accounts, setup
from jousts.rules.sides import Side
from jousts.services import duels, sheets, wagers
from tests.game import Game, create_campaign
from tests.jousts.tilt.cast import A
from tests.pages import post, text
from tests.routes import routes

FIELDS = """name house home holder alliance person reason renown infamy challenger challenged giver
receiver players houses alliances hosts venue attending side winner number count face showing_0
showing_1 dice_0 dice_1 minutes leaving seen round challenge ending deed format code page player
password username planned_rounds region table banner banners carrier custody army points victor
in_person is_down outcome backing words dice renown_0 renown_1 region_0 backing_0 next
manoeuvre roll by passes damage_rank fighting kind q""".split()  # noqa: SIM905
NONSENSE = ["", "-1", "1.5", "²", "\0", "<b>" * 200]
# These need no field, so nonsense beside them is still a fair request.
NEED_NO_FIELDS = {"sign-out", "invite", "reissue", "pause", "start", "end", "undo", "abandon"}


DOORS = ("/join", "/sign-in")
INLINE = re.compile(r"<script(?![^>]* src=)|<style| (style|on[a-z]+|hx-on[^=]*)=\"")


@pytest.fixture
def organiser(ada):
    client = Client()
    client.post(f"/welcome/{accounts.invite(ada, Role.ORGANISER)}", {"name": "Olive"})
    return client


@pytest.fixture
def ids(game):
    joust = game.to_the_lists()
    demurral = game.challenge(1, game.yelena, game.osric)
    wagers.demur(game.control, demurral, Side.CHALLENGED)
    duels.call(game.control, demurral)
    return {
        "npcs": sheets.add_npc(game.control, A).about_id,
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


# Stated apart from the views, so that loosening one takes a second, deliberate change.
OPEN_TO_ALL = {
    *("home", "join", "link", "welcome", "sign-in", "sign-out", "ping", "campaign", "herald"),
    *("way-in", "rules", "plain-rules"),
    *("api-standings", "api-bouts", "api-jousts", "api-battles"),
    *("quick-tilt", "quick-tilt-ride", "quick-tilt-odds", "quick-tilt-figures"),
}


def test_only_these_routes_are_open_to_all_and_players_have_only_their_ledger():
    assert {route.name for route in routes() if route.access == "anyone"} == OPEN_TO_ALL
    assert all("/ledger" in route.pattern for route in routes() if route.access == "player")


def test_every_route_as_everyone(game, ids, phone_of, laptop, organiser):
    visitors = {
        "a stranger": Client(),
        "a player": phone_of(game.maud),
        "another campaign's player": phone_of(Game(create_campaign("Autumn")).maud),
        "an organiser": organiser,
        "Control": laptop,
    }
    readers = {"player": ["a player"], "staff": ["an organiser", "Control"], "control": ["Control"]}
    before = game.state(), game.campaign.actions.count()
    for route in (route for route in routes() if route.access != "anyone"):
        path = route.path("spring", **ids)
        for who, client in visitors.items():
            got = client.get(path)
            is_let_in = got.status_code != 403 and not got.get("Location", "").startswith(DOORS)
            assert is_let_in == (who in readers[route.access]), (path, who)
            assert "no-store" in got.get("Cache-Control", "") or not is_let_in, path
            if who != readers[route.access][-1]:
                assert post(client, path).status_code == 403, (path, who)
    assert (game.state(), game.campaign.actions.count()) == before


def test_an_organiser_is_never_shown_a_way_to_sign_in_as_a_player(game, ids, organiser):
    pages = b"".join(organiser.get(route.path("spring", **ids)).getvalue() for route in routes())

    assert b"Just recorded" in pages
    assert game.maud.code.encode() not in pages
    assert game.maud.link.encode() not in pages


def test_no_post_is_taken_without_its_csrf_token(game, ids, ada):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(ada)

    assert {post(browser, r.path("spring", **ids)).status_code for r in routes()} == {403}


def test_pages_have_a_content_security_policy_and_need_no_exception_to_it(game, ids, laptop):
    for route in routes():
        response = laptop.get(route.path("spring", **ids))
        assert "default-src 'self';" in response["Content-Security-Policy"]
        assert "unsafe" not in response["Content-Security-Policy"]
        if "html" in response.get("Content-Type", ""):
            assert not INLINE.search(text(response)), route.name


def test_a_large_body_or_field_is_refused_with_a_sentence(game, laptop):
    body = post(laptop, game.url("alliances/new"), name="x" * 300_000)
    field = post(laptop, game.url("alliances/new"), name="x" * 61)

    assert (body.status_code, field.status_code) == (400, 422)
    assert "too large" in text(body)
    assert "at most 60 characters" in text(field)


def test_one_campaigns_rows_cannot_be_reached_through_another(game, ids, laptop, phone_of):
    autumn = Game(create_campaign("Autumn"))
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


@pytest.mark.parametrize(
    "nonsense",
    ["9" * 30, *(pytest.param(junk, marks=pytest.mark.thorough) for junk in NONSENSE)],
    ids=lambda junk: ascii(junk[:3]),
)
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


@pytest.mark.parametrize("path", ["/p/%00", "/welcome/%00", "/backups/download/%00", "/c/%00/desk"])
def test_a_nul_in_an_address_finds_nothing(laptop, path):
    assert 400 <= laptop.get(path).status_code < 500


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
