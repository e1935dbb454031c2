from io import BytesIO

import pytest

from campaign.hall.roster import files
from campaign.hall.tourney import reading
from campaign.rules.refusal import Refusal
from tests.hall.tourney.riders import HEADINGS, pasted

TOP = "Name,Fighting,Animal Handling,Endurance"


def read(text):
    return reading.read(files.read_text(text))


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace(",", "\t").encode("utf-16"),
        lambda text: text.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: f"The Spring Tourney\n\n{text}\n,,,\n".replace(",", ", ").encode(),
        lambda text: text.replace("Name", "KNIGHT").replace("Armour", "Armor").encode(),
    ],
)
def test_a_list_as_it_is_really_saved_reads_as_a_clean_one(saved):
    assert reading.read(files.read_file(BytesIO(saved(pasted())))) == read(pasted())


def test_a_rider_has_a_sheet_and_may_have_a_player_or_be_an_npc():
    listing = read(
        "Character,Player,Fighting,Spears,Animal Handling,Endurance,Speers\n"
        "Ser Aldous,Sam,5,2B,3,4,1\nThe Grey Knight,NPC,4,,4,3,"
    )

    aldous, grey = listing.entrants
    assert (aldous.sheet.name, aldous.person, aldous.sheet.spears) == ("Ser Aldous", "Sam", 2)
    assert (aldous.is_npc, grey.is_npc, grey.person) == (False, True, "")
    assert listing.unread == ["Speers"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Aldous,5,3,4\nBrienne,4,4,3", "No row has the headings"),
        ("Name,Fighting,Endurance\nAldous,5,4", "no heading for Animal Handling"),
        (f"{TOP},Fighting\nAldous,5,3,4,2", "B and E are each headed Fighting"),
        (TOP, "lists 0 riders"),
        (TOP + "".join(f"\nRider {n},3,3,3" for n in range(65)), "lists 65 riders"),
        (f"{TOP}\nAldous,5,3,4\nALDOUS,5,3,4", "Row 3: ALDOUS is on row 2 too"),
        (f"{TOP}\nAldous,5,,4", "Row 2, “Aldous”: Aldous has no Animal Handling"),
        (f"{TOP}\nAldous,11,3,4", "from 1 to 10"),
        (f"{TOP}\nAldous, the Tall,5,3,4", "a name with a comma"),
        (f"{HEADINGS}\nAldous,5,3,1,0,0", "6 cells for 9 headings"),
        (f"{TOP}\n,5,3,4", "no name"),
        (f"{HEADINGS}\nAldous,2,3,3,1,4,1,9,", "Spears is at most Fighting"),
        (f"{HEADINGS}\nAldous,5,3,3,1,4,1,9,maybe", "the NPC column says"),
    ],
)
def test_a_fault_is_named_with_its_row(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)
