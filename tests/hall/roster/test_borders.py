"""A roster's Borders and Role columns, and its rows of neutral land."""

import pytest

from campaign.hall.realm import mapping
from campaign.hall.roster.sheet import Faults
from campaign.services import history, setup
from campaign.services.cast import Cast
from tests.hall.roster.sheets import load, plan, read
from tests.pages import text

pytestmark = pytest.mark.usefixtures("no_backups")

SHEET = """House,Character,Role,Region,Borders
Dunn,Tam,Spymaster,Tarnside,Yewdale; Heathland
,Una,,Yewdale,tarnside;
,,,Heathland,Millford
"""
BORDERS = {"Tarnside Yewdale", "Heathland Tarnside", "Heathland Millford"}


def borders(game):
    cast = Cast(game.campaign)
    names = {pk: land.region.name for pk, land in cast.lands.items()}
    pairs = ((names[one], names[other]) for one in cast.borders for other in cast.borders[one])
    return {" ".join(sorted(pair)) for pair in pairs}


def roles(game):
    return dict(game.campaign.players.exclude(role="").values_list("name", "role"))


@pytest.mark.parametrize("heading", ["Borders", "Neighbours", "Neighbors", "Adjacent"])
def test_borders_and_neutral_land_are_imported_and_undone(game, control, heading):
    before = game.state()

    imported = load(control, SHEET.replace("Borders", heading))

    assert "1 new neutral region and 3 new borders" in imported.sentence
    assert borders(game) == BORDERS
    assert (game.region("Heathland").home, game.holder(game.region("Heathland"))) == (None, None)
    assert game.region("Yewdale").home.name == "Dunn"
    history.undo(control, imported)
    assert game.state() == before
    assert not game.campaign.regions.filter(home=None)


def test_a_strange_name_is_offered_as_a_misspelling_or_as_neutral_land(game, control):
    sheet = SHEET.replace("Millford", "Milford; The Wastes")

    misspelt, strange = plan(game.campaign, sheet).answers.questions

    assert misspelt.sentence.startswith("Row 4: Heathland borders “Milford”, which is no known")
    assert misspelt.options[misspelt.answer] == "A misspelling of Millford"
    assert strange.options[strange.answer] == "New neutral land"
    other_way = plan(game.campaign, sheet, "border:milford=new", "border:the wastes=leave-out")
    assert [land.name for land in other_way.geography.new_lands] == ["Heathland", "Milford"]
    load(control, sheet)
    assert borders(game) == BORDERS | {"Heathland The Wastes"}


def test_commas_between_known_regions_are_taken_for_semicolons(game, control):
    load(control, SHEET.replace("Yewdale; Heathland", '"Yewdale, Heathland"'))

    assert borders(game) == BORDERS


def test_importing_again_changes_only_what_the_sheet_has_changed(game, control):
    load(control, SHEET)
    heath, yewdale = game.region("Heathland"), game.region("Yewdale")
    mapping.set_border(control, heath, game.millford, is_joined=False)
    mapping.set_border(control, heath, yewdale, is_joined=True)
    setup.edit(control, heath, {"name": "Moor"})
    assert plan(game.campaign, SHEET).summary == ""
    assert plan(game.campaign, "House,Character,Region\nDunn,Tam,Tarnside").summary == ""

    again = load(control, SHEET.replace("; Heathland", "; Fen"))

    assert again.details == [
        "Tarnside and Fen now share a border.",
        "Tarnside and Moor no longer share a border.",
    ]
    assert borders(game) == {"Tarnside Yewdale", "Moor Yewdale", "Fen Tarnside"}
    history.undo(control, again)
    assert borders(game) == {"Tarnside Yewdale", "Moor Yewdale", "Moor Tarnside"}


def test_borders_need_a_region_and_a_houses_region_needs_a_seat():
    with pytest.raises(Faults, match="Row 2: it borders Fen, but names no region of its own"):
        read("House,Character,Region,Borders\nDunn,Tam,,Fen")
    with pytest.raises(Faults, match="Row 3: it has Fen, but no player or character"):
        read("House,Character,Region\nDunn,Tam,\nDunn,,Fen")


def test_a_role_is_kept_beside_a_character_and_is_the_character_otherwise(game, control):
    load(control, SHEET)
    assert roles(game) == {"Tam": "Spymaster"}

    again = load(control, SHEET.replace("Spymaster", "").replace("Una,", "Una,Herald"))
    assert again.details == ["Tam of Dunn: now has no role.", "Una of Dunn: now the Herald."]
    assert roles(game) == {"Una": "Herald"}
    history.undo(control, again)

    load(control, "House,Role\nDunn,Tam\nDunn,Steward")
    assert roles(game) == {"Tam": "Spymaster"}
    assert game.campaign.players.filter(name="Steward").exists()


def test_the_preview_shows_roles_borders_and_neutral_land(game, laptop):
    preview = text(laptop.post(game.url("import"), {"pasted": SHEET}))

    assert "<td>Spymaster</td>" in preview
    assert "<td>Yewdale; Heathland</td>" in preview
    assert "Heathland is new neutral land." in preview
