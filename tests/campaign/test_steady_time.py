import math
from types import SimpleNamespace

import pytest

from campaign.hall.server import time_mark
from campaign.services import steady_time

NOON, HOUR = 1_800_000_000, 3600


@pytest.fixture
def laptop_clock(monkeypatch, settings, tmp_path):
    """`reads` is what the laptop says, and `ticks` the seconds that have really passed."""
    clock = SimpleNamespace(reads=NOON, ticks=0)
    clock.time, clock.monotonic = (lambda: clock.reads + clock.ticks), (lambda: clock.ticks)
    monkeypatch.setattr(steady_time, "time", clock)
    monkeypatch.setattr(steady_time, "_lead", -math.inf)
    settings.DATA_DIR = tmp_path
    return clock


def restart():
    steady_time._lead = -math.inf
    time_mark.resume()


def test_it_runs_on_when_the_laptops_clock_is_put_back_and_again_when_it_is_mended(laptop_clock):
    assert steady_time.timestamp() == NOON

    laptop_clock.reads, laptop_clock.ticks = NOON - HOUR, 23
    assert steady_time.timestamp() == NOON + 23

    laptop_clock.reads = NOON
    assert steady_time.timestamp() == NOON + 23


def test_it_counts_the_time_that_a_laptop_slept(laptop_clock):
    steady_time.timestamp()
    laptop_clock.reads += HOUR

    assert steady_time.timestamp() == NOON + HOUR


def test_a_restart_resumes_from_the_mark_or_else_the_last_reading(game, laptop_clock, tmp_path):
    game.advance()
    laptop_clock.ticks = 23
    time_mark.save()
    laptop_clock.reads -= HOUR

    restart()
    assert steady_time.timestamp() == NOON + 23

    (tmp_path / "time-reached").write_text("")
    restart()
    assert steady_time.timestamp() == NOON
