from dataclasses import replace

import pytest

from jousts.services import sheets
from tests.jousts.tilt.cast import A, B


@pytest.fixture(scope="module")
def lists(shared_game):
    """High Noon at a tilt. Maud has the example's sheet A, and Søren and Yelena have B."""
    game = shared_game
    for player, sheet in ((game.maud, A), (game.soren, B), (game.yelena, B)):
        sheets.write(game.control, player, sheet)
    return game.to_the_lists(format="tilt")


@pytest.fixture
def knight(game, control):
    """An NPC with sheet B."""
    added = sheets.add_npc(control, replace(B, name="The Grey Knight"))
    return game.campaign.npcs.get(pk=added.about_id)
