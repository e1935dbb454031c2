import pytest

from tests.hall.chronicle.reading import listed_on


@pytest.fixture
def found(game, laptop):
    """The ids of the lines that Control finds."""
    return lambda **asked: listed_on(laptop.get(game.url("history"), asked))
