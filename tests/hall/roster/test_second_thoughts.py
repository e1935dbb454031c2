"""What a later import offers, warns of and remembers."""

import pytest

from campaign.hall.storage import audit
from campaign.rules.tokens import Tokens
from campaign.services import awards, history, miscasts
from tests.hall.roster.sheets import load, plan
from tests.pages import text

MENDED = """House,Player,Character,Region
Brackwater,Cy Dunn,Governor,Saltmarsh
Brackwater,Di Frost,Heir,Weir
Brackwater,Finn Gale,Knight,Eel Ford
"""
SLIPPED = MENDED.replace("Brackwater,Finn", "Brakwater,Finn")
ODD = "Lot,Soul,Mask\nAsh,Alice,Governor\n"
MEANINGS = ["column:A=house", "column:B=player", "column:C=character"]


@pytest.fixture
def campaign(autumn):
    load(autumn, SLIPPED, "slip:Brakwater=new")
    return autumn.campaign


def houses_and_home(campaign):
    standing = campaign.houses.filter(retired=False).values_list("name", flat=True)
    return set(standing), campaign.regions.get(name="Eel Ford").home.name


def previewed(laptop, campaign, sheet):
    return text(laptop.post(f"/c/{campaign.slug}/import", {"pasted": sheet}))


def test_an_emptied_house_is_merged_with_its_regions_and_undo_brings_it_back(autumn, campaign):
    answers = plan(campaign, MENDED).answers
    assert [choice.key for choice in answers.questions] == ["merge:Brakwater"]
    assert answers.unanswered == []

    merging = load(autumn, MENDED)
    assert houses_and_home(campaign) == ({"Brackwater"}, "Brackwater")
    assert plan(campaign, SLIPPED).summary == ""

    history.undo(autumn, merging)
    assert houses_and_home(campaign) == ({"Brackwater", "Brakwater"}, "Brakwater")
    assert list(audit.faults(campaign)) == []


def test_an_emptied_house_can_be_kept(autumn, campaign):
    load(autumn, MENDED, "merge:Brakwater=keep")

    assert houses_and_home(campaign) == ({"Brackwater", "Brakwater"}, "Brakwater")


def test_a_house_that_play_has_touched_is_not_merged(autumn, campaign):
    awards.award(autumn, [campaign.players.get(name="Knight")], Tokens(1), "Came early")

    assert plan(campaign, MENDED).merges == []


def test_a_recast_is_to_be_checked_first(campaign, laptop):
    page = previewed(laptop, campaign, SLIPPED.replace("Di Frost", "Eve Hart"))

    assert "Check this first" in page
    assert "is recast, from Di Frost to Eve Hart. The old card stops working." in page


def test_a_return_to_an_earlier_imports_value_is_to_be_checked_first(autumn, campaign):
    later = SLIPPED.replace("Heir", "Steward")
    assert plan(campaign, later).cautions == []
    load(autumn, later)

    [caution] = plan(campaign, SLIPPED).cautions

    assert "goes back to what an earlier import had: the character “Heir”." in caution


def test_a_deleted_player_who_would_come_back_is_named(autumn, campaign, laptop):
    miscasts.delete(autumn, campaign.players.get(name="Heir"))

    page = previewed(laptop, campaign, SLIPPED)

    assert "Newly seated: Heir of Brackwater." in page
    assert page.count(">kept<") == 4


def test_columns_are_read_as_they_were_under_the_same_headings(autumn):
    load(autumn, ODD, *MEANINGS)
    load(autumn, f"Cast list\n{ODD}Ash,Bo,Heir\n")

    again = plan(autumn.campaign, f"{ODD}Ash,Cy,Page\n")

    assert (again.summary, again.answers.unused) == ("1 new seat", [])
    assert autumn.campaign.players.get(name="Heir").person == "Bo"
    assert plan(autumn.campaign, ODD.replace("Lot", "Bunch")).faults


def test_a_remembered_column_can_be_changed(autumn):
    load(autumn, ODD, *MEANINGS)

    assert plan(autumn.campaign, ODD, "column:C=ignore").roster.layout.ignored == ["Mask"]
