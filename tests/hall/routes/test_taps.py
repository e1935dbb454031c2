"""There is one path for a tap, and no route takes a post that lacks any part of one."""

import json

import pytest

from campaign.hall.storage import restart
from campaign.models import Campaign
from campaign.rules.tokens import Tokens
from campaign.services import awards
from tests.pages import post, text
from tests.routes import routes

# Each is answered with a page of its own, and is no action in a game.
NOT_TAPS = {
    *("invite", "invite-back", "invite-to-team", "invite-back-to-team", "import", "revise-import"),
    *("create-tourney", "revise-tourney", "preview-riders", "revise-riders"),
    *("choose-backup", "restore", "stop"),
}


@pytest.mark.parametrize("lacking", ["key", "actor", "device", "era", "as_of"])
def test_no_route_takes_a_tap_that_lacks_a_part(ids, game, client_for, lacking):
    for route in routes():
        is_in_a_campaign = "<slug:slug>" in route.pattern
        needs_it = is_in_a_campaign or lacking not in ("era", "as_of")
        if route.access != "anyone" and route.name not in NOT_TAPS and needs_it:
            answer = post(client_for[route.access], route.path("spring", **ids), **{lacking: ""})
            assert "this page is out of date" in text(answer), route.name


def test_a_tap_from_another_era_is_refused_unless_it_was_recorded(ids, game, laptop, no_backups):
    url, era = game.url("alliances/new"), game.campaign.era
    post(laptop, url, name="The Old League", key="answer lost")
    restart.start_again(game.control)

    stale = post(laptop, url, name="The New League", era=era)
    again = post(laptop, url, name="The Old League", key="answer lost", era=era)

    assert (stale.status_code, again.status_code) == (409, 200)
    assert stale["X-Era"] == Campaign.objects.get(slug="spring").era != era
    assert not game.campaign.alliances.filter(name="The New League").exists()


def test_a_page_that_asks_over_http_gets_what_has_changed_and_only_its_own(ids, game, phone_of):
    phone, mine = phone_of(game.wren), f"purse-{game.wren.pk}"

    def ask(**known):
        beat, _, panels = phone.get(game.url("live"), {"panels": mine, **known}).text.partition(
            "\n"
        )
        return {"era": json.loads(beat)["era"], "since": json.loads(beat)["revision"]}, panels

    known, panels = ask()
    assert mine in panels
    assert ask(**known) == (known, "")
    awards.award(game.control, [game.osric], Tokens(1), "A song")
    assert ask(**known)[1] == ""
    assert mine in ask(**known | {"era": "another"})[1]
    awards.award(game.control, [game.wren], Tokens(1), "A song")
    assert mine in ask(**known)[1]

    for others in (f"purse-{game.maud.pk}", "just_recorded-0"):
        assert phone.get(game.url("live"), {"panels": others}).status_code == 403
