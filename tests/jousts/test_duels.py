import pytest

from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services import history
from jousts.models import Duel
from jousts.rules.duel import DuelReport, DuelState
from jousts.rules.sides import Side
from jousts.services import duels, wagers
from tests.pages import post, put_right, text


@pytest.fixture(scope="module", autouse=True)
def at_high_noon(shared_game):
    shared_game.to_the_lists()


@pytest.fixture
def duel(game, control):
    """Søren demurs, and Maud calls him out."""
    bout = game.challenge()
    wagers.demur(control, bout, Side.CHALLENGED)
    duels.call(control, bout)
    return Duel.objects.get()


def test_a_duel_follows_a_demurral_and_only_once(game, control, duel):
    with pytest.raises(Refusal, match="already been called"):
        duels.call(control, duel.bout)
    with pytest.raises(Refusal, match="only on a rider who has demurred"):
        duels.call(control, game.win())


def test_control_is_reminded_from_the_next_dawn_until_it_is_recorded(game, control, duel, laptop):
    def is_due():
        return "A duel is due: Maud against Søren" in text(laptop.get(game.url("desk")))

    assert not is_due()
    game.advance_to("dawn")
    assert is_due()

    duels.record(control, duel, DuelReport(DuelState.DROPPED))

    assert not is_due()
    with pytest.raises(Refusal, match="already been recorded"):
        duels.record(control, duel, DuelReport(DuelState.REFUSED))


@pytest.mark.parametrize(
    ("form", "maud", "soren"),
    [
        ({"outcome": "caller", "renown": 2, "infamy": 1}, (5, 3), (3, 4)),
        ({"outcome": "called", "renown": 2, "loser_pays": "on"}, (1, 3), (5, 3)),
        ({"outcome": "refused", "infamy": 2}, (3, 3), (3, 5)),
        ({"outcome": "refused", "renown": 1, "infamy": 2}, (4, 3), (3, 5)),
    ],
)
def test_how_it_went(game, duel, laptop, form, maud, soren):
    post(laptop, game.url(f"duels/{duel.pk}"), **form)

    assert (game.purse(game.maud), game.purse(game.soren)) == (maud, soren)


def test_a_loser_pays_only_what_they_have(game, control, duel):
    with pytest.raises(Refusal, match="Søren has 3 renown"):
        game.fight_duel(duel, game.maud, Tokens(4), loser_pays=True)


def test_a_dropped_duel_does_not_lose_the_tokens_typed_in_silence(game, duel, laptop):
    answer = post(laptop, game.url(f"duels/{duel.pk}"), outcome="dropped", renown=2, device="a")

    assert "moves no tokens" in text(answer)
    assert Duel.objects.pending().exists()


def test_any_two_can_duel_and_those_who_fight_are_held_for_that_round(game, control):
    duels.call_between(control, game.piers, game.wren)
    with pytest.raises(Refusal, match="already have a duel"):
        duels.call_between(control, game.wren, game.piers)
    game.advance_to("dawn")

    game.fight_duel(Duel.objects.get(), game.wren, Tokens(), holds_them=True)
    assert game.seat(game.piers).held == game.seat(game.wren).held == "duelling"

    game.advance_to("dawn")
    assert not game.seat(game.piers).held


def test_voiding_a_demurral_drops_its_duel(game, duel):
    assert "is dropped" in game.void(duel.bout, "A misunderstanding").sentence
    assert not Duel.objects.pending().exists()


def test_but_not_one_that_was_fought(game, control, duel):
    game.fight_duel(duel, game.maud, Tokens(1))

    game.void(duel.bout, "A misunderstanding")

    assert Duel.objects.get().result.state == "fought"
    assert game.purse(game.maud) == (4, 3)


def test_a_demurral_can_be_corrected_and_its_duel_stands_while_it_does(game, duel, laptop):
    def correct(**slip):
        assert put_right(laptop, game.put_right_url(duel.bout), **slip).status_code == 200
        return game.purse(game.maud), game.purse(game.soren), Duel.objects.pending().exists()

    assert correct(ending="demurred_1", shame=2) == ((3, 3), (3, 5), True)
    assert correct(ending="1", renown_1=1, shame=0) == ((2, 3), (4, 3), False)
    assert correct(ending="demurred_1") == ((3, 3), (3, 3), True)
    assert correct(ending="demurred_0") == ((3, 3), (3, 3), False)
    duels.call(game.control, duel.bout)
    assert Duel.objects.pending().get().called == game.maud


@pytest.fixture
def wrongly_won(game, control, duel):
    """The purses before a duel that Maud is said to have won, a round ago."""
    game.advance_to("dawn")
    before = game.purse(game.maud), game.purse(game.soren)
    game.fight_duel(duel, game.maud, Tokens(2, 1), loser_pays=True)
    game.advance()
    game.advance_to("dawn")
    return before


def test_a_void_result_is_due_again_and_counts_when_it_is_next_fought(
    game, laptop, duel, wrongly_won
):
    wrong = game.put_right_url(duel)
    assert wrong in laptop.get(game.url("history"), {"round": 2}).text

    put_right(laptop, wrong, void="yes")

    assert (game.purse(game.maud), game.purse(game.soren)) == wrongly_won
    assert "A duel is due: Maud against Søren" in text(laptop.get(game.url("desk")))
    listed = text(laptop.get(game.url("history"), {"kind": "duels"}))
    assert "<s>Maud won a duel with Søren.</s>" in listed
    assert "Made void (Entered wrongly): Maud won a duel with Søren." in listed
    assert f'{wrong}"' not in listed
    game.fight_duel(Duel.objects.pending().get(), game.soren, Tokens(2))
    assert game.purse(game.soren) == (5, 3)
    assert game.result(duel).round_number == 3


def test_taking_a_result_back_can_be_undone(game, control, duel, wrongly_won):
    history.undo(control, game.void(duel))

    assert game.purse(game.maud) == (5, 3)
    assert not Duel.objects.pending().exists()


def test_a_result_says_who_got_what_and_can_be_taken_back_at_once(game, control, laptop, duel):
    game.advance_to("dawn")

    game.fight_duel(duel, game.maud, Tokens(2, 1), loser_pays=True)

    listed = laptop.get(game.url("history")).text
    assert "Maud <b>+2 renown</b>" in listed
    assert "Søren <b>−2 renown, +1 infamy</b>" in listed
    assert game.put_right_url(duel) in listed
