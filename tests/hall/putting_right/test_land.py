"""A region is held by whoever the last result that stands gave it to (R2 to R4)."""

import pytest

from campaign.hall.realm.atlas import Atlas
from campaign.hall.realm.holders import realm_after
from campaign.rules.banners import Custody
from campaign.rules.battles import Army
from campaign.rules.tokens import Tokens
from campaign.services import cast_changes, history, setup
from campaign.services.battlefield import banners
from campaign.services.battlefield.spoils import Spoils
from campaign.services.cast import Cast
from jousts.rules.bout import State
from jousts.rules.sides import Side
from jousts.services import bouts
from jousts.services.stakes import Pledge
from tests.game import paper
from tests.pages import ask_to_put_right, errors, points, post, put_right


def saltmarsh(game):
    """Who holds it, and who has its banner."""
    return game.holder(game.saltmarsh), game.whereabouts("Saltmarsh").owner.name


def after_round(game, number):
    sites = realm_after(Atlas(Cast(game.campaign)), number).sites
    return next(str(site.holder) for site in sites if site.region == game.saltmarsh)


def fight_for_saltmarsh(game, attacker, victor):
    game.advance_to("high_noon")
    battle = game.attack(players=[attacker])
    holder = attacker if victor is Army.ATTACK else game.soren
    game.close(battle, victor, {}, holder)
    return battle


def for_saltmarsh(game, victor):
    """Osric stakes tokens against it."""
    return paper((Pledge(Tokens(1)), Pledge(Tokens(), game.saltmarsh)), State.WON, victor)


@pytest.mark.parametrize("step", [1, -1])
def test_the_rulebooks_example_ends_the_same_in_either_order(game, read, step):
    held = fight_for_saltmarsh(game, game.jerome, Army.DEFENCE)
    taken = fight_for_saltmarsh(game, game.piers, Army.ATTACK)
    game.advance_to("dawn")
    mendings = [(held, Spoils(Army.ATTACK, game.jerome.pk, {})), (taken, None)][::step]

    game.put_right(*mendings[0])
    assert saltmarsh(game)[0] == ("Piers" if step == 1 else "Søren")
    assert after_round(game, 1) == ("Jérôme" if step == 1 else "Søren")
    game.put_right(*mendings[1])

    assert saltmarsh(game) == ("Jérôme", "Jérôme")
    assert [after_round(game, number) for number in (0, 1, 2)] == ["Søren", "Jérôme", "Jérôme"]
    assert "Saltmarsh went to Jérôme" in read(f"battles/{held.pk}")


def test_a_bout_for_land_that_is_reversed_under_a_later_result_counts_once_that_goes(game):
    game.to_the_lists()
    bout = game.for_land(game.maud, game.soren)
    bouts.call(game.control, bout, Side.CHALLENGED)
    taken = fight_for_saltmarsh(game, game.piers, Army.ATTACK)

    game.change_victor(bout, Side.CHALLENGER)
    game.void(taken)

    # The banner was in the defence when the bout was put right, so it stays for the round (R4).
    assert saltmarsh(game) == ("Maud", "Søren")
    game.advance_to("dawn")
    assert saltmarsh(game) == ("Maud", "Maud")
    assert game.holder(game.millford) == "Maud"


def test_with_both_battles_of_a_chain_reversed_every_screen_names_the_first_holder(
    game, read, news
):
    chain = [fight_for_saltmarsh(game, one, Army.ATTACK) for one in (game.jerome, game.piers)]

    for battle in chain:
        last = game.put_right(battle, Spoils(Army.DEFENCE, None, {}, leaves_the_land=True))

    assert last.sentence.endswith("Saltmarsh is now held by Søren.")
    assert all("Saltmarsh stayed with Søren" in read(f"battles/{one.pk}") for one in chain)
    assert news(game.soren) == news(game.jerome) == news(game.piers) == ""


def test_changing_only_a_conquests_holder_tells_the_loser_who_really_took_it(game, news):
    battle = fight_for_saltmarsh(game, game.jerome, Army.ATTACK)

    game.put_right(battle, Spoils(Army.ATTACK, game.piers.pk, {}))

    assert news(game.soren) == "You lost Saltmarsh, in battle 1. It passed to Piers. Round 1"
    assert news(game.jerome) == ""


def test_a_battles_page_says_when_its_region_has_moved_on(game, read):
    first = fight_for_saltmarsh(game, game.jerome, Army.ATTACK)
    fight_for_saltmarsh(game, game.piers, Army.ATTACK)

    assert "went to Jérôme It has changed hands since, and is now held by Piers." in read(
        f"battles/{first.pk}"
    )


@pytest.fixture
def in_round_3(game):
    """Round 1, seen from round 3."""
    for _ in range(3):
        game.advance_to("dawn")
    return game.campaign.rounds.first()


def test_a_late_bout_moves_the_banner_and_is_told_as_a_bout(game, read, in_round_3):
    game.enter_late(in_round_3, (game.osric, game.soren), for_saltmarsh(game, Side.CHALLENGER))

    assert saltmarsh(game) == ("Osric", "Osric")
    assert "Saltmarsh passed from Søren to Osric, staked in bout 1." in read("history", round=1)
    assert "Entered late" not in read("history", kind="corrections")
    assert "correct" not in read("history/debrief/print")


def test_a_late_bout_leaves_a_region_with_a_loser_who_has_won_it_since(game, in_round_3):
    game.cede(game.saltmarsh, game.wren, round_number=2)
    game.cede(game.saltmarsh, game.soren)

    late = game.enter_late(in_round_3, (game.osric, game.soren), for_saltmarsh(game, Side(0)))

    assert [after_round(game, number) for number in (1, 2, 3)] == ["Osric", "Wren", "Søren"]
    assert late.sentence.endswith("and a later result gives it to Søren.")


def test_staking_what_the_record_gives_to_another_is_asked_about(game, laptop, in_round_3):
    slip = {"round": 1, "challenger": game.osric.pk, "challenged": game.wren.pk, "ending": 0}
    stakes = {"renown_0": 1, "region_1": game.saltmarsh.pk}

    asked = post(laptop, game.url("bouts/late"), device="a", **slip, **stakes)

    assert "Saltmarsh was then held by Søren, not Wren." in asked.text
    assert game.holder(game.saltmarsh) == "Søren"


def test_a_lent_banner_stays_until_the_round_ends_even_if_it_is_recalled(game):
    taken = fight_for_saltmarsh(game, game.maud, Army.ATTACK)
    game.to_the_lists()
    game.lend("Saltmarsh", game.piers)

    void = game.void(taken)

    assert void.asides == [
        "The Saltmarsh banner is with Piers, so stays where it is for this round."
    ]
    assert game.whereabouts("Saltmarsh").custody is Custody.LENT
    banners.recall(game.control, game.maud, game.banner("Saltmarsh"))
    assert saltmarsh(game) == ("Søren", "Maud")
    game.cede(game.saltmarsh, game.wren, with_banner=True)
    assert saltmarsh(game) == ("Wren", "Wren")


def test_the_round_after_it_stayed_a_banner_is_with_its_region(game):
    taken = fight_for_saltmarsh(game, game.maud, Army.ATTACK)
    game.to_the_lists()
    game.lend("Saltmarsh", game.piers)
    game.void(taken)

    game.advance_to("dawn")

    assert saltmarsh(game) == ("Søren", "Søren")


def test_what_falls_to_a_retired_player_is_nobodys_until_they_return(game):
    taken = fight_for_saltmarsh(game, game.maud, Army.ATTACK)
    game.advance_to("dawn")
    cast_changes.retire(game.control, game.soren)

    assert "for as long as Søren is retired" in game.void(taken).sentence
    assert game.holder(game.saltmarsh) is None

    cast_changes.restore(game.control, game.soren)
    assert saltmarsh(game) == ("Søren", "Søren")


def test_a_region_added_after_a_dawn_that_is_undone_can_be_handed_over(game):
    game.advance_to("gloaming")
    dawn = game.advance()
    setup.add_region(game.control, "Tarn", game.ashgrove, game.maud)
    history.undo(game.control, dawn)

    game.cede(game.region("Tarn"), game.wren)

    assert game.holder(game.region("Tarn")) == "Wren"


def test_a_hand_over_needs_a_reason_which_its_region_then_gives(game, laptop, read):
    url = game.url(f"regions/{game.millford.pk}/hand-over")
    assert errors(post(laptop, url, holder=game.wren.pk)) == {"words": "Say why."}

    post(laptop, url, holder=game.wren.pk, words="A dowry")

    assert "Millford passed from Maud to Wren, handed over by Control (A dowry)." in read(
        f"regions/{game.millford.pk}/overview"
    )


def test_a_hand_over_of_the_wrong_region_is_put_right(game, laptop):
    game.advance()
    url = game.put_right_url(game.cede(game.millford, game.wren))
    game.advance_to("dawn")

    assert points(ask_to_put_right(laptop, url, region=game.saltmarsh.pk)) == [
        "Millford goes from Wren to Maud.",
        "Saltmarsh goes from Søren to Wren.",
        "The Millford banner goes from Wren to Maud.",
        "The Saltmarsh banner goes from Søren to Wren.",
    ]
    put_right(laptop, url, region=game.saltmarsh.pk)

    assert (game.holder(game.millford), saltmarsh(game)) == ("Maud", ("Wren", "Wren"))
