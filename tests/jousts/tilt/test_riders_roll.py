"""A tilt whose riders keep the score."""

import pytest

from campaign.rules.refusal import Refusal
from jousts.models import Appeal
from jousts.rules.sides import Side
from jousts.services import scorekeeping
from jousts.services.tilt_state import tilt_of
from tests.jousts import at_the_table
from tests.jousts.tilt.play import ride_pass, ride_the_example
from tests.pages import post, text


@pytest.fixture(scope="module")
def bout(shared_game, lists):
    return shared_game.hand_over()


def test_each_rider_makes_their_own_roll_and_sees_their_sheet(game, bout, phone_of):
    maud, soren = phone_of(game.maud), phone_of(game.soren)
    url = game.url(f"ledger/bouts/{bout.pk}/roll")
    ride_pass(game, bout)
    assert "Your sheet and odds" in text(maud.get(game.url("ledger")))
    assert [url in text(phone.get(game.url("ledger"))) for phone in (maud, soren)] == [True, False]

    assert "It is for Maud to roll" in text(post(soren, url, step=2, by="server"))
    assert "only their own rolls" in text(post(maud, url, step=2, by="rolling_out"))
    post(maud, url, step=2, roll="3 4 1 5 3 5")
    assert "no longer the one that is due" in text(post(soren, url, step=2, by="server"))
    post(soren, url, step=3, by="server")

    assert len(tilt_of(game.bout(bout)).entries) == 4
    assert game.campaign.actions.last().recorded_by == "Søren"


def test_riders_do_not_roll_while_control_keeps_the_score(game, control, bout):
    ride_pass(game, bout)
    scorekeeping.hand_over(control, bout, to_riders=False)

    with pytest.raises(Refusal, match="Control is keeping the score"):
        at_the_table.roll(game.phone(game.maud), bout)


def test_a_verdict_waits_for_control_on_every_screen(game, control, bout, laptop, phone_of):
    ride_the_example(game, bout)

    assert game.purse(game.maud) == (2, 3)
    assert "Maud wins" in text(phone_of(game.soren).get(game.url("ledger")))
    assert "Maud wins" in text(laptop.get(game.url(f"bouts/{bout.pk}")))
    assert "to be confirmed" in text(laptop.get(game.url("herald")))
    with pytest.raises(Refusal, match="waits for Control to confirm"):
        at_the_table.roll(control, bout)
    scorekeeping.confirm(control, bout, Side.CHALLENGER)
    assert game.purse(game.maud) == (4, 3)


def test_a_disputed_pass_is_ridden_again_from_its_manoeuvres(game, control, bout):
    ride_the_example(game, bout)
    scorekeeping.dispute(game.phone(game.soren), bout, Side.CHALLENGED, 2)

    scorekeeping.uphold(control, Appeal.objects.get())

    again = tilt_of(game.bout(bout)).current
    assert (again.number, again.is_revealed) == (2, False)


def test_a_rider_is_given_odds_only_against_someone_at_their_tilt(game, bout, phone_of):
    def odds(player):
        return phone_of(game.maud).get(game.url(f"ledger/players/{player.pk}/odds"))

    assert odds(game.piers).status_code == 404
    assert "yet to fill in" in text(odds(game.osric))
