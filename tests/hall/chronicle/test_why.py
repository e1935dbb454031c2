"""Why does this player have this much?"""

import pytest

from campaign.hall.chronicle import past
from campaign.rules.tokens import Tokens
from campaign.services import awards, setup
from campaign.services.cast import Cast
from jousts.rules.sides import Side
from tests.hall.chronicle.reading import listed_on, slip, words
from tests.hall.roster.sheets import load
from tests.pages import text

HEADINGS = "House,Player,Character,Region\n"

pytestmark = pytest.mark.usefixtures("no_backups")


def read(client, game, path="history", **asked):
    return words(text(client.get(game.url(path), asked)))


def test_a_house_imported_later_is_in_no_earlier_standings(game):
    game.advance()
    game.advance_to("dawn")

    load(game.control, f"{HEADINGS}Dunmarrow,Sam,Anselm,Tarn")

    houses = past.standings_after(Cast(game.campaign), 1).houses
    assert {place.who.name for place in houses} == {"Ashgrove", "Brackwater", "Corvane"}


def test_an_imported_players_history_begins_with_their_opening_tokens(
    game, control, laptop, phone_of
):
    load(control, HEADINGS + "Dunmere,Sam,Edda,Dun Moor")
    edda = game.campaign.players.get(name="Edda")

    assert "Edda +3 renown, +3 infamy" in read(laptop, game, player=edda.pk)
    assert "roster was imported" in read(laptop, game, house=game.seat(edda).house.pk)
    own = read(phone_of(edda), game, "ledger/history", player=edda.pk)
    assert "Edda has 3 renown and 3 infamy" in own
    assert "Nothing recorded matches" not in own


def test_a_bouts_last_line_gives_the_payout_and_a_correction_the_difference(game, control, laptop):
    game.to_the_lists()
    bout = game.win(2)
    game.put_right(bout, slip(1, Side.CHALLENGED), "Misheard")

    page = read(laptop, game)

    assert "Maud unhorsed Søren. since put right Maud +2 renown Søren −2 renown" in page
    assert "Søren +3 renown Maud −3 renown" in page


def test_a_player_is_not_told_what_is_in_anothers_purse(game, control, phone_of):
    awards.award(control, [game.maud, game.wren], Tokens(4), "A feast")

    page = read(phone_of(game.wren), game, "ledger/history", player=game.maud.pk)

    assert "A feast" in page
    assert "Maud has" not in page
    assert "Maud +4" not in page


def test_a_search_finds_old_lines_by_todays_names(game, control, found, phone_of):
    game.advance()
    announcement = game.announce().announcement.action_id
    for thing, name in [
        (game.maud, "Tilly"),
        (game.maud, "Matilda"),
        (game.ashgrove, "Elmgrove"),
        (game.millford, "Weirford"),
    ]:
        setup.edit(control, thing, {"name": name})

    for name in ("matilda", "maud", "elmgrove", "weirford"):
        assert announcement in found(q=name), name
    assert announcement not in found(q="tilly")
    phone = phone_of(game.wren)
    assert listed_on(phone.get(game.url("ledger/history"), {"q": "matilda"})) == [announcement]


def test_a_players_history_has_their_renaming_and_not_that_of_whoever_took_their_name(
    game, control, found
):
    hers = setup.edit(control, game.maud, {"name": "Matilda"})
    his = setup.edit(control, game.piers, {"name": "Maud"})

    assert hers.pk in found(player=game.maud.pk)
    assert his.pk not in found(player=game.maud.pk)


def test_a_search_follows_a_renaming_by_import(game, control, found):
    load(control, HEADINGS + "Vale of Dun,Sam,Edda,Dun Moor")
    award = awards.award(control, [game.campaign.players.get(name="Edda")], Tokens(1), "A feast")

    load(control, HEADINGS + "Vale of Dun,Sam,Joan of Arc,Dun Moor")

    assert award.pk in found(q="joan arc")
    assert award.pk not in found(q="vale")


def test_a_search_follows_a_region_renamed_by_import(game, control, found):
    load(control, HEADINGS + "Dunmere,Sam,Edda,Dun Moor")
    loss = game.cede(game.region("Dun Moor"), game.maud)

    load(control, HEADINGS + "Dunmere,Sam,Edda,Dun Fell")

    assert loss.pk in found(q="dun fell")


def test_an_organiser_reads_any_statement_and_a_houses_total_adds_up(game, control, organiser):
    awards.award(control, [game.wren, game.corvane], Tokens(4), "A feast")

    hers = read(organiser, game, f"players/{game.wren.pk}/overview")
    theirs = read(organiser, game, f"houses/{game.corvane.pk}/overview")

    assert "Renown 7 Infamy 3 Standing +4" in hers
    assert hers.index("Opening tokens") < hers.index("A feast")
    assert "it has 14 renown and 6 infamy" in theirs
    assert "Osric Oakmoor 3 renown and 3 infamy Wren Rookwick 7 renown and 3 infamy" in theirs
