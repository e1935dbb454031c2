from dataclasses import replace

import pytest

from campaign.hall import phases
from campaign.rules.refusal import Question, Refusal
from campaign.rules.tokens import Tokens
from campaign.services import awards, cast_changes, gifts, history, standings
from campaign.services.cast import Cast
from tests.pages import post, put_right, text


def totals(game):
    ranked = standings.Standings.of(Cast(game.campaign), standings.holdings(game.campaign))
    places = [*ranked.players, *ranked.houses, *ranked.alliances]
    return {place.who.name: (place.tokens.renown, place.tokens.infamy) for place in places}


def test_players_start_with_three_of_each_and_bodies_with_nothing(game):
    assert [game.purse(o) for o in (game.maud, game.ashgrove, game.pact)] == [
        (3, 3),
        (0, 0),
        (0, 0),
    ]


def test_one_award_can_go_to_many(game, control):
    awards.award(control, [game.maud, game.soren, game.ashgrove], Tokens(2, 1), "A feast")

    assert [game.purse(o) for o in (game.maud, game.soren, game.ashgrove)] == [
        (5, 4),
        (5, 4),
        (2, 1),
    ]


def test_a_removal_that_one_purse_cannot_meet_takes_from_nobody(game, control):
    awards.award(control, [game.maud], Tokens(2), "A feast")

    with pytest.raises(Refusal, match="Søren has 3 renown to hand, and this needs 4"):
        awards.remove(control, [game.maud, game.soren], Tokens(4), "A fine")

    assert game.purse(game.maud) == (5, 3)


def test_a_count_records_the_difference(game, control):
    action = awards.count(control, game.maud, 5, 1, "Counted")

    assert game.purse(game.maud) == (5, 1)
    assert "+2 renown, -2 infamy" in action.sentence


def test_a_body_totals_its_own_purse_and_its_members_of_the_moment(game, control):
    awards.award(control, [game.brackwater], Tokens(2), "A feast")
    cast_changes.move(control, game.piers, game.brackwater)

    assert totals(game)["Brackwater"] == (11, 9)
    assert totals(game)["Ashgrove"] == (6, 6)
    assert totals(game)["River Pact"] == (6, 6)


def test_tokens_in_escrow_count_for_their_owner_and_cannot_be_spent(game, control):
    game.to_the_lists()
    game.start(3)

    assert totals(game)["Maud"] == (3, 3)
    with pytest.raises(Refusal, match="Maud has 0 renown to hand"):
        gifts.give(control, game.maud, game.wren, Tokens(1))


def test_a_gift_moves_from_purse_to_purse(game):
    gifts.give(game.phone(game.maud), game.maud, game.soren, Tokens(2, 1))

    assert (game.purse(game.maud), game.purse(game.soren)) == ((1, 2), (5, 4))


def test_infamy_is_given_one_at_a_time_unless_control_overrules(game):
    game.overrule(gifts.give, game.maud, game.soren, Tokens(infamy=2), match="one token at a time")

    assert game.purse(game.soren) == (3, 5)


def test_infamy_never_goes_to_the_same_player_twice_running(game):
    maud, one = game.phone(game.maud), Tokens(infamy=1)
    gifts.give(maud, game.maud, game.soren, one)
    gifts.give(maud, game.maud, game.wren, Tokens(1))
    with pytest.raises(Refusal, match="Søren got the last infamy"):
        gifts.give(maud, game.maud, game.soren, one)

    gifts.give(maud, game.maud, game.wren, one)
    gifts.give(maud, game.maud, game.soren, one)

    assert game.purse(game.soren) == (3, 5)


def test_with_gifts_by_phone_off_control_can_still_record_one(game, control):
    game.configure(gifts_by_phone=False)
    with pytest.raises(Refusal, match="switched off"):
        gifts.give(game.phone(game.maud), game.maud, game.soren, Tokens(1))

    gifts.give(control, game.maud, game.soren, Tokens(1))

    assert game.purse(game.soren) == (4, 3)


def test_nobody_gives_to_themselves(game, control):
    with pytest.raises(Refusal, match="somebody else"):
        gifts.give(control, game.maud, game.maud, Tokens(1))


@pytest.mark.parametrize(
    ("renown", "infamy", "status", "purse"),
    [("5", "", 200, (5, 3)), ("", "0", 200, (3, 0)), ("", " ", 422, (3, 3))],
)
def test_a_count_leaves_a_blank_token_alone(game, laptop, renown, infamy, status, purse):
    count = {"players": game.maud.pk, "deed": "count", "reason": "Counted"}

    answer = post(laptop, game.url("purses/award"), renown=renown, infamy=infamy, **count)

    assert (answer.status_code, game.purse(game.maud)) == (status, purse)


@pytest.mark.parametrize(
    "deed",
    [
        lambda by, game: awards.award(by, [game.maud], Tokens(1), "Late"),
        lambda by, game: awards.remove(by, [game.maud], Tokens(1), "Late"),
        lambda by, game: awards.count(by, game.maud, 1, None, "Late"),
        lambda by, game: gifts.give(by, game.maud, game.soren, Tokens(1)),
    ],
)
def test_control_is_asked_before_changing_the_final_standings(game, control, deed):
    game.advance_to("gloaming")
    phases.end(control)
    laptop, before = replace(control, device="laptop"), game.purse(game.maud)

    with pytest.raises(Question, match="changes the final standings"):
        deed(laptop, game)
    assert game.purse(game.maud) == before

    deed(replace(laptop, is_sure=True), game)
    assert game.purse(game.maud) != before


def test_an_old_award_is_taken_back_once_from_its_line(game, control, laptop):
    mistake = awards.award(control, [game.maud, game.ashgrove], Tokens(20), "A fine entrance")
    game.advance_to("high_noon")
    wrong = game.put_right_url(mistake)
    assert wrong in laptop.get(game.url("history"), {"kind": "tokens"}).text

    put_right(laptop, wrong, void="yes")

    assert (game.purse(game.maud), game.purse(game.ashgrove)) == ((3, 3), (0, 0))
    listed = text(laptop.get(game.url("history"), {"kind": "tokens"}))
    assert f"<s>{mistake.sentence}</s>" in listed
    assert f"Made void (Entered wrongly): {mistake.sentence}" in listed
    assert f'{wrong}"' not in listed
    assert "got there first" in text(post(laptop, wrong, void="yes", why="Again"))


def test_taking_back_what_is_spent_leaves_a_debt_and_can_be_undone(game, control):
    mistake = awards.award(control, [game.maud], Tokens(2), "A fine entrance")
    gifts.give(control, game.maud, game.piers, Tokens(5))

    taking = game.void(mistake)
    assert game.purse(game.maud) == (-2, 3)
    assert taking.asides == ["Maud is left in debt by 2 renown."]
    assert list(taking.witnesses.all()) == [game.maud]
    assert not taking.public

    assert history.undo(control, taking).asides == []
    assert game.purse(game.maud) == (0, 3)


def test_tokens_never_go_back_by_both_undoing_and_taking_back(game, control):
    first, second = (gifts.give(control, game.maud, game.piers, Tokens(1)) for _ in range(2))
    undone = game.result(second)
    history.undo(control, second)
    with pytest.raises(Refusal, match="has been undone"):
        gifts.put_right(control, undone, None, "Never given")

    game.void(first)
    with pytest.raises(Refusal, match="Made void"):
        history.undo(control, first)
    assert game.purse(game.maud) == game.purse(game.piers) == (3, 3)


def test_opening_tokens_are_edited_and_not_put_right(game, laptop):
    opening = game.campaign.settlements.first()

    assert laptop.get(game.url(f"results/{opening.pk}")).status_code == 404


def test_infamy_that_was_taken_back_is_not_the_givers_last(game, control):
    game.void(gifts.give(control, game.maud, game.piers, Tokens(infamy=1)))

    gifts.give(control, game.maud, game.piers, Tokens(infamy=1))

    assert game.purse(game.piers) == (3, 4)
