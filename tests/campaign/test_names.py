"""One meaning of "the same name", wherever a name is given."""

from dataclasses import replace

import pytest
from django.test import Client

from campaign.models import Account
from campaign.rules.names import same_name
from campaign.rules.refusal import Refusal
from campaign.services import accounts, cast_changes, setup
from jousts.services import sheets
from tests.hall.roster.sheets import load
from tests.jousts.tilt.cast import A
from tests.pages import errors, save

CURLED, STRAIGHT = "Crow’s Rest", "Crow's Rest"
GIVING_A_NAME = {
    "House": lambda game, name: setup.add_house(game.control, name),
    "alliance": lambda game, name: setup.add_alliance(game.control, name),
    "region": lambda game, name: setup.add_region(game.control, name, game.corvane),
    "player": lambda game, name: setup.add_player(game.control, name, game.corvane),
    "NPC": lambda game, name: sheets.add_npc(game.control, replace(A, name=name)),
    "account": lambda game, name: accounts.accept(
        accounts.invitation(accounts.invite_an_owner(game.control.account)), name, ""
    ),
}


@pytest.fixture
def twin(game):
    """A second Crow's Rest, as the first release allowed."""
    game.campaign.regions.filter(name="Fen").update(name=CURLED)
    return game.region(CURLED)


@pytest.mark.parametrize(
    "other", [CURLED, "CROW'S REST", "Crow's\u00a0 Rest.", "Crow's Re\u00adst"]
)
def test_case_quotes_spacing_and_invisible_marks_make_no_new_name(other):
    assert same_name(STRAIGHT, other)


def test_an_accent_or_a_letter_does():
    assert not same_name("Inès", "Ines")
    assert not same_name(STRAIGHT, "Crows Rest")


@pytest.mark.parametrize("kind", GIVING_A_NAME)
def test_a_second_spelling_is_refused(game, kind):
    GIVING_A_NAME[kind](game, "O'Dell")

    with pytest.raises(Refusal, match=r"already .*O'Dell"):
        GIVING_A_NAME[kind](game, "O’Dell")


def test_renaming_cannot_make_one(game, laptop):
    answer = save(laptop, game.url(f"regions/{game.millford.pk}"), name=CURLED)

    assert f"already has {STRAIGHT}" in errors(answer)["name"]


def test_two_spellings_in_two_houses_are_told_apart_and_kept_apart(game, control):
    setup.edit(control, game.maud, {"name": "O'Dell"})
    setup.edit(control, game.wren, {"name": "O’Dell"})

    assert str(game.seat(game.wren)) == "O’Dell of Corvane"
    with pytest.raises(Refusal, match="Ashgrove already has a character called O'Dell"):
        cast_changes.move(control, game.wren, game.ashgrove)


def test_stored_twins_open_and_each_can_be_saved_or_renamed(game, laptop, twin):
    url = game.url(f"regions/{twin.pk}")

    assert laptop.get(game.url("cast")).status_code == 200
    assert save(laptop, url, name=CURLED).status_code == 200
    assert save(laptop, url, name=STRAIGHT).status_code == 422
    assert save(laptop, url, name="Fen").status_code == 200


@pytest.mark.parametrize(("character", "region"), [("Piers", STRAIGHT), ("Jérôme", CURLED)])
def test_a_roster_means_the_stored_twin_that_it_spells(game, control, twin, character, region):
    action = load(control, f"House,Character,Region\nAshgrove,{character},{region}")

    assert action.sentence == "The roster was imported: nothing changed."


def test_an_account_opens_by_any_spelling_and_a_stored_twin_by_its_own(db):
    def signs_in(name, password):
        fields = {"username": name, "password": password}
        return Client().post("/sign-in", fields).status_code == 302

    def create(name, password):
        account = Account(name=name)
        account.set_password(password)
        account.save()

    create("O'Dell", "straight")
    assert signs_in("o’dell", "straight")

    create("O’Dell", "curled")
    assert signs_in("O'Dell", "straight")
    assert signs_in("O’Dell", "curled")
