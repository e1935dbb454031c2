"""What the projector's own panels say, and when they say nothing."""

import pytest

from campaign.hall import phases
from campaign.hall.live.panel import PANELS
from campaign.hall.live.state import CampaignState
from campaign.hall.screens.herald.panels import standings
from campaign.rules.announcements import Audience
from campaign.rules.battles import Army
from campaign.rules.tokens import Tokens
from campaign.services import announcements, awards, history
from jousts.rules.sides import Side
from jousts.services import bouts, hosting, replies
from tests.hall.live.drawing import drawn


def everything(game):
    return {name: drawn(game, name) for name in PANELS if name.startswith("herald_")}


def test_dawn_has_the_last_rounds_headlines_and_no_other_phase_has(game):
    game.advance()
    assert drawn(game, "herald_headlines").startswith("The campaign begins")
    game.to_the_lists()
    game.win()
    assert drawn(game, "herald_headlines") == ""

    game.advance_to("dawn")

    assert "In round 2 Maud won 1 bout at Millford." in drawn(game, "herald_headlines")


def test_only_what_has_been_announced_to_the_whole_hall_is_shown(game, control):
    game.advance()
    announcements.announce(control, "The king is dead.", Audience.HALL)
    announcements.announce(control, "You did it.", game.ashgrove)
    announcements.announce(control, "Long live the queen.", Audience.HALL, at_dawn=True)
    assert drawn(game, "herald_bulletins") == "The king is dead."

    game.advance_to("dawn")

    assert drawn(game, "herald_bulletins") == "Long live the queen."


def test_day_break_asks_for_replies_only_if_there_is_a_joust(game):
    game.advance_to("day_break")
    assert "Travel papers" in drawn(game, "herald_due")
    assert "Replies" not in drawn(game, "herald_due")

    game.advance_to("dawn")
    game.announce()
    game.advance()

    assert "Replies to jousts" in drawn(game, "herald_due")


def test_replies_and_orders_change_nothing_until_high_noon(game, control):
    game.advance()
    joust = game.announce(table="3")
    game.advance()
    before = everything(game)

    replies.attend(control, joust, [game.osric])
    game.attack("Fen", players=[game.jerome], table="By the door")
    assert everything(game) == before

    game.advance()
    assert drawn(game, "herald_gatherings") == (
        "Joust at Millford Table 3 At Millford: Maud, Osric"
    )
    assert "Ashgrove attacks Saltmarsh Table: By the door" in drawn(game, "herald_battles")
    assert "Summoned: Søren" in drawn(game, "herald_battles")


def test_the_pair_who_can_ride_is_named_first(game):
    game.to_the_lists()
    game.agree(game.maud, game.soren)
    game.agree(game.yelena, game.osric)

    game.attack("Fen", players=[game.jerome])

    assert "Next Yelena v Osric Then Maud v Søren" in drawn(game, "herald_gatherings")


def test_a_cancelled_joust_stays_up_at_high_noon(game, control):
    hosting.cancel(control, game.to_the_lists())

    assert drawn(game, "herald_gatherings") == "Joust at Millford cancelled"


def test_gloaming_has_the_results_and_what_they_did_to_the_standings(game, control):
    game.advance()
    awards.award(control, [game.maud], Tokens(5), "An earlier feast")
    game.to_the_lists()
    game.win(2)
    bouts.abandon(control, game.start(1, game.yelena, game.osric))
    assert "▲" not in drawn(game, "herald_standings")

    game.advance()

    assert drawn(game, "herald_results") == "Maud unhorsed Søren"
    assert "1 Maud ▲2 +7" in drawn(game, "herald_standings")
    assert "Søren ▼2 −2" in drawn(game, "herald_standings")


@pytest.mark.parametrize(("leaders", "also_tied"), [(1, 4), (3, 0), (4, 1)])
def test_a_tie_at_the_cut_counts_those_left_out(game, control, leaders, also_tied):
    game.advance()
    for player in game.campaign.players.all()[:leaders]:
        awards.award(control, [player], Tokens(1), "A feast")

    players = standings.leaders(CampaignState(game.campaign))["ladders"][-1]

    assert (len(players.rows), players.also_tied) == (3, also_tied)


def test_a_round_of_all_zeros_has_no_leaders(game):
    for _ in range(4):
        game.advance()
        assert drawn(game, "herald_leaders") == drawn(game, "herald_standings") == ""


def test_hidden_standings_are_not_given_away_in_any_phase(game, control):
    game.advance()
    awards.award(control, [game.wren], Tokens(9), "A feast")
    game.configure(standings_hidden=True)

    for _ in range(7):
        game.advance()
        assert "Wren" not in str(everything(game))
    phases.end(control)
    assert "Wren" not in str(everything(game))


def test_the_latest_unhorsing_is_the_only_takeover(game, control):
    game.to_the_lists()
    earlier = game.start()
    game.win(1, game.yelena, game.osric, victor=1)
    assert drawn(game, "herald_takeover") == "Unhorsed! Osric unhorses Yelena"

    result = bouts.call(control, earlier, Side.CHALLENGER)
    assert drawn(game, "herald_takeover") == "Unhorsed! Maud unhorses Søren"

    history.undo(control, result)
    assert drawn(game, "herald_takeover") == "Unhorsed! Osric unhorses Yelena"


def test_a_bout_for_land_is_told_as_a_conquest(game, control):
    game.to_the_lists()

    bouts.call(control, game.for_land(game.maud, game.soren), Side.CHALLENGER)

    assert drawn(game, "herald_takeover") == "Conquest! Maud takes Saltmarsh"


def test_a_battle_is_a_conquest_only_if_the_region_falls(game, control):
    game.advance_to("high_noon")
    battle = game.attack("Fen", players=[game.jerome])

    held = game.close(battle, Army.DEFENCE, {}, game.soren)
    assert drawn(game, "herald_takeover") == ""

    history.undo(control, held)
    game.close(battle, Army.ATTACK, {}, game.jerome)
    assert drawn(game, "herald_takeover") == "Conquest! Jérôme takes Saltmarsh"
