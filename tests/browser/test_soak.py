import pytest

from tests.browser.soak import Soak
from tests.browser.wifi import Fate

pytestmark = pytest.mark.thorough


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_passes_recorded_are_the_passes_keyed(hall, wifi, seed):
    soak = Soak(hall, wifi, seed)

    for _ in range(3):
        soak.ride()

    assert wifi.met[Fate.ANSWER_LOST] + wifi.met[Fate.REQUEST_LOST] > 0
    assert "sound" in hall.server.run("verify").stdout
