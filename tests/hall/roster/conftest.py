import pytest

from campaign.services import network, setup


@pytest.fixture
def autumn(ada):
    """Control of a campaign that has no cast yet."""
    return setup.control(setup.found_campaign("Autumn", ada), ada)


@pytest.fixture
def networks(monkeypatch):
    """The laptop's addresses, as a list that a test can change."""
    addresses = ["192.168.1.20", "10.0.0.7"]
    monkeypatch.setattr(network, "hall_addresses", lambda listening_on: addresses)
    return addresses
