"""Nothing waits unseen at High Noon: who has a phone, and what Needs you shows."""

from datetime import timedelta

import pytest
from django.db.models import F

from campaign.rules.refusal import Question
from campaign.rules.tokens import Tokens
from campaign.services import gifts, history, presence
from campaign.services.presence import phones
from jousts.rules.cups import Claim
from jousts.rules.sides import Side
from jousts.services import bouts, challenges, cups, hosting, queue, scorekeeping, sheets, wagers
from tests.hall.live.drawing import drawn
from tests.jousts.tilt.cast import B
from tests.pages import post, text


@pytest.fixture(scope="module", autouse=True)
def joust(shared_game):
    return shared_game.to_the_lists()


@pytest.fixture
def all_connected(game, no_phone_is_connected):
    phones.note(game.campaign.players.values_list("pk", flat=True))


def needs(game):
    return drawn(game, "needs")


def let_pass(game, **time):
    game.campaign.actions.update(at=F("at") - timedelta(**time))


def test_a_phone_that_asks_for_its_panels_is_connected_until_it_stops(game, phone_of, monkeypatch):
    phone_of(game.soren).get(game.url("live"), {"panels": f"purse-{game.soren.pk}"})
    assert "No phone Maud, Yelena, Osric" in drawn(game, "board")

    monkeypatch.setattr(presence, "GRACE_SECONDS", 0)

    assert "No phone Maud, Søren, Yelena, Osric" in drawn(game, "board")


def test_a_board_that_polls_is_sent_its_needs_though_nothing_was_recorded(game, laptop):
    game.send(game.maud, game.soren)
    game.campaign.refresh_from_db()
    known = {"era": game.campaign.era, "since": game.campaign.revision}

    assert "has no phone" in text(laptop.get(game.url("live"), {"panels": "needs-0", **known}))


def test_handing_the_score_to_riders_with_no_phone_is_asked_about_and_then_shown(game, control):
    challenge = game.agree(game.maud, game.soren)
    phones.note([game.maud.pk])

    with pytest.raises(Question, match=r"^Søren has no phone connected"):
        queue.open_bout(control, challenge, riders_keep_score=True)
    queue.open_bout(game.sure, challenge, riders_keep_score=True)

    assert "Needs you 1 No phone: Søren" in needs(game)
    phones.note([game.soren.pk])
    assert "Needs you 0" in needs(game)


def test_control_answers_a_challenge_for_a_rider_with_no_phone(game, laptop):
    phones.note([game.maud.pk])
    challenge = game.send(game.maud, game.soren, 2)
    assert "Needs you 1 Søren has no phone" in needs(game)

    post(laptop, game.url(f"challenges/{challenge.pk}/answer"), renown=1, infamy=1)

    assert "Needs you 0" in needs(game)
    assert "Søren counters" in drawn(game, "my_challenges", game.maud.pk)


@pytest.mark.usefixtures("all_connected")
def test_a_challenge_that_is_ignored_and_a_bout_that_goes_quiet_come_up_in_time(game, control):
    ignored, bout = game.send(game.yelena, game.osric), game.start()
    let_pass(game, seconds=90)
    assert "Needs you 0" in needs(game)

    let_pass(game, minutes=2)
    assert "Osric has not answered" in needs(game)
    assert "Quiet for 3 minutes Maud v Søren" in needs(game)

    cups.seal(control, bout, Side.CHALLENGER, 1, Claim(1, 4))
    queue.drop(control, ignored)
    assert "Needs you 0" in needs(game)


@pytest.mark.usefixtures("all_connected")
def test_an_npcs_turn_needs_control(game, control):
    sheets.add_npc(control, B)
    bout = game.bout(wagers.challenge(control, game.maud, game.campaign.npcs.get(), 1))
    wagers.answer(control, bout, Tokens(1))
    scorekeeping.hand_over(control, bout, to_riders=True)
    assert f"NPC’s turn: {B.name}" in needs(game)

    cups.seal(control, bout, Side.CHALLENGED, 1, Claim(1, 4))
    assert "Needs you 0" in needs(game)

    cups.seal(game.phone(game.maud), bout, Side.CHALLENGER, 1, Claim(1, 4))
    assert "NPC’s turn" in needs(game)


@pytest.mark.usefixtures("all_connected")
def test_a_pair_that_has_dropped_out_is_shown_until_it_is_back_or_dropped(game, control):
    challenge = game.agree(game.maud, game.soren, 3)

    spent = gifts.give(control, game.maud, game.wren, Tokens(1))
    assert "Dropped out: Maud against Søren Maud cannot meet a stake of 3 renown." in needs(game)
    history.undo(control, spent)
    assert "Needs you 0" in needs(game)

    bouts.call(control, game.start(1, game.soren, game.osric), Side.CHALLENGED)
    assert "Dropped out" in needs(game)
    queue.drop(control, challenge)
    assert "Needs you 0" in needs(game)


@pytest.mark.usefixtures("all_connected")
def test_missing_sheets_are_told_of_from_the_announcement_to_the_queue(game, control, joust):
    sheets.write(control, game.maud, B)

    amended = hosting.amend(control, joust, game.terms(format="tilt"))
    assert "there is none for Jérôme, Piers, Søren," in amended.asides[0]
    assert "No sheet Søren, Yelena, Osric" in drawn(game, "board")

    challenge = game.send(game.maud, game.soren)
    for player in (game.maud, game.soren):
        assert "Søren has no sheet" in drawn(game, "my_challenges", player.pk)

    challenges.answer(game.phone(game.soren), challenge, Tokens(1))
    assert "Needs you 1 Søren has no sheet" in needs(game)
    assert "You are next" not in drawn(game, "my_challenges", game.maud.pk)

    sheets.write(control, game.soren, B)
    assert "You are next" in drawn(game, "my_challenges", game.maud.pk)
