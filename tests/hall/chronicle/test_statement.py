from campaign.hall.chronicle import statement
from campaign.hall.chronicle.statement import Statement
from campaign.rules.tokens import Tokens
from campaign.services import awards, history


def test_a_statement_runs_from_the_opening_tokens_to_what_the_purse_holds(game, control):
    game.to_the_lists()
    game.win(2)
    history.undo(control, awards.award(control, [game.soren], Tokens(0, 1), "A slight"))

    postings = Statement.of(game.soren.purse_id).postings

    assert [(one.line.reason, one.balance) for one in postings] == [
        ("Opening tokens", Tokens(3, 3)),
        ("Staked against Maud", Tokens(3, 3)),
        ("Maud unhorsed Søren", Tokens(1, 3)),
        ("A slight", Tokens(1, 4)),
        ("Undone: A slight", Tokens(*game.purse(game.soren))),
    ]


def test_each_page_brings_forward_the_last_even_with_tokens_in_escrow(game, control, monkeypatch):
    monkeypatch.setattr(statement, "LINES_A_PAGE", 2)
    game.to_the_lists()
    game.win(2)
    awards.award(control, [game.maud], Tokens(4, 1), "A feast")

    first, second, third = (Statement.of(game.maud.purse_id, page) for page in "123")

    assert second.brought_forward == first.balance == Tokens(3, 3)
    assert third.brought_forward == second.balance == Tokens(5, 3)
    assert Statement.of(game.maud.purse_id).balance == Tokens(9, 4)
