"""Throw-away databases on the PostgreSQL that TEST_DATABASE_URL names."""

import hashlib
import os
from urllib.parse import urlsplit

import psycopg

URL = os.environ.get("TEST_DATABASE_URL", "")
IS_GIVEN = bool(URL)


def run(url, sql, *values):
    """With SQLite's `?` for each value."""
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(sql.replace("%", "%%").replace("?", "%s"), values)
        return cursor.fetchall() if cursor.description else []


class Database:
    """The one that goes with a data folder. Whoever made it drops it."""

    def __init__(self, data):
        self.name = f"test_tiltyard_{hashlib.sha256(bytes(data)).hexdigest()[:16]}"
        self.url = urlsplit(URL)._replace(path=f"/{self.name}").geturl()
        self.is_ours = not run(URL, "SELECT 1 FROM pg_database WHERE datname = ?", self.name)
        if self.is_ours:
            run(URL, f"CREATE DATABASE {self.name}")

    def query(self, sql, *values):
        return run(self.url, sql, *values)

    def copy(self, template):
        run(URL, f"DROP DATABASE {self.name}")
        run(URL, f"CREATE DATABASE {self.name} TEMPLATE {template.name}")

    def cut_off(self):
        """End every connection to it, as a restart does."""
        ending = "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = ?"
        run(URL, ending, self.name)

    def release(self):
        if self.is_ours:
            run(URL, f"DROP DATABASE IF EXISTS {self.name} WITH (FORCE)")
