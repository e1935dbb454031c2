"""What the Table says of a tilt, however it goes and however it ends."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from jousts.rules.tilt.odds import Pairing
from jousts.rules.tilt.rulings import Rulings
from jousts.services import bouts, odds, sheets
from jousts.views import tilt_odds
from tests.jousts import at_the_table
from tests.jousts.tilt.cast import SECOND, A, B
from tests.jousts.tilt.play import ride_pass, ride_the_example
from tests.pages import post, text

TIMEOUT = 60
UNHORSED = '<span class="tag">unhorsed</span>'


@pytest.fixture
def bout(game, lists):
    return game.start()


@pytest.fixture
def table(game, laptop, bout):
    return lambda: text(laptop.get(game.url(f"bouts/{bout.pk}")))


def test_a_roll_at_the_table_names_its_step_so_that_a_kept_one_cannot_stray(game, laptop):
    game.to_the_lists(format="tilt")
    for player in (game.maud, game.soren):
        sheets.write(game.control, player, A)
    ride_pass(game, bout := game.start(), "3 4 1 5 3 5")

    assert 'name="step" value="3"' in laptop.get(game.url(f"bouts/{bout.pk}")).text


def test_the_odds_stay_while_the_tilt_is_ridden(game, bout, table):
    ride_pass(game, bout, "=5", "=3")

    assert game.url(f"bouts/{bout.pk}/odds") in table()


@pytest.mark.parametrize("rolls", [None, ["=5"], ["=5", "=3"]])
def test_a_tilt_that_is_called_has_its_victor_in_every_transcript(game, bout, table, rolls):
    if rolls:
        ride_pass(game, bout, *rolls)

    bouts.call(game.control, bout, SECOND)

    assert "[b]By Control's word, Søren is the victor.[/b]" in table()


def test_a_rider_who_loses_on_the_count_is_not_shown_unhorsed(game, bout, table):
    ride_pass(game, bout, "=18", "=3", "=24", "=18")
    for _ in range(2):
        ride_pass(game, bout, "=5", "=3")

    assert "Maud wins the count" in table()
    assert UNHORSED not in table()


def test_a_rider_who_fell_is(game, bout, table):
    ride_the_example(game, bout)

    assert UNHORSED in table()
    assert f'href="{game.url("rules")}#T9"' in table()


def test_the_table_asks_whether_a_number_is_a_die_or_the_modifier(game, laptop, bout):
    ride_pass(game, bout, "=5", manoeuvres=("none", "aggressive"))

    asked = post(
        laptop, game.url(f"bouts/{bout.pk}/roll"), roll="5+4+1+2", step=at_the_table.next_step(bout)
    )

    assert "Is the last 2 a die or the modifier?" in text(asked)


def test_strangers_and_phones_do_not_hold_up_the_tables_odds(game, laptop, bout, monkeypatch):
    release = Event()
    for name in ("for_strangers", "for_phones"):
        monkeypatch.setattr(
            odds, name, odds.Oddsmaker(lambda _: release.wait(TIMEOUT), ThreadPoolExecutor)
        )
        for passes in (1, 2):
            getattr(odds, name).ask(Pairing((A, B), Rulings(passes)))
    monkeypatch.setattr(tilt_odds, "WAIT_SECONDS", TIMEOUT)

    try:
        assert "80.2%" in text(laptop.get(game.url(f"bouts/{bout.pk}/odds")))
    finally:
        release.set()
