import pytest

from campaign.models import Banner
from campaign.rules.banners import Custody
from campaign.rules.battles import Army
from campaign.rules.refusal import Refusal
from campaign.services import cast_changes
from campaign.services.battlefield import banners, orders, sides
from campaign.services.battlefield.orders import Plan
from jousts.services import hosting, replies


@pytest.fixture(scope="module", autouse=True)
def joust(shared_game):
    """Maud hosts, and Osric, her ally in another House, attends."""
    shared_game.advance()
    joust = shared_game.announce()
    replies.attend(shared_game.control, joust, [shared_game.osric])
    return joust


def carrier(game, region):
    return game.whereabouts(region).carrier.name


def owned(game, player):
    return [str(b) for b in game.battlefield.banners.values() if b.owner.pk == player.pk]


def test_an_extra_banner_is_granted_and_withdrawn_and_a_regions_is_not(game, control):
    extra = Banner.objects.get(pk=banners.grant(control, game.wren, "Free Lances").about_id)
    assert owned(game, game.wren) == ["Rookwick banner", "Free Lances banner"]

    banners.withdraw(control, extra)

    assert owned(game, game.wren) == ["Rookwick banner"]
    with pytest.raises(Refusal, match="goes with the region"):
        banners.withdraw(control, game.banner("Rookwick"))


def test_a_banner_stood_down_sits_out_one_round(game, control):
    for region in ("Fen", "Millford"):
        banners.stand_down(control, game.banner(region))
    with pytest.raises(Refusal, match="stood down"):
        game.attack("Fen")
    with pytest.raises(Refusal, match="stood down"):
        game.lend("Millford", game.piers)

    game.advance_to("dawn")

    assert game.whereabouts("Fen").is_free


@pytest.mark.parametrize("army", Army)
def test_a_borrower_attacks_or_defends_with_a_lent_banner(game, control, army):
    game.lend("Oakmoor", game.piers, by=game.phone(game.osric))
    battle = game.attack()
    game.advance_to("high_noon")

    sides.join(control, battle, army, [], [game.banner("Oakmoor")])

    row = game.fight(battle).sides[army].banners[-1]
    assert (row.owner, row.carrier) == (game.osric, game.piers)


def test_only_a_jouster_lends(game):
    loan = game.jerome, [game.banner("Fen")], game.piers, Custody.LENT

    game.overrule(banners.entrust, *loan, match="Jérôme is not at a joust")


def test_a_loan_is_to_an_ally_as_things_stand_when_it_is_made(game, control):
    game.lend("Oakmoor", game.piers)
    cast_changes.ally(control, game.piers, None)
    loan = game.maud, [game.banner("Millford")], game.yelena, Custody.LENT

    game.overrule(banners.entrust, *loan, match="Yelena is not allied with Maud")

    assert (carrier(game, "Oakmoor"), carrier(game, "Millford")) == ("Piers", "Yelena")


def test_anyone_can_mind_a_banner_and_only_defend_with_it(game, control):
    for region in ("Millford", "Oakmoor"):
        game.lend(region, game.yelena, Custody.MINDED)
    battle = game.attack()
    game.advance_to("high_noon")

    sides.join(control, battle, Army.DEFENCE, [], [game.banner("Millford")])

    attack = Plan(game.region("Fen"), game.brackwater), [], [game.banner("Oakmoor")]
    game.overrule(orders.order, *attack, match="may only defend")


def test_a_loan_is_not_passed_on(game):
    game.lend("Millford", game.osric)

    with pytest.raises(Refusal, match="cannot be passed on"):
        banners.entrust(
            game.phone(game.osric), game.osric, [game.banner("Millford")], game.wren, Custody.LENT
        )


def test_a_banner_is_recalled_until_it_is_committed(game, control):
    game.lend("Millford", game.piers)
    banners.recall(game.phone(game.maud), game.maud, game.banner("Millford"))
    assert carrier(game, "Millford") == "Maud"
    game.lend("Millford", game.jerome)
    game.attack("Millford")

    with pytest.raises(Refusal, match="is committed to the battle for Saltmarsh"):
        banners.recall(control, game.maud, game.banner("Millford"))


def test_a_lender_who_stops_being_a_jouster_gets_their_banners_back_for_good(game, control, joust):
    game.lend("Oakmoor", game.piers)
    game.lend("Millford", game.piers)

    replies.decline(control, joust, [game.osric])
    replies.attend(control, joust, [game.osric])
    assert (carrier(game, "Oakmoor"), carrier(game, "Millford")) == ("Osric", "Piers")

    hosting.cancel(control, joust)
    assert carrier(game, "Millford") == "Maud"


def test_a_lender_stays_while_a_lent_banner_is_committed(game, joust):
    game.lend("Oakmoor", game.piers)
    battle = game.attack("Oakmoor")

    game.overrule(replies.decline, joust, [game.osric], match="must stay at the joust")

    assert game.whereabouts("Oakmoor").fight.battle == battle


def test_a_refusal_that_rests_on_the_borrowers_secret_says_only_to_see_control(game, joust):
    game.lend("Oakmoor", game.piers)
    game.attack("Oakmoor")
    osric = game.phone(game.osric)

    for attempt in (
        lambda: replies.decline(osric, joust, [game.osric]),
        lambda: banners.recall(osric, game.osric, game.banner("Oakmoor")),
    ):
        with pytest.raises(Refusal) as refused:
            attempt()
        said = refused.value.sentence, refused.value.clause
        assert said == ("That cannot be done from your phone. See Control.", "")


def test_everything_goes_home_when_the_round_ends_and_a_banner_to_the_new_holder(game, control):
    game.lend("Millford", game.piers)
    game.lend("Oakmoor", game.piers)
    game.cede(game.millford, game.soren)
    assert (owned(game, game.maud), carrier(game, "Millford")) == (["Millford banner"], "Piers")

    game.advance_to("dawn")

    assert (carrier(game, "Millford"), carrier(game, "Oakmoor")) == ("Søren", "Osric")
    assert owned(game, game.maud) == []
