"""The real command, as a subprocess on loopback, so that a test can kill it."""

import os
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock

from tests import postgres

MANAGE = Path(__file__).parent.parent / "manage.py"
CHECKOUT = [sys.executable, MANAGE]
# TEST_PROGRAM names an installed `tiltyard` to run in its place, which may lack the hosting extra.
PROGRAM = [path] if (path := os.environ.get("TEST_PROGRAM")) else CHECKOUT


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    # Where a run of the tests keeps each practice campaign that it has made.
    made: Path | None = None

    def __init__(self, data, *, on_postgres=postgres.IS_GIVEN):
        """Servers given the same folder share a database, on PostgreSQL too."""
        self.data = data
        self.database = postgres.Database(data) if on_postgres else None
        self.program = PROGRAM
        self.port = free_port()
        self.process = None
        self.log = data.parent / f"{data.name}-{self.port}.log"
        self.environment = os.environ | {
            "TILTYARD_DATA": str(data),
            "DATABASE_URL": self.database.url if self.database else "",
        }

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()
        if self.database:
            self.database.release()
        assert "Traceback" not in (log := self.log.read_text() if self.log.exists() else ""), log

    def run(self, *arguments, check=True):
        command = [*self.program, *map(str, arguments)]
        done = subprocess.run(command, env=self.environment, capture_output=True, encoding="utf-8")
        assert not (check and done.returncode), done.stderr
        return done

    def stock(self, *demo):
        """As that `demo` command would, but on SQLite it is run once for all the tests."""
        if self.database or not self.made:
            self.run(*demo)
            return
        kept = self.made / "-".join(map(str, demo))
        with FileLock(f"{kept}.lock"):
            if not kept.exists():
                making = Server(kept.with_name(f"making-{kept.name}"), on_postgres=False)
                making.run(*demo)
                making.data.rename(kept)
        shutil.copytree(kept, self.data)

    def start(self, *flags):
        """Returns once it is listening. `welcome` is then the path of its sign-in link."""
        where = ["--host", "127.0.0.1", "--port", str(self.port), "--no-browser"]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.program, "serve", *where, *flags],
                env=self.environment,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
            )
        for line in self.process.stdout:
            if link := re.search(r"/(welcome/|sign-in)\S*", line):
                self.welcome = link[0]
                return
        raise AssertionError(f"The server did not start: {self.log.read_text()}")

    def new_welcome(self):
        """For a second Control, since a link works once."""
        self.welcome = urlsplit(self.run("link").stdout.strip()).path
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None

    def query(self, sql, *values):
        if self.database:
            return self.database.query(sql, *values)
        with closing(sqlite3.connect(self.data / "tiltyard.sqlite3")) as database, database:
            return database.execute(sql, values).fetchall()

    def player(self, name):
        """Their id, link and code."""
        return self.query("SELECT id, link, code FROM campaign_player WHERE name = ?", name)[0]
