import pytest

from tests.browser.hall import Hall
from tests.browser.high_noon import DEMO, HighNoon
from tests.browser.wifi import Wifi
from tests.live.client import Device, start_bout


@pytest.fixture
def hall(chromium, server):
    """Browsers for the test's server. Add the `practice` fixture, or start the server yourself."""
    with Hall(chromium, server) as hall:
        yield hall


@pytest.fixture
def wifi(practice):
    with Wifi(practice.port) as wifi:
        yield wifi


@pytest.fixture
def ada(practice):
    """Control, without a browser."""
    return Device(practice).as_control()


@pytest.fixture
def table(ada, hall, wifi):
    """Control's laptop, over the Wi-Fi, at bout 1 with four dice a cup. `riders` are the names."""
    bout, riders = start_bout(ada)
    laptop = hall.as_device(ada, f"bouts/{bout}", port=wifi.port)
    laptop.riders = riders
    return laptop


@pytest.fixture
def noon(server):
    server.stock(*DEMO)
    server.start()
    return HighNoon(server, Device(server).as_control())
