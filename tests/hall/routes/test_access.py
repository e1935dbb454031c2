"""One walk of every route as everyone: who gets in, and what must hold of every page."""

import re
from typing import NamedTuple

import pytest
from django.http import HttpResponseBase
from django.test import Client
from django.urls import resolve

from campaign.services import setup
from tests.game import Game, create_campaign
from tests.pages import post, text
from tests.routes import Route, routes
from tests.visitors import as_control, as_organiser, as_player

DOORS = ("/join", "/sign-in")
INLINE = re.compile(r"<script(?![^>]* src=)|<style| (style|on[a-z]+|hx-on[^=]*)=\"")

# Stated apart from the views, so that loosening one takes a second, deliberate change.
OPEN_TO_ALL = {
    *("home", "join", "link", "welcome", "sign-in", "sign-out", "ping", "campaign", "herald"),
    *("poll", "way-in", "rules", "plain-rules", "how-to-joust"),
    *("api-standings", "api-bouts", "api-jousts", "api-battles", "api-regions"),
    *("quick-tilt", "quick-tilt-ride", "quick-tilt-odds", "quick-tilt-figures", "read-roll"),
}
STAFF = ["an organiser", "Control"]
READERS = {"player": ["a player"], "account": STAFF, "staff": STAFF, "control": ["Control"]}
WRITERS = READERS | {"staff": ["Control"]}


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
    game = shared_game
    for thing in (game.maud, game.ashgrove, game.millford, game.league):
        setup.edit(game.control, thing, {"name": '<img src=x>"'})
    game.configure(name="<img src=x>")
    return {
        "a stranger": Client(),
        "a player": as_player(game.maud),
        "another campaign's player": as_player(Game(create_campaign("Autumn")).maud),
        "an organiser": as_organiser(game.control.account),
        "Control": as_control(game.control.account),
    }


@pytest.fixture(scope="module")
def walk(shared_game, ids, visitors):
    before = shared_game.state(), shared_game.campaign.actions.count()
    visits = []
    for route in routes():
        for who in ("an organiser", "Control") if route.access == "anyone" else visitors:
            visits.append(Visit(route, who, visitors[who].get(route.path("spring", **ids))))
    assert (shared_game.state(), shared_game.campaign.actions.count()) == before
    return visits


def test_every_route_states_its_access():
    assert [route.name for route in routes() if route.access is None] == []


def test_only_these_routes_are_open_to_all_and_players_have_only_their_ledger():
    assert {route.name for route in routes() if route.access == "anyone"} == OPEN_TO_ALL
    assert all("/ledger" in route.pattern for route in routes() if route.access == "player")


def test_only_its_readers_get_into_a_route_and_their_browsers_keep_none_of_it(walk):
    for route, who, got in walk:
        if route.access != "anyone":
            is_let_in = got.status_code != 403 and not got.get("Location", "").startswith(DOORS)
            assert is_let_in == (who in READERS[route.access]), (route.name, who)
            assert "no-store" in got.get("Cache-Control", "") or not is_let_in, route.name


def test_an_organiser_is_never_shown_a_way_to_sign_in_as_a_player(walk, shared_game):
    pages = b"".join(visit.got.getvalue() for visit in walk if visit.who == "an organiser")

    assert b"Just recorded" in pages
    assert shared_game.maud.code.encode() not in pages
    assert shared_game.maud.link.encode() not in pages


def test_an_organiser_is_offered_no_link_that_would_refuse_them(walk, visitors):
    pages = [visit for visit in walk if visit.who == "an organiser" and visit.is_html]
    links = {link for visit in pages for link in re.findall(r'href="(/[^"#]*)', text(visit.got))}

    assert len(links) > 30
    assert [link for link in links if visitors["an organiser"].get(link).status_code == 403] == []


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
