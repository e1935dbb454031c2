from dataclasses import replace

import pytest

from campaign.hall import phases
from campaign.hall.storage import audit, backups, restart
from campaign.rules.refusal import Question, Refusal
from campaign.services import cast_changes, history, setup, signin
from tests.hall.roster.sheets import CLEAN, as_seated, load
from tests.pages import post

LATECOMER = "House,Player,Character,Region\nDunn,Bo,Hob,Hob's End"


def hob(game):
    return game.campaign.players.get(name="Hob")


def test_undoing_a_first_import_leaves_no_cast_and_frees_its_names(autumn):
    campaign = autumn.campaign

    history.undo(autumn, load(autumn, CLEAN))

    for rows in (campaign.houses, campaign.players, campaign.regions, campaign.alliances):
        assert not rows.exists()
    assert list(audit.faults(campaign)) == []
    assert "2 new Houses, 8 new seats" in load(autumn, CLEAN).sentence


def test_undoing_puts_back_names_places_and_cards(autumn):
    def cast():
        return as_seated(autumn.campaign), set(autumn.campaign.players.values_list("link", "code"))

    load(autumn, CLEAN)
    before = cast()
    edited = CLEAN.replace("Player One", "Eve").replace("Brackwater", "Blackwater")
    second = load(autumn, edited.replace("Ashgrove,Player Two", "Blackwater,Player Two"))
    assert cast() != before

    history.undo(autumn, second)

    assert cast() == before


def test_the_latest_import_is_undone_first(game, control):
    first, second = load(control, LATECOMER), load(control, "House,Character\nCorvane,Wat")

    with pytest.raises(Refusal, match=r"1 new seat\..*Undo that first"):
        history.undo(control, first)

    history.undo(control, second)
    history.undo(control, first)
    assert game.campaign.players.count() == 7


RELIANCE = {
    "a change of alliance": lambda game: cast_changes.ally(game.control, hob(game), game.pact),
    "a seat in its House": lambda game: setup.add_player(
        game.control, "Wat", game.seat(hob(game)).house
    ),
    "a phase change": lambda game: phases.advance(game.control, None),
}


@pytest.mark.parametrize("what", RELIANCE)
def test_what_relies_on_an_import_keeps_it(game, control, what):
    imported = load(control, LATECOMER)
    RELIANCE[what](game)

    with pytest.raises(Refusal, match="this came after it"):
        history.undo(control, imported)


def test_what_concerns_others_does_not(game, control):
    imported = load(control, LATECOMER)
    cast_changes.ally(control, game.maud, game.pact)

    history.undo(control, imported)

    assert game.seat(game.maud).alliance == game.pact
    assert not game.campaign.houses.filter(name="Dunn").exists()


def test_a_name_edited_since_is_not_overwritten(game, control, laptop):
    imported = load(control, "House,Player,Character\nAshgrove,Ann,Maud")
    post(laptop, game.url(f"players/{game.maud.pk}"), person="Eve", changed="person")

    with pytest.raises(Refusal, match="cannot be undone"):
        history.undo(control, imported)

    assert game.seat(game.maud).person == "Eve"


def test_it_asks_before_deleting_a_seat_that_a_phone_is_in(game, control):
    imported = load(control, LATECOMER)
    signin.note_arrival(hob(game))

    with pytest.raises(Question, match="1 seat that a phone has signed in to"):
        history.undo(replace(control, device="laptop"), imported)


def test_starting_again_brings_back_no_undone_import(game, control):
    history.undo(control, load(control, LATECOMER))
    game.advance()

    restart.start_again(control)

    assert game.campaign.players.count() == 7
    assert list(audit.faults(game.campaign)) == []


def test_nothing_is_imported_without_its_backup(autumn, monkeypatch):
    def fail(occasion):
        raise Refusal("The disk is full.")

    monkeypatch.setattr(backups, "take", fail)

    with pytest.raises(Refusal, match=r"Nothing was imported\. The disk is full"):
        load(autumn, CLEAN)
    assert not autumn.campaign.players.exists()
