import pytest

from campaign.services import setup


@pytest.fixture(autouse=True)
def _without_backups(no_backups):
    """A real server's are still taken."""


@pytest.fixture
def autumn(ada):
    """Control of a campaign that has no cast yet."""
    return setup.control(setup.create_campaign("Autumn", ada), ada)
