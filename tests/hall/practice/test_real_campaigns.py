"""Nothing may ever act in a real person's name."""

import pytest

from campaign.hall import demo, phases
from campaign.hall.storage import restart
from campaign.hall.storage.backups import carrying
from campaign.services import history, settings, setup, signin
from campaign.services.presence import phones
from tests.hall.practice.practice import Practice
from tests.hall.roster.sheets import CLEAN, load

OVER = "The practice is over"


def import_a_roster(practice):
    assert OVER in load(practice.control, CLEAN).sentence


def import_a_roster_and_undo_it(practice):
    history.undo(practice.control, load(practice.control, CLEAN))


def seat_a_player(practice):
    house = practice.campaign.houses.first()
    assert OVER in setup.add_player(practice.control, "Hugh", house).sentence


def rename_a_player(practice):
    assert OVER in setup.edit(practice.control, practice.hosts[1], {"name": "Hugh"}).sentence


def recast_a_seat(practice):
    assert OVER in signin.recast(practice.control, practice.hosts[1], "Sam").sentence


def start_again(practice):
    restart.start_again(practice.control)
    phases.advance(practice.control, None)


def restore_a_backup(practice):
    """What every restore does to the file that it restores."""
    carrying.carry_over(None)


@pytest.mark.parametrize(
    "make_it_real",
    [
        import_a_roster,
        import_a_roster_and_undo_it,
        seat_a_player,
        rename_a_player,
        recast_a_seat,
        start_again,
        restore_a_backup,
    ],
)
def test_the_players_stop_for_good_once_the_campaign_may_be_real(practice, laptop, make_it_real):
    practice.play()
    assert phones.connected()
    practice.start()

    make_it_real(practice)

    assert practice.play() is None
    assert phones.connected() == set()
    assert 'id="practice"' not in laptop.get("/c/practice/desk").text


def test_the_demo_command_makes_a_still_campaign_of_the_same_name(practice, ada, laptop):
    still = Practice(demo.make("still", players=8, rounds=0), ada)
    still.start()

    assert still.campaign.name == practice.campaign.name
    assert still.play() is None
    assert 'id="practice"' not in laptop.get("/c/still/desk").text


def test_renaming_the_campaign_does_not_end_the_practice(practice):
    settings.configure(practice.control, practice.campaign, {"name": "My try"})
    practice.start()

    assert practice.play().recorded_by == "Isolde"
