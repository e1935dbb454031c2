"""What is allowed but looks like a slip, and warning a defender (B12)."""

import pytest

from campaign.rules.battles import Army
from campaign.rules.refusal import Refusal
from campaign.services.battlefield import battles, orders
from tests.pages import post, text


@pytest.fixture
def ask(game, laptop):
    def ask(path, **fields):
        answer = post(laptop, game.url(path), **fields)
        assert answer.status_code == 422
        assert post(laptop, game.url(path), sure="yes", **fields).status_code == 200
        return text(answer)

    return ask


def test_holding_a_player_who_is_on_an_order(game, ask):
    game.advance()
    game.attack("Crow's Rest")

    assert "Saltmarsh" in ask(f"players/{game.piers.pk}/hold", reason="captive")


def test_an_order_against_a_region_staked_in_an_open_bout(game, ask):
    game.to_the_lists()
    game.for_land(game.maud, game.soren)

    assert "Saltmarsh is staked in bout" in ask(
        "battles/new", region=game.saltmarsh.pk, players=game.piers.pk
    )


def test_a_house_attacking_its_own_region(game, ask):
    game.advance()

    assert "attacking its own region" in ask(
        "battles/new", region=game.millford.pk, players=game.piers.pk
    )


def test_points_kept_after_the_target_is_amended(game, control, ask):
    game.advance_to("high_noon")
    battle = game.attack("Crow's Rest")
    battles.add_points(control, battle, Army.DEFENCE, 2, "Walls")

    asked = ask(
        f"battles/{battle.pk}/amend", region=game.region("Oakmoor").pk, house=game.ashgrove.pk
    )

    assert "What you gave at Saltmarsh is kept: +2 (Walls)." in asked
    assert game.fight(battle).sides[1].tally[-1].label == "Walls (given for Saltmarsh)"


def test_a_warned_defender_learns_the_target_and_the_house_and_no_more(game, control, phone_of):
    game.advance()
    battle = game.attack("Crow's Rest", base=game.region("Fen"))

    orders.warn_defender(control, battle)

    ledger = text(phone_of(game.soren).get(game.url("ledger/send")))
    history = text(phone_of(game.soren).get(game.url("ledger/history")))
    assert "Ashgrove means to attack" in ledger
    assert "Ashgrove attacks" not in history
    assert "means to attack" not in text(phone_of(game.yelena).get(game.url("ledger")))
    with pytest.raises(Refusal, match="already been warned"):
        orders.warn_defender(control, battle)


@pytest.mark.parametrize("change", ["withdrawn", "turned elsewhere"])
def test_a_warning_goes_when_it_is_no_longer_true(game, control, phone_of, change):
    game.advance()
    orders.warn_defender(control, battle := game.attack("Crow's Rest"))

    if change == "withdrawn":
        orders.withdraw(control, battle)
    else:
        orders.amend(control, battle, orders.Plan(game.region("Oakmoor"), game.ashgrove))

    ledger = text(phone_of(game.soren).get(game.url("ledger")))
    assert "means to attack" not in ledger
    assert "by Ashgrove on Saltmarsh no longer stands" in ledger
    assert "Oakmoor" not in ledger


def test_control_sees_that_the_defender_has_been_warned(game, control, laptop):
    game.advance()
    battle = game.attack("Crow's Rest")
    assert "has been warned" not in text(laptop.get(game.url(f"battles/{battle.pk}")))

    orders.warn_defender(control, battle)

    assert "The defender has been warned." in text(laptop.get(game.url(f"battles/{battle.pk}")))
