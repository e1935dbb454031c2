import os
import shutil

import pytest

from tests import postgres
from tests.hosting.redis_server import RedisServer


@pytest.fixture(scope="session")
def needs_postgres():
    """Session-scoped, so that it skips before any slow fixture is made."""
    if not postgres.IS_GIVEN:
        pytest.skip("No PostgreSQL: set TEST_DATABASE_URL, as .ci/run does.")


@pytest.fixture
def redis(tmp_path):
    """One of the test's own, so that it can be stopped."""
    if not shutil.which("redis-server"):
        assert os.environ.get("CI") != "true", "CI must install redis-server."
        pytest.skip("No Redis: put redis-server on the path.")
    redis = RedisServer(tmp_path)
    try:
        redis.start()
        yield redis
    finally:
        redis.kill()
