"""A sheet that has been edited since its last import, or a cast that has."""

import pytest

from campaign.rules.refusal import Refusal
from campaign.services import setup
from jousts.models import PlayerSheet
from tests.hall.roster.sheets import as_listed, as_seated, load, plan
from tests.pages import post

SHEET = """House,Player,Character,Region,Renown,Infamy
Ashgrove,Alice Brwn,Governor,Milford,3,3
Ashgrove,,Stewrd,,3,3
Brakwater,Cy Dunn,Governor,Saltmarsh,3,3
Brakwater,Di Frost,Heir,Weir,3,3
"""
RANKS = "House,Character,Fighting,Animal Handling,Strength,Endurance,Spears\n"


@pytest.fixture
def campaign(autumn):
    load(autumn, SHEET)
    return autumn.campaign


def ids(campaign):
    kinds = campaign.houses, campaign.players, campaign.regions
    return [set(rows.values_list("pk", flat=True)) for rows in kinds]


def codes(campaign):
    return list(campaign.players.order_by("pk").values_list("code", flat=True))


@pytest.mark.parametrize(
    ("slip", "mended"),
    [("Stewrd", "Steward"), ("Brwn", "Brown"), ("Brakwater", "Brackwater"), ("Milf", "Millf")],
)
def test_a_mended_name_is_asked_about_and_leaves_one_where_there_was_one(
    autumn, campaign, slip, mended
):
    before, sheet = (ids(campaign), codes(campaign)), SHEET.replace(slip, mended)
    [question] = plan(campaign, sheet).answers.questions

    load(autumn, sheet)

    assert mended in question.sentence
    assert (ids(campaign), codes(campaign)) == before
    assert as_seated(campaign) == as_listed(sheet)
    assert plan(campaign, sheet).summary == ""


def test_a_mended_name_in_a_sheet_of_only_teams_and_names_keeps_its_seat_and_card(autumn):
    load(autumn, "Team,Name\nAsh,Alice Brwn\nAsh,Bo")
    before = codes(autumn.campaign)

    load(autumn, "Team,Name\nAsh,Alice Brown\nAsh,Bo")

    assert codes(autumn.campaign) == before
    assert autumn.campaign.players.filter(name="Alice Brown", person="Alice Brown").exists()


@pytest.mark.parametrize(
    ("person", "given", "keeps_card"),
    [
        ("Alice Brown", [], True),
        ("Alice Brown", ["person:2=recast"], False),
        ("Eve Gray", [], False),
        ("Eve Gray", ["person:2=spelling"], True),
    ],
)
def test_a_changed_person_is_a_spelling_or_a_recast(autumn, campaign, person, given, keeps_card):
    before = codes(campaign)

    load(autumn, SHEET.replace("Alice Brwn", person), *given)

    assert (codes(campaign) == before) is keeps_card


def test_a_row_can_be_made_new_though_it_is_like_a_seat(autumn, campaign):
    load(autumn, SHEET.replace("Stewrd", "Steward"), "row:3=new")

    assert campaign.players.filter(name__startswith="Stew").count() == 2


def test_a_row_can_be_given_a_seat_that_it_is_nothing_like(autumn, campaign):
    steward = campaign.players.get(name="Stewrd")

    load(autumn, SHEET.replace(",Stewrd", "Eve,Marshal"), f"row:3=seat:{steward.pk}")

    steward.refresh_from_db()
    assert (steward.name, steward.person, campaign.players.count()) == ("Marshal", "Eve", 4)


def test_a_house_like_another_can_be_made_new(autumn, campaign):
    load(autumn, "House,Player\nAshgrave,Eve", "house:Ashgrave=new")

    assert campaign.houses.count() == 3


def test_an_old_sheet_with_a_latecomer_leaves_a_house_renamed_in_the_app(autumn, campaign, laptop):
    house = campaign.houses.get(name="Brakwater")
    post(laptop, f"/c/autumn/houses/{house.pk}", name="Blackmere", changed="name")
    sheet = SHEET + "Brakwater,Eve,Marshal,,3,3"

    assert load(autumn, sheet).sentence == "The roster was imported: 1 new seat."
    assert as_seated(campaign) == as_listed(sheet.replace("Brakwater", "Blackmere"))


def test_a_house_that_was_typed_in_and_renamed_is_known_by_its_old_name(autumn, laptop):
    house = autumn.campaign.houses.get(pk=setup.add_house(autumn, "Brakwater").about_id)
    setup.add_player(autumn, "Heir", house, "Di")
    post(laptop, f"/c/autumn/houses/{house.pk}", name="Blackmere", changed="name")

    load(autumn, "House,Player,Character\nBrakwater,Di,Heir\nBrakwater,Eve,Marshal")

    assert autumn.campaign.houses.get().name == "Blackmere"


def test_abilities_make_a_tilt_sheet_and_a_later_sheet_edits_it(autumn):
    load(autumn, RANKS + "Ash,Maud,4,3,,2,1B\nAsh,Hob,,,,,")
    first = PlayerSheet.objects.values_list("player__name", "fighting", "spears").get()

    load(autumn, RANKS + "Ash,Maud,5,3,,2,1B")

    assert (first, PlayerSheet.objects.get().fighting) == (("Maud", 4, 1), 5)


def test_half_a_tilt_sheet_is_refused(autumn):
    with pytest.raises(Refusal, match="Row 2: the tilt sheet has no Endurance"):
        load(autumn, RANKS + "Ash,Maud,4,3,,,")
