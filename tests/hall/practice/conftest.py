import pytest

from campaign.hall.practice import founding
from tests.hall.practice.practice import Practice


@pytest.fixture(scope="module")
def founded(shared_game):
    return founding.found()


@pytest.fixture
def practice(founded, ada, no_backups):
    """At the first Dawn, with the clock paused."""
    founded.refresh_from_db()
    return Practice(founded, ada)
