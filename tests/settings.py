"""The real settings, kept away from anyone's real data.

TEST_DATABASE_URL and TEST_REDIS_URL put the tests, and the servers that they start, on PostgreSQL
and Redis. The tests make databases of their own there, and drop them.
"""

import atexit
import os
import shutil
import sys
import tempfile

os.environ["TILTYARD_DATA"] = tempfile.mkdtemp(prefix="tiltyard-tests-")
atexit.register(shutil.rmtree, os.environ["TILTYARD_DATA"], ignore_errors=True)
for name in ("URL", "BEHIND_PROXY", "ALLOWED_HOSTS", "SECRET_KEY"):
    os.environ.pop(f"TILTYARD_{name}", None)
# The same tests run on both databases. Those of a hosted server ask for one.
os.environ["TILTYARD_HOSTED"] = "0"
for name in ("DATABASE_URL", "REDIS_URL"):
    os.environ[name] = os.environ.get(f"TEST_{name}", "")
# Without bytecode, every server and command that a test starts would compile Django afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

from campaign.config.settings import *  # noqa: E402, F403

HALL_HOST = "127.0.0.1"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
