import pytest

from tests.hall.live.drawing import drawn
from tests.pages import text
from tests.releases.reading import words


@pytest.fixture
def read(game, laptop):
    """The words of one of Control's pages."""
    return lambda path, **query: words(text(laptop.get(game.url(path), query)))


@pytest.fixture
def news(game):
    return lambda player: drawn(game, "news", player.pk)
