"""Short ways to ride a tilt inside a campaign."""

from jousts.rules.sides import Side
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.services import tilts
from jousts.services.tilt_state import tilt_of
from tests.jousts import at_the_table


def ride_pass(game, bout, *rolls, manoeuvres=("none", "none")):
    """Seal both manoeuvres and type these rolls. Returns the last action."""
    number = tilt_of(game.bout(bout)).current.number
    for side, chosen in zip(Side, manoeuvres, strict=True):
        action = tilts.seal(game.control, bout, side, number, Manoeuvre(chosen))
    for typed in rolls:
        action = at_the_table.enter_roll(game.control, bout, typed)
    return action


def ride_the_example(game, bout):
    first = "3 4 1 5 3 5", "3 5 3 2", "1 4 6 1", "6 2 4 5 2 3", "1 1 6"
    second = "6 2 6 4 6 3", "5 1 1 3", "1 2 3 3 1 1"
    ride_pass(game, bout, *first, manoeuvres=("none", "high_in_the_saddle"))
    return ride_pass(game, bout, *second, manoeuvres=("aggressive", "none"))
