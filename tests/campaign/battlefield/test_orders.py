import pytest

from campaign.rules.battles import Army
from campaign.rules.refusal import Refusal
from campaign.services import cast_changes, history
from campaign.services.battlefield import battles, orders, recruits, sides
from campaign.services.battlefield.orders import Plan
from jousts.services import hosting, replies


@pytest.fixture(scope="module", autouse=True)
def joust(shared_game):
    shared_game.advance()
    return shared_game.announce()


def names(camp):
    return [fighter.seat.name for fighter in camp.fighters]


def test_an_order_needs_only_a_target_and_a_house_and_the_holder_defends(game, control):
    battle = game.attack()
    sides.join(control, battle, Army.ATTACK, [game.piers], [game.banner("Fen")])

    assert list(map(names, game.fight(battle).sides)) == [["Piers", "Jérôme"], ["Søren"]]


def test_orders_are_typed_in_until_high_noon_ends(game):
    game.advance_to("high_noon")
    game.attack()
    game.advance()

    with pytest.raises(Refusal, match="closed when High Noon ended"):
        game.attack()


def test_a_jouster_does_not_attack_in_person_or_by_banner(game):
    with pytest.raises(Refusal, match="Maud is hosting the joust at Millford, so cannot attack"):
        game.attack("Millford")

    action = game.overrule(orders.order, Plan(game.saltmarsh, game.ashgrove), [game.maud])

    assert action.overrulings[0]["clause"] == "B2"


def test_a_jouster_may_attack_once_their_attendance_is_undone(game, control, joust):
    attendance = replies.attend(control, joust, [game.piers])
    with pytest.raises(Refusal, match="Piers is jousting at Millford"):
        game.attack(players=[game.piers])

    history.undo(control, attendance)

    assert game.piers.pk in game.fight(game.attack(players=[game.piers])).fighters


def test_an_attacker_becomes_a_jouster_only_once_taken_off_the_order(game, control, joust):
    battle = game.attack("Fen")
    with pytest.raises(Refusal, match="Jérôme is in the attack on Saltmarsh"):
        replies.attend(game.phone(game.jerome), joust, [game.jerome])
    with pytest.raises(Refusal, match="Jérôme is in the attack on Saltmarsh"):
        hosting.amend(control, joust, game.terms(hosts=[game.maud, game.jerome]))

    taken_off = sides.take_off(control, battle, game.jerome)
    replies.attend(control, joust, [game.jerome])

    assert game.whereabouts("Fen").is_free
    with pytest.raises(Refusal, match="cannot be undone"):
        history.undo(control, taken_off)


def test_control_can_overrule_an_attacker_into_a_joust(game, joust, client):
    battle = game.attack("Fen")

    game.overrule(replies.attend, joust, [game.jerome], match="in the attack")

    game.advance_to("high_noon")
    battles.reveal(game.control, battle)
    assert client.get("/api/v1/campaigns/spring/battles").json()["battles"][0]["overruled"]


def test_a_held_player_neither_attacks_nor_commits_banners(game, control):
    cast_changes.hold(control, game.jerome, "captive")
    cast_changes.hold(control, game.soren, "absent")
    game.overrule(
        orders.order, Plan(game.saltmarsh, game.ashgrove), [game.jerome], match="cannot attack"
    )
    battle = game.attack()
    game.advance_to("high_noon")

    game.overrule(
        sides.join, battle, Army.DEFENCE, [], [game.banner("Saltmarsh")], match="commit banners"
    )


def test_a_banner_fights_in_one_battle_a_round(game, control):
    first = game.attack("Fen")
    with pytest.raises(Refusal, match="fights in one battle a round"):
        game.attack("Fen", target=game.region("Eel Weir"))

    sides.take_out(control, first, game.banner("Fen"))
    second = game.attack("Fen", target=game.region("Eel Weir"))

    assert game.whereabouts("Fen").fight.battle == second


def test_a_player_is_on_one_side(game, control):
    battle = game.attack("Fen")
    game.advance_to("high_noon")

    with pytest.raises(Refusal, match="Jérôme is in the attack"):
        sides.join(control, battle, Army.DEFENCE, [game.jerome])
    with pytest.raises(Refusal, match="Søren is in the defence"):
        sides.join(control, battle, Army.ATTACK, [game.soren])
    with pytest.raises(Refusal, match="Søren holds Saltmarsh"):
        sides.take_off(control, battle, game.soren)


def test_defenders_join_from_high_noon(game, control):
    battle = game.attack()
    with pytest.raises(Refusal, match="the order is secret"):
        sides.join(control, battle, Army.DEFENCE, [game.yelena])
    game.advance_to("high_noon")

    sides.join(control, battle, Army.DEFENCE, [game.yelena])

    assert names(game.fight(battle).sides[Army.DEFENCE]) == ["Søren", "Yelena"]


def test_a_new_target_has_its_own_defenders(game, control):
    battle = game.attack("Fen")
    game.advance_to("high_noon")
    with pytest.raises(Refusal, match="Jérôme holds Fen"):
        orders.amend(control, battle, Plan(game.region("Fen"), game.ashgrove))

    orders.amend(control, battle, Plan(game.region("Oakmoor"), game.ashgrove))

    assert list(map(names, game.fight(battle).sides)) == [["Jérôme"], ["Osric"]]
    assert game.whereabouts("Saltmarsh").is_free
    assert game.whereabouts("Oakmoor").fight.battle == battle


def test_withdrawing_an_order_frees_its_players_and_banners(game, control, joust):
    orders.withdraw(control, game.attack("Fen"))

    replies.attend(control, joust, [game.jerome])

    assert game.whereabouts("Fen").is_free


def test_a_round_ends_only_when_its_battles_have(game, control):
    battle = game.attack()
    game.advance_to("gloaming")
    with pytest.raises(Refusal, match="give a verdict on the battle for Saltmarsh"):
        game.advance()

    game.close(battle, Army.DEFENCE, {}, game.soren)
    game.advance()

    assert game.today.number == 2


def test_a_supporter_of_the_attack_is_not_one_tap_from_the_defence(game, control):
    def offered(battle):
        found = recruits.likely_reserves(game.battlefield, game.fight(battle), Army.DEFENCE)
        return {one.seat.pk for one in found}

    battle = game.attack("Crow's Rest")
    assert game.yelena.pk in offered(battle)
    orders.withdraw(control, battle)

    assert game.yelena.pk not in offered(game.attack("Crow's Rest", expected=[game.yelena]))
