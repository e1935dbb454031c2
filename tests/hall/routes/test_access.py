"""One walk of every route as everyone: who gets in, and what must hold of every page."""

import re
from typing import NamedTuple

import pytest
from django.http import HttpResponseBase
from django.test import Client
from django.test.html import Element, parse_html
from django.urls import resolve

from campaign.hall.live.panel import PANELS
from campaign.models import Role
from campaign.services import setup
from tests.game import Game, create_campaign
from tests.pages import post, text
from tests.routes import Route, routes
from tests.visitors import as_control, as_organiser, as_player, as_referee, invited

DOORS = ("/join", "/sign-in")
INLINE = re.compile(r"<script(?![^>]* src=)|<style| (style|on[a-z]+|hx-on[^=]*)=\"")

# Stated apart from the views, so that loosening one takes a second, deliberate change.
OPEN_TO_ALL = {
    *("home", "join", "link", "welcome", "sign-in", "sign-out", "ping", "campaign", "herald"),
    *("poll", "way-in", "rules", "plain-rules", "how-to-joust", "map-picture", "small-picture"),
    *("api-standings", "api-bouts", "api-jousts", "api-battles", "api-regions"),
    *("quick-tilt", "quick-tilt-ride", "quick-tilt-odds", "quick-tilt-figures", "read-roll"),
}
FOR_REFEREES = {
    *("my-table", "briefing", "guide", "take-table", "call-head", "undo"),
    # Day Break
    *("orders", "inbox", "papers", "battles", "replies", "take-papers", "take-note", "accept"),
    *("respond", "take-order", "amend-order", "withdraw-order", "warn-defender", "record-reply"),
    *("lend", "recall"),
    # Bouts
    *("board", "table", "bout", "challenge", "terms", "ride-for", "preview", "answer", "raise"),
    *("ride", "demur", "open-pair", "move-pair", "drop-pair", "answer-for", "raise-for", "excuse"),
    *("ride-for-rider", "decline-for", "count-as-demurral", "ride-whole", "seal", "count", "lift"),
    *("pass", "dice", "on-the-dice", "odds", "first", "manoeuvre", "roll", "ride-on", "scorer"),
    *("confirm", "answer-appeal", "uphold", "take-over-bout", "call", "abandon", "call-duel"),
    *("knockout", "late-rider", "chances", "walkover", "sheets", "sheet", "sheet-figures"),
    # Battles
    *("battle", "infiltrate", "objectives", "came", "reserves", "join-battle", "take-off"),
    *("take-out", "present", "summon", "allow-bonus", "initiative", "points", "take-over-battle"),
    *("reveal-battle", "close-battle", "hold-captive", "grant-to-landless"),
    # Awards
    *("people", "purses", "muster", "cast", "find", "player", "house", "alliance", "region"),
    *("award", "preview-award"),
}
ACCOUNTS = ["another campaign's Control", "a referee", "an organiser", "Control", "an owner"]
READERS = {
    "player": ["a player"],
    "account": ACCOUNTS,
    "referee": ["a referee", "an organiser", "Control", "an owner"],
    "staff": ["an organiser", "Control", "an owner"],
    "control": ["Control", "an owner"],
    "owner": ["an owner"],
}
WRITERS = READERS | {
    "referee": ["a referee", "Control", "an owner"],
    "staff": ["Control", "an owner"],
}


class Visit(NamedTuple):
    route: Route
    who: str
    got: HttpResponseBase

    @property
    def is_html(self):
        return "html" in self.got.get("Content-Type", "")


@pytest.fixture(scope="module")
def visitors(shared_game, ids):
    """The cast and the campaign have names that are markup."""
    game, ada = shared_game, shared_game.control.account
    for thing in (game.maud, game.ashgrove, game.millford, game.league):
        setup.edit(game.control, thing, {"name": '<img src=x>"'})
    game.configure(name="<img src=x>")
    return {
        "a stranger": Client(),
        "a player": as_player(game.maud),
        "another campaign's player": as_player(Game(create_campaign("Autumn")).maud),
        "another campaign's Control": invited(ada, Role.CONTROL, "Dee", "autumn"),
        "a referee": as_referee(ada),
        "an organiser": as_organiser(ada),
        "Control": invited(ada, Role.CONTROL, "Cal"),
        "an owner": as_control(ada),
    }


@pytest.fixture(scope="module")
def walk(shared_game, ids, visitors):
    before = shared_game.state(), shared_game.campaign.actions.count()
    visits = []
    for route in routes():
        for who in (
            ("a referee", "an organiser", "an owner") if route.access == "anyone" else visitors
        ):
            visits.append(Visit(route, who, visitors[who].get(route.path("spring", **ids))))
    assert (shared_game.state(), shared_game.campaign.actions.count()) == before
    return visits


def test_every_route_states_its_access():
    assert [route.name for route in routes() if route.access is None] == []


def test_only_these_routes_are_open_to_all_and_players_have_only_their_ledger():
    assert {route.name for route in routes() if route.access == "anyone"} == OPEN_TO_ALL
    assert {route.name for route in routes() if route.access == "referee"} == FOR_REFEREES
    assert all("/ledger" in route.pattern for route in routes() if route.access == "player")


def test_only_its_readers_get_into_a_route_and_their_browsers_keep_none_of_it(walk):
    for route, who, got in walk:
        if route.access != "anyone":
            is_let_in = got.status_code != 403 and not got.get("Location", "").startswith(DOORS)
            assert is_let_in == (who in READERS[route.access]), (route.name, who)
            assert "no-store" in got.get("Cache-Control", "") or not is_let_in, route.name


def test_only_its_readers_are_sent_a_panel(visitors, shared_game, db):
    """A socket admits by the same function, and tests/hall/live/test_sockets.py opens those."""
    for name, panel in PANELS.items():
        number = shared_game.maud.pk if panel.access == "player" else 0
        for who, client in visitors.items():
            answer = client.get(shared_game.url("live"), {"panels": f"{name}-{number}"})
            is_a_reader = panel.access == "anyone" or who in READERS[panel.access]
            assert answer.status_code == (200 if is_a_reader else 403), (name, who)


@pytest.mark.parametrize("who", ["an organiser", "a referee"])
def test_only_control_is_shown_a_way_to_sign_in_as_a_player(walk, shared_game, who):
    pages = b"".join(visit.got.getvalue() for visit in walk if visit.who == who)

    assert b"Battle orders taken" in pages
    assert shared_game.maud.code.encode() not in pages
    assert shared_game.maud.link.encode() not in pages


def test_an_organiser_is_offered_no_link_that_would_refuse_them(walk, visitors):
    pages = [visit for visit in walk if visit.who == "an organiser" and visit.is_html]
    links = {link for visit in pages for link in re.findall(r'href="(/[^"#]*)', text(visit.got))}

    assert len(links) > 30
    assert [link for link in links if visitors["an organiser"].get(link).status_code == 403] == []


def offered_to_a_referee(element):
    """Each address that is linked or posted to, but for the parts that a referee's page hides."""
    attributes = dict(element.attributes)
    if "not-for-referees" not in (attributes.get("class") or ""):
        for name in ("href", "hx-post", "hx-get"):
            if (attributes.get(name) or "").startswith("/") and element.name != "link":
                yield attributes[name].partition("#")[0].partition("?")[0]
        for child in element.children:
            if isinstance(child, Element):
                yield from offered_to_a_referee(child)


def test_a_referee_is_offered_nothing_that_would_refuse_them(walk):
    pages = [
        v.got.text for v in walk if v.who == "a referee" and v.is_html and v.got.status_code == 200
    ]
    offered = {path for page in pages for path in offered_to_a_referee(parse_html(page))}
    theirs = ("anyone", "account", "referee")

    assert len(offered) > 30
    assert [path for path in offered if resolve(path).func.access not in theirs] == []


def test_each_of_controls_screens_links_to_a_part_that_the_guide_has(walk):
    pages = {one.route.name: text(one.got) for one in walk if one.who == "an owner" and one.is_html}
    parts = {
        name: re.search(r'href="/c/spring/guide#?([\w-]*)"', page)[1]
        for name, page in pages.items()
        if 'aria-label="Control"' in page
    }

    assert len(parts) > 30
    assert {name for name in parts if not parts[name]} == {"guide", "rules", "how-to-joust"}
    assert all(f'id="{part}"' in pages["guide"] for part in parts.values() if part)


def test_pages_have_a_content_security_policy_and_need_no_exception_to_it(walk):
    for visit in walk:
        assert "default-src 'self';" in visit.got["Content-Security-Policy"]
        assert "unsafe" not in visit.got["Content-Security-Policy"]
        assert not (visit.is_html and INLINE.search(text(visit.got))), visit.route.name


def test_a_page_with_a_form_that_needs_an_actor_names_one(walk):
    for route, _, got in walk:
        posts_to = set(re.findall(r'hx-post="([^"?]+)', got.content.decode(errors="ignore")))
        if b"<body" in got.content and any(
            resolve(path).func.access != "anyone" for path in posts_to
        ):
            assert "data-actor=" in text(got), route.name


def test_names_stay_text_on_every_page(walk):
    pages = [visit for visit in walk if visit.is_html]

    assert len({one.route for one in pages if b"&lt;img src=x&gt;" in one.got.content}) > 20
    assert not any(b"<img src=x>" in one.got.content for one in pages)


def test_only_its_writer_may_post_to_a_route(ids, visitors, shared_game, db):
    game = shared_game
    before = game.state(), game.campaign.actions.count()

    for route in routes():
        for who, client in visitors.items():
            if route.access != "anyone" and who not in WRITERS[route.access]:
                assert post(client, route.path("spring", **ids)).status_code == 403, (route, who)

    assert (game.state(), game.campaign.actions.count()) == before


def test_no_post_is_taken_without_its_csrf_token(ids, ada):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(ada)

    assert {post(browser, r.path("spring", **ids)).status_code for r in routes()} == {403}
