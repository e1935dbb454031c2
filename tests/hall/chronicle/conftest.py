import pytest
from django.test import Client

from campaign.models import Account
from tests.hall.chronicle.reading import listed_on


@pytest.fixture
def organiser(db):
    client = Client()
    client.force_login(Account.objects.create(name="Olive", role="organiser"))
    return client


@pytest.fixture
def found(game, laptop):
    """The ids of the lines that Control finds."""
    return lambda **asked: listed_on(laptop.get(game.url("history"), asked))
