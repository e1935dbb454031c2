"""The summary that opens each round, which is cached and must never be stale."""

from campaign.hall.chronicle import passages
from campaign.services import history, setup
from jousts.rules.sides import Side
from tests.hall.chronicle.reading import summaries
from tests.jousts import at_the_table


def test_a_round_opens_with_its_summary_which_follows_play(game, laptop):
    game.to_the_lists()
    bout = game.start(2)
    assert "no bouts" in summaries(laptop.get(game.url("history")))[0]

    while not game.bout(bout).result:
        at_the_table.award_pass(game.control, bout, Side.CHALLENGER)

    [summary] = summaries(laptop.get(game.url("history")))
    assert "Millford · 1 bout Won by Maud" in summary
    assert "Maud ▲2" in summary
    assert "Brackwater ▼2" in summary


def test_an_ended_rounds_summary_follows_renaming_correcting_and_undoing(game, control, laptop):
    def summary():
        return summaries(laptop.get(game.url("history"), {"round": 1}))[0]

    game.to_the_lists()
    bout = game.win(2)
    game.advance_to("dawn")
    assert "Won by Maud" in summary()

    setup.edit(control, game.maud, {"name": "Matilda"})
    assert "Won by Matilda" in summary()
    voiding = game.void(bout, "Loaded dice")
    assert "Won by" not in summary()
    history.undo(control, voiding)
    assert "Won by Matilda" in summary()


def test_a_phone_is_never_given_the_summary_that_was_drawn_for_staff(game, laptop, phone_of):
    def summary(reader, path):
        return summaries(reader.get(game.url(path), {"round": 1}))[0]

    game.to_the_lists()
    game.win(2)
    game.advance_to("dawn")
    phone = phone_of(game.wren)
    assert "▲" in summary(phone, "ledger/history")

    game.configure(standings_hidden=True)

    assert "▲" in summary(laptop, "history")
    assert "▲" not in summary(phone, "ledger/history")


def test_a_round_is_summed_up_once_and_a_search_not_at_all(game, laptop, monkeypatch):
    monkeypatch.setattr(passages, "PASSAGES_A_PAGE", 2)
    game.to_the_lists()
    asked = [{"round": 1}, {"round": 1, "page": 2}, {"round": 1, "q": "Maud"}]

    assert [len(summaries(laptop.get(game.url("history"), one))) for one in asked] == [1, 0, 0]
