import pytest

from campaign.hall import phases
from campaign.hall.chronicle.winners import winners_of
from campaign.hall.live.state import CampaignState
from campaign.hall.storage import restart
from campaign.rules.tokens import Tokens
from campaign.services import awards, history, settings
from tests.hall.live.drawing import drawn
from tests.pages import post


def end(game):
    game.advance_to("gloaming")
    phases.end(game.control)


def named(game):
    return [str(laurel) for laurel in winners_of(CampaignState(game.campaign).standings())]


def test_the_leaders_are_named_and_a_tie_is_shared(game, control):
    awards.award(control, [game.maud, game.wren], Tokens(2), "A feast")
    end(game)

    assert named(game) == [
        "Joint leading Houses: Ashgrove and Corvane.",
        "Leading alliance: Northern League.",
        "Joint leading players: Maud and Wren.",
    ]


def test_nobody_leads_when_every_standing_is_nought(game):
    end(game)

    assert named(game) == []
    assert drawn(game, "winners") == "Nobody leads, since every standing is nought."
    assert drawn(game, "herald_finale") == ""


def test_winners_that_are_kept_back_are_named_only_by_the_debriefs_last_slide(game, laptop):
    game.advance()
    awards.award(game.control, [game.wren], Tokens(5), "A feast")

    post(laptop, game.url("desk/end"), keeps_winners="yes")

    assert drawn(game, "winners") == drawn(game, "herald_finale") == ""
    assert "Its last slide names them." in drawn(game, "to_do")
    assert "Leading player" not in laptop.get(game.url("history/debrief"), {"slide": 2}).text
    assert "Leading player" in laptop.get(game.url("history/debrief"), {"slide": 99}).text
    post(laptop, game.url("desk/name-the-winners"))
    assert "Leading player Wren Standing +5 2 " in drawn(game, "herald_finale")


def test_a_tie_of_the_whole_hall_is_counted(game):
    awards.award(game.control, list(game.campaign.players.all()), Tokens(1), "A feast")
    end(game)

    assert named(game)[-1].endswith(" and 1 more.")
    assert "and 1 more" in drawn(game, "winners")


def test_the_hall_is_told_only_at_the_end_and_never_while_standings_are_hidden(game, control):
    awards.award(control, [game.wren], Tokens(2), "A feast")
    assert drawn(game, "winners") == ""

    end(game)
    assert "Leading player Wren Standing +2" in drawn(game, "winners")

    game.configure(standings_hidden=True)
    assert drawn(game, "winners") == ""


@pytest.mark.parametrize("was_hidden", [False, True])
@pytest.mark.parametrize("way_back", ["undo", "start again"])
def test_taking_back_the_end_leaves_the_standings_as_they_were(
    game, control, no_backups, way_back, was_hidden
):
    settings.configure(control, game.campaign, {"standings_hidden": was_hidden})
    game.advance()
    ending = phases.end(control, keeps_winners=True)

    if way_back == "undo":
        history.undo(control, ending)
    else:
        restart.start_again(control)

    game.campaign.refresh_from_db()
    assert game.campaign.standings_hidden is was_hidden
