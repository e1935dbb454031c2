from random import Random

import pytest

from tests.live.soak import PLAYERS, Soak


@pytest.mark.thorough
def test_kills_during_play_lose_nothing_and_a_phone_catches_up_alone(server, hall):
    server.stock("demo", "--rounds", 0, "--players", PLAYERS)
    server.start()

    *_, tally = Soak(server, hall, Random()).run(kills=2)

    assert tally["kills"] == 2
