from dataclasses import replace

import pytest

from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services import history
from jousts.models import Appeal
from jousts.rules.bout import State
from jousts.rules.cups import Claim
from jousts.rules.sides import Side
from jousts.services import cups, scorekeeping
from jousts.services.cup_state import cups_of
from jousts.services.stakes import Pledge
from tests.game import paper, rolled_back
from tests.jousts import at_the_table
from tests.pages import post, text

CHALLENGER, CHALLENGED = Side


@pytest.fixture(scope="module", autouse=True)
def bout(shared_game):
    """Maud against Søren, with two dice each. They keep the score."""
    shared_game.to_the_lists()
    return shared_game.hand_over()


@pytest.fixture
def maud(game):
    return game.phone(game.maud)


def dice(game, bout):
    return cups_of(game.bout(bout)).dice


def dispute(game, bout, number=1):
    scorekeeping.dispute(game.phone(game.soren), bout, CHALLENGED, number)
    return Appeal.objects.last()


def test_a_pass_is_judged_when_both_have_counted_and_both_phones_show_it(game, bout, phone_of):
    phones = phone_of(game.maud), phone_of(game.soren)
    at = game.url(f"ledger/bouts/{bout.pk}")
    for phone, face in zip(phones, (4, 6), strict=True):
        post(phone, f"{at}/seal", number=1, count=2, face=face)
    post(phones[1], f"{at}/count", number=1, showing=2)
    assert dice(game, bout) == (2, 2)

    post(phones[0], f"{at}/count", number=1, showing=1)

    assert dice(game, bout) == (2, 1)
    for phone in phones:
        assert "Pass 1: Søren." in text(phone.get(game.url("ledger")))
    assert game.campaign.actions.last().details == [
        "Maud claimed 2 × 4 and showed 1.",
        "Søren claimed 2 × 6 and showed 2.",
        "Entered by Maud and Søren.",
    ]


def test_a_claim_starts_at_the_riders_last_count_while_the_cup_holds_it(game, bout, phone_of):
    def offered(player):
        page = text(phone_of(player).get(game.url("ledger")))
        return page.partition('" checked')[0][-1]

    assert offered(game.soren) == "2"
    game.ride_by_phone(bout)
    assert offered(game.soren) == "1"


def test_the_last_pass_waits_for_control_to_confirm_it(game, control, bout, maud):
    for _ in range(2):
        game.ride_by_phone(bout)
    assert (game.bout(bout).state, game.purse(game.maud)) == ("open", (2, 3))
    for attempt in (
        lambda: cups.seal(maud, bout, CHALLENGER, 3, Claim(1, 1)),
        lambda: at_the_table.award_pass(control, bout, CHALLENGED),
        lambda: scorekeeping.confirm(control, bout, CHALLENGED),
    ):
        with pytest.raises(Refusal):
            attempt()

    confirmed = scorekeeping.confirm(control, bout, CHALLENGER)

    assert confirmed.sentence == "Ada confirmed the result. Maud unhorsed Søren."
    assert game.purse(game.maud) == (4, 3)
    with pytest.raises(Refusal, match="is over"):
        scorekeeping.confirm(control, bout, CHALLENGER)


def test_every_step_undoes_and_the_result_can_be_corrected_a_round_later(game, control, bout):
    before, last = game.state(), game.campaign.actions.last()
    for _ in range(2):
        game.ride_by_phone(bout)
    scorekeeping.answer(control, dispute(game, bout, 2))
    scorekeeping.confirm(control, bout, CHALLENGER)
    with rolled_back():
        for step in list(game.campaign.actions.filter(pk__gt=last.pk).reverse()):
            history.undo(control, step)
        assert game.state() == before

    game.advance_to("dawn")
    slip = paper((Pledge(Tokens(1)), Pledge(Tokens(1))), State.WON, CHALLENGED)
    game.put_right(bout, slip, "Miscounted")

    assert (game.purse(game.maud), game.purse(game.soren)) == ((2, 3), (4, 3))


def test_control_enters_the_half_of_a_rider_with_a_flat_battery(game, laptop, bout, maud):
    cups.seal(maud, bout, CHALLENGER, 1, Claim(2, 4))
    post(laptop, game.url(f"bouts/{bout.pk}/seal"), side=1, number=1, count=2, face=3)
    post(laptop, game.url(f"bouts/{bout.pk}/count"), side=1, number=1, showing=0)

    judged = cups.say_count(maud, bout, CHALLENGER, 1, 1)

    assert (judged.sentence, judged.details[-1]) == (
        "Pass 1 went to Maud.",
        "Entered by Maud and Ada.",
    )


def test_control_can_enter_a_whole_pass_which_sets_the_riders_halves_aside(
    game, control, bout, maud
):
    for side in Side:
        cups.seal(control, bout, side, 1, Claim(1, 4))
    cups.say_count(maud, bout, CHALLENGER, 1, 1)

    at_the_table.award_pass(control, bout, CHALLENGED)

    with pytest.raises(Refusal, match="this is pass 2"):
        cups.say_count(game.phone(game.soren), bout, CHALLENGED, 1, 0)
    assert dice(game, bout) == (2, 1)


def test_a_count_is_ones_own_after_both_claims_once_and_within_the_cup(game, control, bout, maud):
    def refused(why, side=CHALLENGER, showing=1):
        with pytest.raises(Refusal, match=why):
            cups.say_count(maud, bout, side, 1, showing)

    cups.seal(maud, bout, CHALLENGER, 1, Claim(1, 4))
    refused("when both claims are in")
    cups.seal(control, bout, CHALLENGED, 1, Claim(1, 4))
    refused("only their own cup", side=CHALLENGED)
    refused("cannot show 3", showing=3)
    cups.say_count(maud, bout, CHALLENGER, 1, 0)
    refused("already counted")
    scorekeeping.hand_over(control, bout, to_riders=False)
    refused("Control is keeping the score")


def test_a_dispute_halts_the_bout_until_control_lets_the_pass_stand(game, control, bout, maud):
    game.ride_by_phone(bout)
    appeal = dispute(game, bout)
    for attempt in (
        lambda: cups.seal(maud, bout, CHALLENGER, 2, Claim(1, 1)),
        lambda: at_the_table.award_pass(control, bout, None),
        lambda: cups.call_on_the_dice(control, bout, CHALLENGER),
    ):
        with pytest.raises(Refusal, match="Søren disputes pass 1"):
            attempt()

    scorekeeping.answer(control, appeal)

    with pytest.raises(Refusal, match="let pass 1 stand"):
        dispute(game, bout)
    with pytest.raises(Refusal, match="already been answered"):
        scorekeeping.uphold(control, appeal)
    game.ride_by_phone(bout)
    with pytest.raises(Refusal, match="Only the last pass"):
        dispute(game, bout)


def test_a_disputed_result_cannot_be_confirmed(game, control, bout):
    for _ in range(2):
        game.ride_by_phone(bout)
    dispute(game, bout, 2)

    with pytest.raises(Refusal, match="disputes pass 2"):
        scorekeeping.confirm(control, bout, CHALLENGER)


def test_an_upheld_dispute_undoes_the_pass_and_what_followed_once(game, laptop, bout, maud):
    game.ride_by_phone(bout, (0, 0))
    before = game.state()
    game.ride_by_phone(bout)
    cups.seal(maud, bout, CHALLENGER, 3, Claim(1, 2))
    url = game.url(f"appeals/{dispute(game, bout, 2).pk}/uphold")

    assert [post(laptop, url, key="one tap").status_code for _ in range(2)] == [200, 200]
    assert game.state() == before


def test_an_upheld_dispute_leaves_the_scoring_where_control_has_put_it(game, control, bout):
    game.ride_by_phone(bout)
    appeal = dispute(game, bout)
    scorekeeping.hand_over(control, bout, to_riders=False)

    scorekeeping.uphold(replace(control, key="one tap"), appeal)

    assert (dice(game, bout), game.bout(bout).riders_keep_score) == ((2, 2), False)


def test_a_call_reaches_the_board_and_halts_nothing(game, laptop, bout, phone_of):
    post(phone_of(game.maud), game.url(f"ledger/bouts/{bout.pk}/call"))
    game.ride_by_phone(bout)
    assert "Maud calls Control" in text(laptop.get(game.url("board")))

    post(laptop, game.url(f"appeals/{Appeal.objects.get().pk}/answer"))

    assert "Maud calls Control" not in text(laptop.get(game.url("board")))


def test_the_riders_are_told_how_a_dispute_ended(game, control, bout, phone_of):
    def told():
        return text(phone_of(game.maud).get(game.url("ledger")))

    game.ride_by_phone(bout)
    scorekeeping.uphold(control, dispute(game, bout))
    assert "Control has undone" in told()

    game.ride_by_phone(bout)
    scorekeeping.answer(control, dispute(game, bout))
    assert "Control let pass 1 stand" in told()
    assert "Control has undone" not in told()
