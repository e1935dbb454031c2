"""The Desk and Set-up say what is outstanding, and show only what the campaign uses."""

import re

import pytest

from campaign.hall.cards import printing
from campaign.hall.screens.set_up import checklist
from campaign.rules.dispatches import Sort
from campaign.services import dispatches, papers, setup
from jousts.services import sheets
from tests.hall.live.drawing import drawn
from tests.jousts.tilt.cast import A
from tests.pages import save, text


def outstanding(laptop, game):
    return re.findall(r'job outstanding"[^>]*>\s*<b>(.*?)</b>', text(laptop.get(game.url("desk"))))


def test_the_desk_says_what_is_outstanding_as_the_round_goes(game, control, laptop):
    game.advance()
    game.announce()
    assert outstanding(laptop, game) == []
    game.advance()
    dispatches.send(game.phone(game.wren), game.wren, Sort.NOTE, {"words": "A Gambit"})
    assert outstanding(laptop, game) == ["Take travel papers", "Deal with the inbox"]
    assert "6 of 7 are still to come." in drawn(game, "to_do")

    for player in game.campaign.players.exclude(pk=game.maud.pk):
        papers.travel(control, player, game.saltmarsh)
    before = drawn(game, "to_do")
    game.attack("Fen")

    assert "Take travel papers All are in." in before
    assert drawn(game, "to_do") == before, "players can see the Desk, so it tells of no order"
    game.advance()
    assert outstanding(laptop, game)[0] == "Fight the battles"
    game.advance()
    assert "0 bouts and 1 battle are still open." in drawn(game, "to_do")


@pytest.mark.parametrize(
    "path", ["desk", "orders", "board", "people", "history", "set-up", "rules"]
)
def test_the_clock_and_the_next_phase_are_on_every_page(game, laptop, path):
    game.advance()

    masthead = text(laptop.get(game.url(path))).partition("</header>")[0]

    assert re.findall(r'hx-post="/c/spring/(.*?)"', masthead) == [
        "clock/pause",
        "clock/extend",
        "desk/advance",
    ]


def test_the_checklist_knows_what_is_done(game, control, phone_of):
    def done(campaign, at="http://hall"):
        campaign.refresh_from_db()
        return [job.words for job in checklist.jobs(campaign, at) if job.is_done]

    assert done(setup.create_campaign("Bare", None)) == []
    printing.note_printing(control, "http://hall")
    phone_of(game.maud)

    assert {"Enter the cast", "Print the game pack", "Open the doors"} <= {*done(game.campaign)}
    assert "Print the game pack" not in done(game.campaign, at="http://elsewhere")


def test_tilts_and_knockouts_are_out_of_sight_until_switched_on_or_used(game, control, laptop):
    def in_sight():
        paths = ("desk", "table", "rulings", f"houses/{game.corvane.pk}/host")
        pages = " ".join(laptop.get(game.url(path)).text for path in paths)
        words = re.sub(r"<[^>]*>", " ", pages).lower()
        return {
            word for word in ("tilt", "sheets", "knock-out") if re.search(rf"\b{word}\b", words)
        }

    game.to_the_lists()
    assert in_sight() == set()
    save(laptop, game.url("rulings/extras"), offers_knockouts="on")
    assert in_sight() == {"knock-out"}
    sheets.add_npc(control, A)
    assert in_sight() == {"tilt", "sheets", "knock-out"}
