import pytest

from tests.hosting.conftest import redis  # noqa: F401 - a fixture
from tests.releases.release import pinned
from tests.server import Server


@pytest.fixture(params=pinned(), ids=str)
def release(request):
    return request.param


@pytest.fixture
def server(tmp_path):
    """On SQLite even when PostgreSQL is given, since a pinned data folder holds a database."""
    with Server(tmp_path / "data", on_postgres=False) as server:
        yield server


@pytest.fixture
def game(server, release):
    """The server with the release's data folder, not yet started."""
    release.unpack_data(server.data)
    return server
