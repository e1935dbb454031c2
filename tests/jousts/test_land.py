import pytest

from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services.cast import Cast
from jousts.rules.bout import State
from jousts.rules.sides import Side
from jousts.services import bouts, wagers
from jousts.services.cup_state import cups_of
from jousts.services.stakes import Pledge
from tests.game import paper
from tests.pages import text

NOTHING = Tokens()


@pytest.fixture(scope="module", autouse=True)
def at_high_noon(shared_game):
    shared_game.to_the_lists()


@pytest.fixture
def lands(game):
    """Maud's Millford against Søren's Saltmarsh, at High Noon."""
    return Pledge(NOTHING, game.millford), Pledge(NOTHING, game.saltmarsh)


def ride(game, pledges, words=""):
    return game.bout(wagers.on_terms(game.control, (game.maud, game.soren), pledges, words, 3))


def holders(game):
    lands = Cast(game.campaign).lands
    return [lands[region.pk].holder_id for region in (game.millford, game.saltmarsh)]


def test_the_victor_becomes_holder_and_voiding_gives_it_back(game, control, lands, client):
    bout = ride(game, lands)
    assert cups_of(bout).dice == (3, 3)

    bouts.call(control, bout, Side.CHALLENGER)
    assert holders(game) == [game.maud.pk, game.maud.pk]
    assert "Saltmarsh passed from Søren to Maud, staked in bout 1." in text(
        client.get(game.url("herald"))
    )

    game.void(bout, "Loaded dice")
    assert holders(game) == [game.maud.pk, game.soren.pk]


def test_tokens_against_a_region(game, control, lands):
    bouts.call(control, ride(game, (Pledge(Tokens(3)), lands[1])), Side.CHALLENGED)

    assert (game.purse(game.soren), holders(game)) == ((6, 3), [game.maud.pk, game.soren.pk])


def test_anything_else_must_be_written_down(game, lands):
    for pledges in [(Pledge(NOTHING), Pledge(NOTHING)), (Pledge(NOTHING), lands[1])]:
        with pytest.raises(Refusal, match=r"write (down )?the terms"):
            ride(game, pledges)

    assert ride(game, pledges, "The loser sings").words == "The loser sings"


def test_a_rider_stakes_only_a_region_they_hold(game, lands):
    with pytest.raises(Refusal, match="Maud does not hold Saltmarsh"):
        ride(game, lands[::-1])


def test_a_region_is_staked_in_one_open_bout(game, control, lands):
    ride(game, lands)
    again = lands[0], Pledge(Tokens(1))

    with pytest.raises(Refusal, match="already in bout"):
        wagers.on_terms(control, (game.maud, game.yelena), again, "", 3)


def test_a_region_under_attack_is_not_staked(game, lands):
    game.attack()

    game.overrule(wagers.on_terms, (game.maud, game.soren), lands, "", 3, match="under attack")


def test_a_region_that_changes_holder_drops_out_and_control_is_told(game, control, lands, laptop):
    bout = ride(game, lands)
    for holder in (game.wren, game.soren):
        game.cede(game.saltmarsh, holder)
    assert "drops out of the stake" in text(laptop.get(game.url(f"bouts/{bout.pk}")))

    action = bouts.call(control, bout, Side.CHALLENGER)

    assert "Saltmarsh had changed hands, so dropped out of the stake" in action.sentence
    assert holders(game) == [game.maud.pk, game.soren.pk]


def test_a_correction_moves_the_land_the_other_way(game, control, lands):
    bout = ride(game, lands)
    bouts.call(control, bout, Side.CHALLENGER)

    game.put_right(bout, paper(lands, State.WON, Side.CHALLENGED), "Misheard")

    assert holders(game) == [game.soren.pk, game.soren.pk]


def test_voiding_leaves_a_region_that_has_since_changed_hands(game, control, lands):
    bout = ride(game, lands)
    bouts.call(control, bout, Side.CHALLENGER)
    game.cede(game.saltmarsh, game.wren)

    game.void(bout, "Loaded dice")

    assert holders(game)[1] == game.wren.pk
