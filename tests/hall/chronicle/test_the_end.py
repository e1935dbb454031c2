"""C5: once the campaign has ended, only a correction changes who won."""

import pytest

from campaign.hall import phases
from campaign.rules.tokens import Tokens
from campaign.services import awards, cast_changes, setup


@pytest.fixture
def standings(game, client):
    def read():
        found = client.get("/api/v1/campaigns/spring/standings").json()
        tables = ("houses", "alliances", "players")
        return [[(row["name"], row["standing"]) for row in found[table]] for table in tables]

    return read


@pytest.fixture
def bout(game, control):
    """Corvane has won by Wren's renown, and Maud has beaten Søren."""
    game.to_the_lists()
    won = game.win()
    awards.award(control, [game.wren], Tokens(5), "A feast")
    game.cede(game.region("Rookwick"), game.osric)
    setup.add_alliance(control, "The Unjoined")
    phases.end(control)
    return won


AFTERWARDS = {
    "retiring": lambda game: cast_changes.retire(game.control, game.wren),
    "moving": lambda game: cast_changes.move(game.control, game.wren, game.brackwater),
    "allying": lambda game: cast_changes.ally(game.control, game.wren, game.pact),
    "seating": lambda game: setup.add_player(game.control, "Late", game.brackwater, "", None),
    "founding": lambda game: setup.add_house(game.control, "Dunmere"),
}


@pytest.mark.parametrize("change", AFTERWARDS.values(), ids=AFTERWARDS)
def test_changing_the_cast_afterwards_changes_no_standing(game, bout, standings, change):
    at_the_end = standings()

    change(game)

    assert standings() == at_the_end
    assert at_the_end[0][0] == ("Corvane", 5)


def test_an_alliance_that_nobody_joined_is_listed_to_the_last(bout, standings):
    assert ("The Unjoined", 0) in standings()[1]


def test_a_correction_still_counts(game, control, bout, standings):
    assert ("Maud", 1) in standings()[2]

    game.void(bout, "Loaded dice")

    assert ("Maud", 0) in standings()[2]
