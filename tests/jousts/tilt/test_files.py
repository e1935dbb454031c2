import json
from random import Random

import pytest

from campaign.rules.refusal import Refusal
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.services import tilt_file
from tests.jousts.tilt.cast import EXAMPLE, SECOND, example

TEXT = EXAMPLE.read_text()


def ridden(text, encoding="utf-8"):
    return tilt_file.read(text.encode(encoding)).ride(Random(1))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_however_an_editor_saved_it(encoding):
    text = TEXT.replace('"A"', '"Søren"').replace("\n", "\r\n")
    assert ridden(text, encoding).names == ("Søren", "B")


@pytest.mark.parametrize(
    ("written", "instead"),
    [
        ("armour", "armor"),
        ("manoeuvre", "Maneuver"),
        ("animal_handling", "Animal Handling"),
        ("high_in_the_saddle", "High in the  Saddle"),
        ('"none"', "null"),
        ('"fighting": 5', '"fighting": "5"'),
        ('"fighting": 5', '"fighting": 5.0'),
        ('"spears": 0, ', ""),
        ("[3, 5, 3, 2]", '"3532"'),
    ],
)
def test_other_spellings_give_the_same_tilt(written, instead):
    assert written in TEXT
    assert ridden(TEXT.replace(written, instead)) == example()


@pytest.mark.parametrize(
    ("written", "instead", "place", "cause"),
    [
        ('"fighting": 4', '"fighting": 11', "riders[1].fighting", "from 1 to 10, not 11"),
        ('"fighting": 4', '"fighting": 4.5', "riders[1].fighting", "whole number, not 4.5"),
        ('"fighting": 4', '"fighting": true', "riders[1].fighting", "whole number, not true"),
        ('"fighting": 4, ', "", "riders[1].fighting", "missing"),
        ('"spears": 2', '"spaers": 2', "riders[0].spaers", "Did you mean spears?"),
        ('"armour": 9', '"armour": 9, "armor": 1', "riders[0].armour", "given twice"),
        ('"passes": 3', '"passes": 13', "rulings.passes", "from 1 to 12"),
        ('"passes": 3', '"damage_rank": "x"', "rulings.damage_rank", "higher, animal_handling"),
        ('"aggressive"', '"eyes fixed"', "passes[1][0].manoeuvre", "no manoeuvre called"),
        ("[5, 1, 1, 3]", "[5, 1, 1]", "passes[1][1].strike", "Give the faces of 4 dice"),
        ("[5, 1, 1, 3]", "[]", "passes[1][1].strike", "That is 0 dice"),
        ("[1, 1, 6]", "19", "passes[0][1].breath", "cannot come to 19"),
        ('"riders": [', '"riders": [{},', "riders", "one for each rider, not 3"),
        ('"rulings": {', '"rulings" {', "line 6, column 13", "not JSON"),
        ('"rulings"', "“rulings”", "line 6, column 3", "straight double quotes"),
        ('"rulings"', "// usual", "line 6, column 3", "cannot have comments"),
        (TEXT, f"```json\n{TEXT}```", "line 1, column 1", "Take out the ```"),
        (TEXT, "[]", "", "Expected an object"),
        (TEXT, " ", "", "empty"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_file_gets_the_field_and_the_cause(written, instead, place, cause):
    with pytest.raises(Refusal) as refused:
        ridden(TEXT.replace(written, instead))
    assert refused.value.field == place
    assert cause in refused.value.sentence


@pytest.mark.parametrize(("breath", "health"), [("false", 7), ("4", 8), ("true", 9)])
def test_breath_is_declined_given_as_a_sum_or_rolled(breath, health):
    assert ridden(TEXT.replace("[1, 1, 6]", breath)).passes[0].runs[SECOND].health == health


def test_a_rider_holds_their_own_manoeuvre_where_a_pass_names_none():
    file = json.loads(TEXT)
    file["riders"][1]["manoeuvre"] = "braced"
    file["passes"] = [[{"strike": 5}, {"manoeuvre": "none", "strike": 3}]]

    first, second, *_ = ridden(json.dumps(file)).passes

    assert first.runs[SECOND].manoeuvre is Manoeuvre.NONE
    assert second.runs[SECOND].manoeuvre is Manoeuvre.BRACED
