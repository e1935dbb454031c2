import pytest

from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from jousts.rules.cups import Claim, CupDice, CupRules, Cups, Scoring
from jousts.rules.sides import Side
from jousts.services import cups
from jousts.services.cup_state import cups_of, finished_passes
from tests.jousts import at_the_table

CHALLENGER, CHALLENGED = Side


@pytest.fixture(scope="module", autouse=True)
def at_high_noon(shared_game):
    shared_game.to_the_lists()


@pytest.fixture
def bout(game):
    return game.start(2)


@pytest.mark.parametrize(
    ("claims", "rolls", "matched", "all_or_nothing"),
    [
        ([(4, 4), (2, 2)], ["4441", "2256"], ((3, 2), CHALLENGER), ((0, 2), CHALLENGED)),
        ([(1, 6), (2, 3)], ["6666", "3311"], ((1, 2), CHALLENGED), ((1, 2), CHALLENGED)),
        ([(2, 5), (2, 1)], ["1234", "1666"], ((0, 1), CHALLENGED), ((0, 0), None)),
    ],
)
def test_the_worked_passes(claims, rolls, matched, all_or_nothing):
    claims = [Claim(*claim) for claim in claims]
    showing = [rolls[side].count(str(claims[side].face)) for side in Side]

    for scoring, (scores, winner) in zip(Scoring, (matched, all_or_nothing), strict=True):
        assert tuple(scoring.score(claims[side].count, showing[side]) for side in Side) == scores
        assert Cups((4, 4)).judge(claims, showing, scoring) is winner


def test_dice_follow_the_ruling_up_to_a_hundred():
    stakes = Tokens(3), Tokens(1, 2)

    assert [CupRules(ruling).dice_for(stakes) for ruling in CupDice] == [6, 3]
    assert CupRules().dice_for((Tokens(80), Tokens(80))) == 100


def test_the_challenged_claims_first_then_the_last_loser_and_a_tie_changes_nothing():
    state, firsts = Cups((4, 4)), []
    for winner in (CHALLENGED, None, CHALLENGER, None):
        firsts.append(state.first)
        state = state.after(winner)

    assert firsts == [CHALLENGED, CHALLENGER, CHALLENGER, CHALLENGED]
    assert state.dice == (3, 3)


@pytest.mark.parametrize("claim", [Claim(0, 1), Claim(5, 1), Claim(1, 0), Claim(1, 7)])
def test_a_claim_fits_its_cup(claim):
    with pytest.raises(Refusal, match="from 1 to"):
        Cups((4, 9)).check_claim(CHALLENGER, claim)


def test_cups_are_lifted_when_both_claims_are_in_in_either_order(game, control, bout):
    cups.seal(game.phone(game.maud), bout, CHALLENGER, 1, Claim(4, 4))
    with pytest.raises(Refusal, match="when both claims are in"):
        at_the_table.lift(control, bout, (3, 2))
    cups.seal(control, bout, CHALLENGED, 1, Claim(2, 2))
    with pytest.raises(Refusal, match="cannot show 5"):
        at_the_table.lift(control, bout, (5, 2))

    action = at_the_table.lift(control, bout, (3, 2))

    assert action.details[0] == "Maud claimed 4 × 4 and showed 3."
    assert cups_of(game.bout(bout)).dice == (3, 4)


def test_a_seal_is_final_and_belongs_to_one_rider_and_one_pass(game, control, bout):
    maud = game.phone(game.maud)
    cups.seal(maud, bout, CHALLENGER, 1, Claim(1, 1))
    with pytest.raises(Refusal, match="already sealed"):
        cups.seal(maud, bout, CHALLENGER, 1, Claim(2, 2))
    with pytest.raises(Refusal, match="only their own"):
        cups.seal(maud, bout, CHALLENGED, 1, Claim(2, 2))

    at_the_table.award_pass(control, bout, None)

    with pytest.raises(Refusal, match="was for pass 1, and this is pass 2"):
        cups.seal(game.phone(game.soren), bout, CHALLENGED, 1, Claim(2, 2))


def test_recording_only_the_winner_sets_the_claims_aside(game, control, bout):
    for side in Side:
        cups.seal(control, bout, side, 1, Claim(1, 1))

    at_the_table.award_pass(control, bout, CHALLENGED)

    [finished] = finished_passes(game.bout(bout))
    assert (finished.winner, finished.claims, finished.showing) == (CHALLENGED, None, None)


def test_control_can_shorten_a_bout_and_the_last_die_ends_it(game, control, bout):
    at_the_table.award_pass(control, bout, CHALLENGER)
    with pytest.raises(Refusal, match="from 1 to 100"):
        cups.set_dice(control, bout, (0, 1))
    cups.set_dice(control, bout, (2, 1))

    at_the_table.award_pass(control, bout, CHALLENGED)

    assert game.bout(bout).victor is CHALLENGED
    assert game.round_jousts.unhorsed == {game.maud.pk}
    with pytest.raises(Refusal, match="That bout is over"):
        at_the_table.award_pass(control, bout, CHALLENGED)
