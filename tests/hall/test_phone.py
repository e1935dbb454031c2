"""What a phone tells its player, and what it offers them."""

import pytest

from campaign.rules.battles import Army
from campaign.rules.tokens import Tokens
from campaign.services import awards, history, papers
from campaign.services.battlefield import battles
from jousts.models import Duel
from jousts.rules.cups import Claim
from jousts.rules.sides import Side
from jousts.services import bouts, cups, duels, replies
from tests.hall.live.drawing import drawn
from tests.pages import post

pytestmark = pytest.mark.usefixtures("no_backups")


def test_a_gift_is_news_to_both_with_its_words(game, phone_of):
    form = {"receiver": game.maud.pk, "infamy": 1, "words": "For <b>Fen</b>"}
    post(phone_of(game.soren), game.url("ledger/give"), **form)

    assert drawn(game, "news", game.maud.pk) == "+1 infamy from Søren “For <b>Fen</b>”"
    assert drawn(game, "news", game.soren.pk) == "You gave Maud 1 infamy “For <b>Fen</b>”"
    assert drawn(game, "news", game.wren.pk) == ""


def test_land_is_news_until_that_is_undone(game):
    taken, cause = game.cede(game.millford, game.soren), "handed over by Control (A treaty)"
    assert drawn(game, "news", game.maud.pk) == f"You lost Millford, {cause}. It passed to Søren."
    assert (
        drawn(game, "news", game.soren.pk) == f"You gained Millford, {cause}. It was held by Maud."
    )

    history.undo(game.control, taken)
    assert drawn(game, "news", game.maud.pk) == ""


def test_a_conquest_that_is_made_void_is_news_to_nobody(game):
    game.advance_to("high_noon")
    game.close(battle := game.attack("Fen"), Army.ATTACK, {}, game.jerome)
    game.advance_to("dawn")

    game.void(battle, "The wrong table")
    game.advance_to("high_noon")

    assert drawn(game, "news", game.soren.pk) == drawn(game, "news", game.jerome.pk) == ""
    assert drawn(game, "herald_battles") == drawn(game, "round_news") == ""


def test_tokens_that_were_undone_are_not_news(game):
    history.undo(game.control, awards.award(game.control, [game.maud], Tokens(20), "A feast"))

    assert drawn(game, "news", game.maud.pk) == ""


def test_land_staked_in_a_bout_says_which(game):
    game.to_the_lists()

    bouts.call(game.control, game.for_land(game.maud, game.soren), Side.CHALLENGER)

    assert drawn(game, "news", game.soren.pk).startswith("You lost Saltmarsh, staked in bout 1.")


def test_a_duel_is_news_though_it_moves_no_tokens(game):
    game.advance()
    duel = Duel.objects.get(pk=duels.call_between(game.control, game.maud, game.soren).about_id)

    game.fight_duel(duel, game.soren, Tokens())

    assert drawn(game, "news", game.maud.pk) == "Søren won a duel with you. Round 1"


def test_a_bout_is_one_item_and_the_latest_comes_first(game):
    game.to_the_lists()
    game.win(2)
    awards.award(game.control, [game.maud], Tokens(1, 1), "A feast")

    assert drawn(game, "news", game.maud.pk) == (
        "+1 renown, +1 infamy A feast Round 1 +2 renown You unhorsed Søren. Round 1"
    )


def test_the_next_step_follows_the_day(game):
    def step():
        return drawn(game, "next_step", game.wren.pk)

    assert "Nothing is due" in step()
    game.advance()
    assert "Send your travel papers" in step()
    papers.travel(game.control, game.wren, game.millford)
    assert "Order an attack" in step()
    game.advance_to("high_noon")
    assert "Nothing needs you" in step()
    game.attack(players=[game.wren])
    assert "Go to the battle for Saltmarsh" in step()


def test_a_challenge_and_each_turn_are_called_on_every_tab(game, phone_of):
    game.to_the_lists()
    game.send(game.yelena, game.osric)
    assert "Yelena challenges you." in phone_of(game.osric).get(game.url("ledger/send")).text
    assert drawn(game, "my_turn", game.yelena.pk) == ""

    bout = game.hand_over()
    assert drawn(game, "my_turn", game.maud.pk) == "Your turn: claim for pass 1."
    cups.seal(game.control, bout, Side.CHALLENGER, 1, Claim(1, 4))
    assert drawn(game, "my_turn", game.maud.pk) == ""
    cups.seal(game.control, bout, Side.CHALLENGED, 1, Claim(1, 4))
    assert drawn(game, "my_turn", game.maud.pk) == "Your turn: lift your cup, and count."


def test_an_invitation_that_has_closed_is_gone_unless_it_was_taken_up(game):
    game.advance()
    joust = game.announce()
    replies.attend(game.control, joust, [game.soren])
    replies.decline(game.control, joust, [game.osric])
    assert "invites you" in drawn(game, "invitations", game.wren.pk)

    game.advance_to("high_noon")

    assert (
        drawn(game, "invitations", game.wren.pk) == drawn(game, "invitations", game.osric.pk) == ""
    )
    assert "You are attending" in drawn(game, "invitations", game.soren.pk)


def test_no_button_is_offered_that_would_only_be_refused(game, phone_of):
    def offered(player):
        phone = phone_of(player)
        pages = phone.get(game.url("ledger/send")).text
        buttons = ("Send my papers", "Order an attack", "Send the note", ">Lend<", ">Recall")
        return {button.strip("<>") for button in buttons if button in pages}

    assert offered(game.wren) == set()
    game.advance()
    game.announce()
    assert offered(game.wren) == {"Send my papers", "Order an attack", "Send the note"}
    assert offered(game.maud) == {"Order an attack", "Send the note", "Lend"}
    game.lend("Millford", game.piers)
    assert offered(game.maud) == {"Order an attack", "Send the note", "Recall"}
    battle = game.attack("Millford")
    assert "Recall" in offered(game.maud), "or its going would tell of a secret order"
    game.advance_to("high_noon")
    assert "Recall" in offered(game.maud), "or of a side that is not yet revealed"
    battles.reveal(game.control, battle)
    assert offered(game.maud) == offered(game.wren) == {"Send the note"}
