from campaign.rules.tokens import Tokens
from campaign.services import awards
from jousts.rules.sides import Side
from tests.hall.chronicle.reading import words
from tests.jousts import at_the_table
from tests.pages import post, text


def test_history_is_filtered_by_player_and_round(game, control, laptop):
    game.to_the_lists()
    bout = game.start(1)
    for _ in range(2):
        at_the_table.award_pass(control, bout, Side.CHALLENGER)
    awards.award(control, [game.wren], Tokens(1), "A feast")
    game.advance_to("dawn")
    awards.award(control, [game.soren], Tokens(1), "A treaty")

    sorens = text(laptop.get(game.url("history"), {"player": game.soren.pk, "round": 1}))

    assert "Pass 1 went to Maud" in sorens
    assert game.put_right_url(bout) in sorens
    assert "A feast" not in sorens
    assert "A treaty" not in sorens


def test_an_undone_line_is_struck_through(game, control, laptop):
    award = awards.award(control, [game.wren], Tokens(1), "A feast")

    post(laptop, game.url(f"history/{award.pk}/undo"))

    assert f"<s>{award.sentence}</s>" in text(laptop.get(game.url("history")))


def test_a_ledger_line_has_its_reason_round_and_bout(game, phone_of):
    game.to_the_lists()
    bout = game.win(2)

    page = words(text(phone_of(game.soren).get(game.url("ledger/lines"))))

    assert "Maud unhorsed Søren" in page
    assert f"Round 1 · bout {bout.number}" in page
    assert "−2 renown" in page


def test_a_form_sent_twice_is_one_action_and_changed_is_another(game, laptop):
    form = {"players": game.maud.pk, "reason": "A feast", "deed": "award", "key": "k"}

    for renown in (1, 1, 10):
        assert post(laptop, game.url("purses/award"), renown=renown, **form).status_code == 200

    assert game.purse(game.maud) == (14, 3)
