"""The real settings, kept away from anyone's real data."""

import atexit
import os
import shutil
import tempfile

os.environ["TILTYARD_DATA"] = tempfile.mkdtemp(prefix="tiltyard-tests-")
atexit.register(shutil.rmtree, os.environ["TILTYARD_DATA"], ignore_errors=True)

from campaign.config.settings import *  # noqa: E402, F403

HALL_HOST = "127.0.0.1"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
