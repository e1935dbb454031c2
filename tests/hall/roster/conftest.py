import pytest

from campaign.services import setup


@pytest.fixture
def autumn(ada):
    """Control of a campaign that has no cast yet."""
    return setup.control(setup.create_campaign("Autumn", ada), ada)
