"""The verdict that is offered, and putting it right in any round (B9 to B11)."""

import pytest

from campaign.rules.battles import Army
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services import gifts, history
from campaign.services.battlefield import orders, verdicts
from campaign.services.battlefield.orders import Plan
from campaign.services.battlefield.spoils import Spoils, advised, likely
from tests.pages import ask_to_put_right, filled_in, post, put_right, text


@pytest.fixture
def battle(game):
    game.advance_to("high_noon")
    return game.attack("Fen", "Crow's Rest", holder=game.maud, is_infiltrating=True)


@pytest.fixture
def taken(game, battle):
    """Piers took Saltmarsh, and 2 renown, last round."""
    game.close(battle, Army.ATTACK, {game.piers: 2}, game.piers)
    game.advance_to("dawn")
    return battle


def saltmarsh(game):
    """Who holds it, and who owns its banner."""
    holder = game.battlefield.cast.lands[game.saltmarsh.pk].holder_id
    return game.campaign.players.get(pk=holder).name, game.whereabouts("Saltmarsh").owner.name


def test_the_verdict_is_filled_in_from_the_tally_and_the_order(game, control, battle):
    def offered():
        return [words for _, words in likely(game.fight(battle), game.battlefield.cast)]

    attack, defence = (
        "Ashgrove takes Saltmarsh for Maud; 1 renown each",
        "Søren holds Saltmarsh; 1 renown",
    )
    assert offered() == [attack, defence]
    assert advised(game.fight(battle)) is Army.ATTACK

    orders.count_objectives(control, battle, 1)

    assert [side.points for side in game.fight(battle).sides] == [3, 3]
    assert offered() == [attack.replace("; 1", "; its other objective met; 1"), defence]
    assert advised(game.fight(battle)) is Army.DEFENCE


def test_an_attack_that_wins_and_takes_nothing_is_asked_about(game, laptop, battle):
    verdict = {"victor": 0, "holder": game.soren.pk}

    asked = post(laptop, game.url(f"battles/{battle.pk}/close"), **verdict)

    assert "The attack wins, and yet Saltmarsh does not change hands." in text(asked)


def test_a_closed_battle_shows_what_was_awarded(game, laptop, taken):
    page = text(laptop.get(game.url(f"battles/{taken.pk}")))

    assert "Saltmarsh went to Piers" in page
    assert "Piers earned 2 renown." in page


def test_a_correction_moves_the_land_its_banner_and_the_difference(game, control, client, taken):
    before = game.state()

    mended = game.put_right(
        taken, Spoils(Army.DEFENCE, game.soren.pk, {game.soren.pk: 1}), "Miscount"
    )

    assert saltmarsh(game) == ("Søren", "Søren")
    assert [game.purse(one)[0] for one in (game.piers, game.soren)] == [3, 4]
    assert client.get("/api/v1/campaigns/spring/battles").json()["battles"][0]["victor"] == 1
    history.undo(control, mended)
    assert game.state() == before


def test_a_correction_can_change_the_holder_alone(game, control, taken):
    game.put_right(taken, Spoils(Army.ATTACK, game.maud.pk, {game.piers.pk: 2}), "For Maud")

    assert saltmarsh(game) == ("Maud", "Maud")
    assert game.purse(game.piers) == (5, 3)


def test_a_void_takes_back_spent_renown_as_a_debt_and_only_once(game, control, client, taken):
    gifts.give(control, game.piers, game.wren, Tokens(5))

    game.void(taken, "Never fought")

    assert saltmarsh(game) == ("Søren", "Søren")
    assert game.purse(game.piers) == (-2, 3)
    assert client.get("/api/v1/campaigns/spring/battles").json() == {"battles": []}
    with pytest.raises(Refusal, match="already void"):
        game.void(taken, "Never fought")


def test_a_banner_that_is_committed_stays_for_the_round_and_control_is_told(game, control, taken):
    game.attack("Saltmarsh", target=game.region("Oakmoor"))

    void = game.void(taken, "Never fought")

    assert saltmarsh(game) == ("Søren", "Piers")
    assert void.asides[0] == "The Saltmarsh banner is in use, so stays where it is for this round."
    # The order is secret until High Noon, and nothing covers these.
    assert "Oakmoor" not in void.sentence


def test_a_region_that_a_later_battle_has_moved_stays_put(game, control, taken):
    game.advance_to("high_noon")
    game.close(game.attack("Fen"), Army.ATTACK, {}, game.jerome)

    game.void(taken, "Never fought")

    assert saltmarsh(game)[0] == "Jérôme"


def test_a_battle_from_paper_is_listed_in_its_round_and_pays_now(game, control, client):
    game.advance()
    first = game.today.round
    game.advance_to("dawn")
    spoils = Spoils(Army.ATTACK, game.piers.pk, {game.piers.pk: 1})

    verdicts.enter_late(
        control, first, Plan(game.saltmarsh, game.ashgrove), [[game.piers], [game.soren]], spoils
    )

    assert saltmarsh(game) == ("Piers", "Piers")
    assert game.purse(game.piers) == (4, 3)
    assert client.get("/api/v1/campaigns/spring/battles").json()["battles"][0]["round"] == 1


def test_a_bout_of_one_who_only_lent_a_banner_does_not_block_undoing_the_verdict(game, control):
    game.to_the_lists()
    game.lend("Millford", game.piers)
    battle = game.attack("Millford", target=game.region("Rookwick"))
    verdict = game.close(battle, Army.ATTACK, {game.piers: 1}, game.piers)
    game.win()

    history.undo(control, verdict)

    assert game.fight(battle).is_open


def test_an_order_withdrawn_by_mistake_can_be_entered_again_in_gloaming(game, control, battle):
    orders.withdraw(control, battle)
    game.advance()

    game.overrule(
        orders.order, Plan(game.saltmarsh, game.ashgrove), [game.piers], match="closed when"
    )

    assert len(game.battlefield.fights) == 1


def test_correcting_the_winner_offers_the_renown_and_the_land_to_the_new_one(game, laptop, taken):
    url = game.put_right_url(taken)
    offered = filled_in(laptop, url, victor=Army.DEFENCE.value)

    put_right(laptop, url, **{f"renown_{game.piers.pk}": ""} | offered)

    assert saltmarsh(game) == ("Søren", "Søren")
    assert [game.purse(one)[0] for one in (game.piers, game.soren)] == [3, 4]


def test_a_correction_that_leaves_the_renown_with_the_losers_is_asked_about(game, laptop, taken):
    terms = {"victor": 1, "holder": game.soren.pk, f"renown_{game.piers.pk}": 2}

    asked = ask_to_put_right(laptop, game.put_right_url(taken), **terms)

    assert "and yet the most renown goes to Piers, who lost." in text(asked)
    assert saltmarsh(game)[0] == "Piers"


@pytest.mark.parametrize(("victor", "holder"), [(Army.ATTACK, "Piers"), (Army.DEFENCE, "Søren")])
def test_a_late_battle_with_no_holder_named_goes_to_its_winner(game, laptop, victor, holder):
    game.advance_to("high_noon")
    game.advance_to("dawn")
    battle = {"round": 1, "region": game.saltmarsh.pk, "house": game.ashgrove.pk, "renown": 1}
    armies = {"attackers": [game.osric.pk, game.piers.pk], "defenders": game.soren.pk}

    entered = post(laptop, game.url("battles/late"), victor=victor.value, **battle, **armies)

    assert entered.status_code == 200
    assert saltmarsh(game) == (holder, holder)
    said = game.campaign.actions.last().sentence
    assert f"Ashgrove attacked Saltmarsh, and the {victor.label} won." in said


def test_a_void_battle_keeps_its_sides_and_names_no_winner(game, control, laptop, taken):
    game.void(taken, "Never fought")

    page = text(laptop.get(game.url(f"battles/{taken.pk}")))

    assert "The battle is void" in page
    assert all(f'id="fighter-{one.pk}"' in page for one in (game.piers, game.soren))
    assert "won<" not in page


def test_with_no_holder_named_land_goes_to_the_attacking_house_before_an_ally(game, control):
    game.advance_to("high_noon")
    flying = [game.banner("Fen"), game.banner("Rookwick")]
    order = orders.order(control, Plan(game.saltmarsh, game.corvane), [], flying)
    fight = game.battlefield.fights[order.about_id]

    offered = [words for _, words in likely(fight, game.battlefield.cast)]

    assert "Corvane takes Saltmarsh for Wren; 1 renown each" in offered
