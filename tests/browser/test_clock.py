import signal
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.hall import press
from tests.live.client import Device, hear

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.skipif(sys.platform == "win32", reason="Moves the server's clock by a signal"),
]


def test_putting_the_laptops_clock_back_adds_no_time_and_stalls_nothing(stocked, hall):
    stocked.environment["PYTHONPATH"] = str(Path(__file__).parents[1] / "live" / "slow_world")
    stocked.start()
    ada = Device(stocked).as_control()
    ada.post("clock/start")
    laptop = hall.as_device(ada, "desk")
    timer = laptop.get_by_role("timer")

    with ada.watch("clock-0") as socket:
        hear(socket)
        stocked.process.send_signal(signal.SIGHUP)
        laptop.clock.set_system_time(laptop.evaluate("Date.now() / 1000 - 3600"))
        # Beats, which wait on the server's timers.
        for _ in range(3):
            hear(socket)
    expect(timer).to_contain_text("14:")

    stocked.kill()
    stocked.environment["SLOW_WORLD_STARTS"] = "-3600"
    stocked.start()
    laptop.reload()
    press(laptop, "Pause the clock")
    expect(laptop.get_by_text("paused", exact=True)).to_be_visible()
    expect(timer).to_contain_text("14:")

    laptop.get_by_text("Set the clock, or end the campaign").click()
    laptop.get_by_label("Time left").fill("2:30")
    press(laptop, "Set the clock")
    expect(timer).to_have_text("2:30")
