import re

from campaign.services import setup
from tests.pages import text

NEXT = re.compile(r'href="([^"]+)">Next: ')


def test_it_leads_from_the_cast_to_the_desk(game, laptop):
    path = [game.url("cast")]
    while step := NEXT.search(text(laptop.get(path[-1]))):
        path.append(step[1])

    assert path == [*map(game.url, ["cast", "settings", "rulings", "cards", "doors", "desk"])]


def test_it_goes_at_the_first_dawn(game, laptop):
    game.advance()

    assert "Setting up" not in text(laptop.get(game.url("cast")))


def test_the_desk_counts_the_cast_before_the_first_dawn(game, laptop):
    assert "You have 7 players" in text(laptop.get(game.url("desk")))


def test_it_asks_for_a_spreadsheet_only_while_nobody_is_seated(game, ada, laptop):
    empty = setup.create_campaign("Autumn", ada)

    assert "Import your spreadsheet" in text(laptop.get(f"/c/{empty.slug}/cast"))
    assert "Import your spreadsheet" not in text(laptop.get(game.url("cast")))
