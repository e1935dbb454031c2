"""What a battle starts with (B1), and what the hall and each side may see of it (B13)."""

import pytest

from campaign.rules.banners import Custody
from campaign.rules.battles import Army
from campaign.rules.refusal import Refusal
from campaign.services import cast_changes, history, referees
from campaign.services.battlefield import banners, battles, orders, sides
from tests.hall.live.drawing import drawn
from tests.pages import text


@pytest.fixture
def battle(game):
    game.advance()
    battle = game.attack("Fen", "Crow's Rest", table="4")
    game.advance_to("high_noon")
    return battle


def as_json(client):
    [shown] = client.get("/api/v1/campaigns/spring/battles").json()["battles"]
    return shown["revealed"], [(len(side["players"]), side["points"]) for side in shown["sides"]]


def test_high_noon_tells_the_target_the_house_the_table_and_who_is_summoned(game, battle, client):
    assert drawn(game, "herald_battles") == "Ashgrove attacks Saltmarsh Table 4 Summoned: Søren"
    assert as_json(client) == (False, [(0, 0), (0, 0)])
    assert "Piers" not in drawn(game, "round_news")
    assert drawn(game, "herald_takeover") == ""


def test_revealing_it_shows_both_sides_and_takes_over_the_herald(game, control, battle, client):
    revealed = battles.reveal(control, battle)

    assert as_json(client) == (True, [(2, 2), (1, 3)])
    assert drawn(game, "herald_takeover") == (
        "To arms! Ashgrove attacks Saltmarsh 2 banners against 1. The tally is 2 to 3."
    )
    assert revealed.public
    assert revealed.details == [
        "The attack: Jérôme and Piers, with 2 banners.",
        "The defence: Søren, with 1 banner.",
    ]
    assert battles.add_points(control, battle, Army.ATTACK, 1, "A ford").public
    with pytest.raises(Refusal, match="already been shown"):
        battles.reveal(control, battle)


def test_a_verdict_reveals_it_too(game, battle, client):
    game.close(battle, Army.DEFENCE, {}, game.soren)

    assert as_json(client) == (True, [(2, 2), (1, 3)])


def test_a_fighter_sees_their_own_side(game, control, battle, phone_of):
    sides.join(control, battle, Army.DEFENCE, [game.wren])

    assert "Saltmarsh: Jérôme and Piers, with 2 banners." in drawn(game, "my_round", game.piers.pk)
    assert "Saltmarsh: Søren and Wren, with 1 banner." in drawn(game, "my_round", game.soren.pk)
    assert "To the defence" in text(phone_of(game.soren).get(game.url("ledger/history")))
    assert "To the defence" not in text(phone_of(game.piers).get(game.url("ledger/history")))


def test_a_lender_is_not_told_where_their_banner_is_by_asking_for_it_back(game, control):
    game.to_the_lists()
    game.lend("Millford", game.piers)
    game.attack("Millford")

    with pytest.raises(Refusal, match="See Control"):
        banners.recall(game.phone(game.maud), game.maud, game.banner("Millford"))


def test_the_targets_banner_joins_the_defence_at_high_noon_and_not_before(game, control):
    game.advance()
    battle = game.attack("Fen")
    assert game.whereabouts("Saltmarsh").is_free

    noon = game.advance_to("high_noon")
    assert [str(row.banner) for row in game.fight(battle).sides[1].banners] == ["Saltmarsh banner"]

    history.undo(control, noon)
    assert game.whereabouts("Saltmarsh").is_free


@pytest.mark.parametrize("why", ["minded", "stood down", "attacking", "held"])
def test_but_only_if_its_holder_has_it_and_it_is_free(game, control, why):
    game.advance()
    if why == "minded":
        game.announce(house=game.brackwater, venue=game.saltmarsh, hosts=[game.soren])
        game.lend("Saltmarsh", game.wren, Custody.MINDED)
    elif why == "stood down":
        banners.stand_down(control, game.banner("Saltmarsh"))
    elif why == "attacking":
        game.attack("Saltmarsh", target=game.region("Oakmoor"))
    else:
        cast_changes.hold(control, game.soren, "captive")
    battle = game.attack("Fen")

    game.advance_to("high_noon")

    assert game.fight(battle).sides[1].banners == []


@pytest.mark.parametrize("when", ["day_break", "high_noon"])
def test_typing_an_order_makes_nobody_its_referee(game, control, laptop, when):
    game.advance_to(when)
    battle = game.attack("Fen")
    if when == "day_break":
        history.undo(control, orders.infiltrate(control, battle, is_infiltrating=True))
        game.advance()

    assert referees.last_refereed(battle) is None
    assert 'data-referee=""' in text(laptop.get(game.url(f"battles/{battle.pk}")))

    battles.reveal(control, battle)
    assert referees.last_refereed(battle).device == control.device
