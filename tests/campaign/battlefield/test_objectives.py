"""Further objectives, and what Control is offered after a verdict (B14)."""

import pytest

from campaign.rules.battles import Army
from campaign.rules.names import mentioned
from campaign.rules.refusal import Objection, Refusal
from campaign.services import cast_changes, history
from campaign.services.battlefield import aftermath
from tests.hall.live.drawing import drawn
from tests.pages import post, put_right

NAMES = ["Vadim the Bold", "Lord Hugh", "Lord Piers", "Jérôme", "Al", "Mary-Anne"]


@pytest.fixture
def battle(game):
    game.to_the_lists()
    return game.attack("Fen", objectives=["Capture Yelena", "Seize Osric", "Rescue Jérôme"])


@pytest.mark.parametrize(
    ("objective", "found"),
    [
        ("Capture Vadim", {"Vadim the Bold"}),
        ("capture jerome, and hugh’s horse", {"Jérôme", "Lord Hugh"}),
        ("Take Mary Anne", {"Mary-Anne"}),
        ("Burn the mill, and shame a lord also", set()),
    ],
)
def test_an_objective_names_a_character_as_people_write_it(objective, found):
    assert mentioned(objective, NAMES) == found


def test_a_verdict_says_which_were_met_and_offers_those_whom_they_name(game, laptop, battle):
    verdict = {"victor": 0, "holder": game.jerome.pk, "met": [0, 2]}

    post(laptop, game.url(f"battles/{battle.pk}/close"), **verdict)

    told = ["Met: Capture Yelena.", "Not met: Seize Osric.", "Met: Rescue Jérôme."]
    assert game.campaign.actions.last().details[-3:] == told
    page = drawn(game, "battle", battle.pk)
    assert "".join(told) in page
    assert [name for name in ("Yelena", "Osric", "Jérôme") if f"Hold {name}" in page] == ["Yelena"]


def test_a_captive_does_not_go_on_to_a_challenge_and_is_taken_once(game, control, battle):
    verdict = game.close(battle, Army.ATTACK, {}, game.jerome, met=[0])

    aftermath.hold_captive(control, battle, game.yelena)

    with pytest.raises(Objection, match=r"Yelena is held \(captured at Saltmarsh\)"):
        game.challenge(1, game.yelena, game.maud)
    with pytest.raises(Refusal, match="cannot be undone"):
        history.undo(control, verdict)
    with pytest.raises(Refusal, match="already held"):
        aftermath.hold_captive(control, battle, game.yelena)
    cast_changes.release(control, game.yelena)
    assert "Hold Yelena" not in drawn(game, "battle", battle.pk)


def test_a_loser_with_no_land_left_is_offered_one_banner(game, control, laptop, battle):
    game.close(battle, Army.ATTACK, {}, game.jerome)
    assert "Grant Søren a banner" in drawn(game, "battle", battle.pk)

    answers = [
        post(laptop, game.url(f"battles/{battle.pk}/landless"), player=game.soren.pk)
        for _ in range(2)
    ]

    assert [answer.status_code for answer in answers] == [200, 422]
    game.advance_to("dawn")
    assert [str(one) for one in game.battlefield.free_banners(game.seat(game.soren))] == [
        "Exile’s banner"
    ]


def test_nothing_is_offered_when_the_defence_holds(game, battle):
    game.close(battle, Army.DEFENCE, {}, game.soren)

    assert not {"Hold", "Grant"} & set(drawn(game, "battle", battle.pk).split())


def test_objectives_can_be_put_right_and_control_is_told_what_stays(game, control, laptop, battle):
    game.close(battle, Army.ATTACK, {}, game.jerome, met=[0])
    aftermath.hold_captive(control, battle, game.yelena)
    aftermath.grant_banner(control, battle, game.soren)
    game.advance_to("dawn")

    put_right(laptop, game.put_right_url(battle), victor=1, holder="", met=[])

    assert "Not met: Capture Yelena." in drawn(game, "battle", battle.pk)
    assert game.campaign.actions.last().asides == [
        "Yelena is still held for this battle, until you release them.",
        "Søren has land again, and keeps the Exile’s banner until you withdraw it.",
    ]
