import pytest

from campaign.hall.live import consumers, hub, middleware
from tests.hall.live.hall import Hall


@pytest.fixture
def hall(game, monkeypatch, settings, no_backups):
    """It beats only when a test says so, so that no push can pass for another's reason."""
    settings.CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
    monkeypatch.setattr(hub, "HEARTBEAT_SECONDS", 3600)
    hall = Hall(game)
    for module in (consumers, middleware):
        monkeypatch.setattr(module, "hub", hall.hub)
    yield hall
    hall.close()
